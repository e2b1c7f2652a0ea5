const MATHML = "http://www.w3.org/1998/Math/MathML";

/**
 * The elements of a list of nodes that lsr/topics/text/rich.py wrote. Text is never read as markup.
 * @param {RichNode[]} nodes
 * @returns {(Element | string)[]}
 */
export function rich(nodes, inFormula = false) {
  return nodes.map((node) => {
    if (typeof node === "string") return node;
    const [tag, attributes, ...children] = node;
    const maths = inFormula || tag === "math";
    // Bold and italic words in a formula's text are HTML.
    const made =
      maths && !["b", "i", "span", "code"].includes(tag)
        ? document.createElementNS(MATHML, tag)
        : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...rich(children, maths));
    return made;
  });
}
