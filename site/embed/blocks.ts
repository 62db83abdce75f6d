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
  const element = document.createElement("ll2spv-playground");
  // Such a box has the margins. What else it holds, a label or a copy button, would lie over the element.
  if (block.parentElement === match) {
    element.style.margin = "0";
    for (const other of match.children) if (other !== block) (other as HTMLElement).style.display = "none";
  }
  block.replaceWith(element);
  element.append(block);
}
