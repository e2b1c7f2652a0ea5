// A label is a letter and a colour; a role is one idea with one colour on every page.
// tests/figures/test_colours.py keeps them apart, for colour-blind readers too.
import COLOURS from "./colours.json" with { type: "json" };

/** After Z come the small letters. @param {number} label */
export const letter = (label) => String.fromCharCode(label + (label < 26 ? 65 : 71));
/** The labels of a ranking that lsr.topics.cafe.letters.spelled wrote. @param {string} letters */
export const labelsOf = (letters) => [...letters].map((character) => character.charCodeAt(0) - 65);
/** @param {number} label */
export const labelColour = (label) => COLOURS.labels[label % COLOURS.labels.length];

/**
 * The look of a figure inside `node`: `colour(role or label)`, font and size. The roles are those of
 * colours.json, and "faint" and "paper". `name(label)` is a label's name, or else its letter.
 * @param {Element} node
 * @param {{ names?: string[], axes?: string[] }} [drawing]
 */
export function readTheme(node, { names = [], axes = [] } = {}) {
  const style = getComputedStyle(node);
  const [red, green, blue] = (style.color.match(/[\d.]+/g) ?? []).map(Number);
  const dark = red + green + blue > 384;
  const roles = Object.entries(COLOURS.roles);
  /** @type {Record<string, string>} */
  const colours = {
    ...Object.fromEntries(roles.map(([role, pair]) => [role, pair[Number(dark)]])),
    faint: `rgba(${red}, ${green}, ${blue}, 0.13)`,
    paper: style.backgroundColor,
  };
  const swaps = new Map(roles.map(([, pair]) => [pair[0], pair[Number(dark)]]));
  return {
    dark,
    names,
    axes,
    font: style.fontFamily,
    em: parseFloat(style.fontSize),
    colour: (/** @type {string | number} */ name) =>
      typeof name === "number" ? labelColour(name) : (colours[name] ?? name),
    name: (/** @type {number} */ label) => names[label] ?? letter(label),
    /** This theme's version of a colour that Python wrote for the light one. */
    recolour: (/** @type {string} */ light) => swaps.get(light) ?? light,
  };
}

/** @typedef {ReturnType<typeof readTheme>} Theme */
