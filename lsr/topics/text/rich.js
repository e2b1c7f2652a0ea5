const MATHML = "http://www.w3.org/1998/Math/MathML";

/** The elements of a list of nodes that lsr/topics/text/rich.py wrote. Text is never read as markup. */
export function rich(nodes, inFormula = false) {
  return nodes.map((node) => {
    if (typeof node === "string") return node;
    const [tag, { mathcolor, ...attributes }, ...children] = node;
    const maths = inFormula || tag === "math";
    const made = maths ? document.createElementNS(MATHML, tag) : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    if (/^\w+$/.test(mathcolor ?? "")) made.style.color = `var(--${mathcolor})`;
    made.append(...rich(children, maths));
    return made;
  });
}
