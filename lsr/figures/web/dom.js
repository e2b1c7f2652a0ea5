/** Make an element. Strings among the children become text nodes, so they are never read as markup. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** Writing the same text again would cost a layout, and make screen readers repeat it. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const prefersStillness = () =>
  matchMedia("(prefers-reduced-motion: reduce)").matches || document.documentElement.matches(".on-paper");
