/** Puts each code block that matches a selector into an element, now and whenever the page gains more. */
export function upgradeBlocks(selector: string) {
  const upgradeAll = () => {
    for (const match of document.querySelectorAll(selector)) upgrade(match);
  };
  new MutationObserver(upgradeAll).observe(document.documentElement, { childList: true, subtree: true });
  upgradeAll();
}

/** Generators name the language on the `pre`, on the `code` in it, or on a box around it. */
function upgrade(match: Element) {
  const block = match.closest("pre") ?? match.querySelector("pre");
  if (!block || block.closest("ll2spv-playground")) return;
  // What else such a box holds, a label or a copy button, would lie over the playground.
  if (block.parentElement === match) {
    for (const other of match.children) if (other !== block) (other as HTMLElement).style.display = "none";
  }
  const element = document.createElement("ll2spv-playground");
  block.replaceWith(element);
  element.append(block);
}
