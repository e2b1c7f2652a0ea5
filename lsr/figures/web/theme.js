// A label is a letter and a colour; a role is one idea with one colour on every page.
// The first eight label colours and the roles come from the Okabe-Ito and Tol colour-blind-safe sets.
import COLOURS from "./colours.json" with { type: "json" };

export const letter = (label) => String.fromCharCode(65 + label);
/** The labels of a ranking that lsr.figures.formats.spelled wrote. */
export const labelsOf = (letters) => [...letters].map((character) => character.charCodeAt(0) - 65);
export const labelColour = (label) => COLOURS.labels[label % COLOURS.labels.length];

/**
 * The look of a figure inside `node`: `colour(role or label)`, font and size. The roles are those of
 * colours.json, and "faint", "paper" and "accent". `name(label)` is a label's name, or else its letter.
 */
export function readTheme(node, { names = [], axes = [] } = {}) {
  const style = getComputedStyle(node);
  const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
  const dark = red + green + blue > 384;
  const roles = Object.entries(COLOURS.roles);
  const colours = {
    ...Object.fromEntries(roles.map(([role, pair]) => [role, pair[Number(dark)]])),
    faint: `rgba(${red}, ${green}, ${blue}, 0.13)`,
    paper: style.backgroundColor,
    accent: COLOURS.roles.improper[Number(dark)],
  };
  const swaps = new Map(roles.map(([, pair]) => [pair[0], pair[Number(dark)]]));
  return {
    dark,
    names,
    axes,
    font: style.fontFamily,
    em: parseFloat(style.fontSize),
    colour: (name) => (typeof name === "number" ? labelColour(name) : (colours[name] ?? name)),
    name: (label) => names[label] ?? letter(label),
    /** This theme's version of a colour that Python wrote for the light one. */
    recolour: (light) => swaps.get(light) ?? light,
    roles: Object.keys(colours),
  };
}
