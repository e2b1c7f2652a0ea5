/**
 * Make an element. Strings among the children become text nodes, so they are never read as markup. An attribute
 * that is a function listens to the event of its name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {{ [Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void } & Record<string, unknown>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * Writing the same text again would cost a layout, and make screen readers repeat it. A text node is changed
 * in place, because replacing it makes the browser test the page's :has() rules again.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent === text) return;
  if (node.firstChild instanceof Text && !node.firstChild.nextSibling) node.firstChild.data = text;
  else node.textContent = text;
}

export const isOnPaper = () => document.documentElement.matches(".on-paper");
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches || isOnPaper();
