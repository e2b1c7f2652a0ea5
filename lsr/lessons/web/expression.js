// The trees that lsr/lessons/expression.py reads from a lesson, evaluated as it evaluates them.
/** Truth is 1 or 0. @type {Record<string, (a: number, b: number) => number | boolean>} */
const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  abs: Math.abs,
  sqrt: Math.sqrt,
  log: Math.log,
  min: Math.min,
  max: Math.max,
};

/** @type {(tree: ExpressionTree, scope: Record<string, number | string>) => number | string} */
export function evaluate(tree, scope) {
  if (!Array.isArray(tree)) return tree;
  const [operation, ...parts] = tree;
  if (operation === "name") return (Object.hasOwn(scope, String(parts[0])) ? scope[String(parts[0])] : null) ?? NaN;
  const [a, b] = parts.map((part) => evaluate(part, scope));
  if (operation === "==" || operation === "!=") return Number((a === b) === (operation === "=="));
  return Number(OPERATIONS[operation](Number(a), Number(b)));
}

/**
 * A number as a student types it: 0.25, 0,25, 1,000, 1/4 or 25%. NaN if it is none.
 * @type {(text: string) => number}
 */
export function typedNumber(text) {
  const bare = text.replaceAll("−", "-").replace(/[\s°]/g, "");
  if (bare.endsWith("%")) return typedNumber(bare.slice(0, -1)) / 100;
  const read = (/** @type {string} */ part) => {
    const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(part);
    return part ? Number(grouped ? part.replaceAll(",", "") : part.replace(",", ".")) : NaN;
  };
  const [top, bottom = "1", ...more] = bare.split("/");
  return more.length ? NaN : read(top) / read(bottom);
}
