/** Text that is lighter than this, out of 100, stands on a dark page. */
const middleLightness = 50;

/** Keeps a box's height and colour scheme as the element's attributes, or else the page, have them. */
export function followAppearance(element: HTMLElement, box: HTMLElement, signal: AbortSignal) {
  // Many dark pages declare no color-scheme, so go by the colour of their text. A change to it starts a
  // transition on this probe, which is the only event that tells of it.
  const probe = Object.assign(document.createElement("span"), { className: "probe" });
  box.before(probe);
  const pageIsDark = () => {
    probe.style.outlineColor = `lab(from ${getComputedStyle(element).color} l 0 0)`;
    return Number.parseFloat(getComputedStyle(probe).outlineColor.slice("lab(".length)) > middleLightness;
  };
  const update = () => {
    const [theme, height] = [element.getAttribute("theme"), element.getAttribute("height") ?? ""];
    const dark = theme === "dark" || (theme !== "light" && pageIsDark());
    box.style.colorScheme = dark ? "dark" : "light";
    box.style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
  };
  const observer = new MutationObserver(update);
  observer.observe(element, { attributeFilter: ["theme", "height"] });
  signal.addEventListener("abort", () => observer.disconnect());
  probe.addEventListener("transitionend", update);
  update();
}
