// A label is a letter and a colour; a role is one idea with one colour on every page.
// The first eight label colours and the roles come from the Okabe-Ito and Tol colour-blind-safe sets.
const LABELS = [
  "#56b4e9", "#e69f00", "#3fbf9a", "#d98cbb", "#e8dc55", "#9d9be8", "#ee8866", "#aab4be", "#aaaa33", "#99ddff",
  "#ffaabb", "#7fae7a", "#c9a27a", "#77aadd", "#bbe070", "#c6b3f2", "#eedd99", "#66cccc", "#e07a86", "#d4d4d4",
];
const ROLES = {
  improper: ["#0b62a8", "#6cb4f5"],
  proper: ["#00795a", "#45d0a5"],
  joint: ["#6b3fb5", "#bda0f7"],
  logistic: ["#a86400", "#f0b13e"],
  wrong: ["#cf3b1d", "#ff7f5e"],
  cycle: ["#b0218f", "#f583da"],
};

export const letter = (label) => String.fromCharCode(65 + label);
/** The labels of a ranking that lsr.ui.figure.spelled wrote. */
export const labelsOf = (letters) => [...letters].map((character) => character.charCodeAt(0) - 65);
export const labelColour = (label) => LABELS[label % LABELS.length];

/** Colours by role ("ink", "muted", "faint", "paper", "truth", "accent" and ROLES), font and size. */
export function readTheme(node) {
  const style = getComputedStyle(node);
  const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
  const dark = red + green + blue > 384;
  const ink = (alpha) => `rgb(${red} ${green} ${blue} / ${alpha})`;
  const colours = {
    ink: ink(1),
    truth: ink(1),
    muted: ink(0.68),
    faint: ink(0.13),
    paper: style.getPropertyValue("--st-background-color"),
    accent: style.getPropertyValue("--st-primary-color"),
  };
  for (const [role, pair] of Object.entries(ROLES)) colours[role] = pair[Number(dark)];
  return {
    dark,
    font: style.fontFamily,
    em: parseFloat(style.fontSize),
    colour: (name) => (typeof name === "number" ? labelColour(name) : (colours[name] ?? name)),
  };
}
