const MATHML = "http://www.w3.org/1998/Math/MathML";

const LONG_FORMULA = 16;

/** Browsers break no formula, so a long one in a line of text is cut after its commas and relations. @param {RichNode} node */
function pieces(node) {
  if (typeof node === "string" || node[0] !== "math" || node[1].display === "block") return [node];
  const [tag, attributes, ...parts] = node;
  const ends = parts.flatMap((part, at) => (part[0] === "mo" && /^[,=≠<≤>≥≈]$/.test(String(part[2])) ? [at + 1] : []));
  const starts = [0, ...(parts.length > LONG_FORMULA ? ends : [])];
  return starts.map((start, at) => /** @type {RichNode} */ ([tag, attributes, ...parts.slice(start, starts[at + 1])]));
}

/**
 * The elements of a list of nodes that lsr/topics/text/rich.py wrote. Text is never read as markup.
 * @param {RichNode[]} whole
 * @returns {(Element | string)[]}
 */
export function rich(whole, inFormula = false) {
  const nodes = inFormula ? whole : whole.flatMap(pieces);
  /** @type {(at: number) => string} */
  const stopAfter = (at) => {
    const [node, next] = [nodes[at], nodes[at + 1]];
    const isInline = Array.isArray(node) && node[0] === "math" && node[1].display !== "block";
    return (isInline && typeof next === "string" && /^[.,;:?!)]+/.exec(next)?.[0]) || "";
  };
  return nodes.map((node, at) => {
    if (typeof node === "string") return node.slice(stopAfter(at - 1).length);
    const [tag, attributes, ...children] = node;
    const maths = inFormula || tag === "math";
    // Bold and italic words in a formula's text are HTML.
    const made =
      maths && !["b", "i", "span", "code"].includes(tag)
        ? document.createElementNS(MATHML, tag)
        : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...rich(children, maths));
    if (!stopAfter(at)) return made;
    // A line may break after any formula, which would leave its full stop alone on the next.
    const both = Object.assign(document.createElement("span"), { style: "white-space: nowrap" });
    both.append(made, stopAfter(at));
    return both;
  });
}
