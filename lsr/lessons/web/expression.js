// The trees that lsr/lessons/expression.py reads from a lesson, evaluated as it evaluates them.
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
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  abs: Math.abs,
  sqrt: Math.sqrt,
  log: Math.log,
  min: Math.min,
  max: Math.max,
};

export function evaluate(tree, scope) {
  if (!Array.isArray(tree)) return tree;
  const [operation, ...parts] = tree;
  if (operation === "name") return (Object.hasOwn(scope, parts[0]) ? scope[parts[0]] : null) ?? NaN;
  return OPERATIONS[operation](...parts.map((part) => evaluate(part, scope)));
}

/** A number as a student types it: 0.25, 0,25, 1,000, 1/4 or 25%. NaN if it is none. */
export function typedNumber(text) {
  const bare = text.replaceAll("−", "-").replace(/[\s°]/g, "");
  if (bare.endsWith("%")) return typedNumber(bare.slice(0, -1)) / 100;
  const read = (part) => {
    const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(part);
    return part ? Number(grouped ? part.replaceAll(",", "") : part.replace(",", ".")) : NaN;
  };
  const [top, bottom = "1", ...more] = bare.split("/");
  return more.length ? NaN : read(top) / read(bottom);
}
