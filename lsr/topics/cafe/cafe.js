// What the steps of the café story share: the taste plane, drinks, customers, and readouts.
/** @import { Pen, TextStyle } from "../../figures/web/pen.js" */
/** @import { Theme } from "../../figures/web/theme.js" */
import { element, prefersStillness, setText } from "../../figures/web/dom.js";
import { plural } from "../../figures/web/format.js";
import { favouriteAt, pairNormals, runsOf, sectorsOf } from "./pairs.js";
import { direction, minus, Plane } from "../../figures/web/plane.js";
import { apart } from "./ranker.js";

/** @typedef {Omit<Board<unknown>, "data">} AnyBoard */

// The same as REACH in lsr/topics/home/cafe.py.
export const REACH = 2.7;
const CHIP = 0.82;
const NEAREST = 0.1;
const GLIDE_MS = 70;

export const ordinal = (/** @type {number} */ place) => `${place + 1}${["st", "nd", "rd"][place] ?? "th"}`;
/** @type {(value: number, digits: number) => string} */
export const fixed = (value, digits) => (+value.toFixed(digits) + 0).toFixed(digits).replace("-", "−");
/** @type {(theme: Theme, order: number[]) => string} */
export const listed = (theme, order) => order.map(theme.name).join(", ");

/** The story's two columns: the plane, and beside it the tiles with whatever is added under them. @param {AnyBoard} board */
export function columns(board) {
  board.root.classList.add("cafe");
  const [left, right] = [board.column({ grow: 1.5, basis: 330 }), board.column({ grow: 1, basis: 270 })];
  right.append(board.tileList);
  board.root.classList.add("beside");
  return [left, right];
}

/** The disc, with its four directions named outside the rim. @param {Pen} pen */
export function tastePlane(pen, { title = "", zoomable = false, below = 0 } = {}) {
  const { em } = pen;
  const top = title ? 1.5 * em : below;
  const box = { x: 0, y: top, width: pen.width, height: pen.height - top };
  pen.text(title, [pen.width / 2, 0.7 * em], { bold: true });
  const plane = new Plane(pen, box, { reach: REACH, margin: 1.6 * em, fixed: !zoomable });
  const [x, y] = plane.centre;
  const out = plane.radius + 0.95 * em;
  const upright = box.width / 2 - plane.radius > 3.6 * em;
  const [left, right, down, up] = pen.theme.axes;
  const style = { colour: "muted" };
  pen.title ||= title || "The taste plane";
  plane.rim({ fill: "ink", alpha: 0.03 });
  plane.rim();
  for (const normal of [
    [1, 0],
    [0, 1],
  ])
    plane.boundary(normal, { colour: "faint" });
  pen.text(up, [x, y - out], style);
  pen.text(down, [x, y + out], style);
  pen.text(left, [x - out, y], { ...style, ...(upright ? { align: "right" } : { turn: -Math.PI / 2 }) });
  pen.text(right, [x + out, y], { ...style, ...(upright ? { align: "left" } : { turn: Math.PI / 2 }) });
  return plane;
}

/**
 * Text centred at a pixel, but kept on the canvas.
 * @type {(pen: Pen, text: string, at: number[], style?: TextStyle) => void}
 */
export function tag(pen, text, [x, y], style = {}) {
  const half = pen.measure(text, style.size, style.bold) / 2 + 2;
  const at = [Math.max(half, Math.min(pen.width - half, x)), Math.max(8, Math.min(pen.height - 8, y))];
  pen.text(text, at, { halo: true, ...style });
}

/**
 * Words beside the ray at `angle`, a `share` of the way out, on its anticlockwise (1) or clockwise (−1) `side`.
 * @type {(plane: Plane, text: string, place: { angle: number, share: number, side: number }, style?: TextStyle) => void}
 */
export function nameRay(plane, text, { angle, share, side }, style = {}) {
  const upright = Math.cos(angle) < 0 ? angle + Math.PI : angle;
  const [right, up] = direction(angle + (side * Math.PI) / 2, 0.8 * plane.pen.em);
  const [x, y] = plane.polar(angle, share);
  plane.pen.text(text, [x + right, y - up], { halo: true, size: 0.93, turn: -upright, ...style });
}

/**
 * The point under a pixel: inside the rim, off the very centre, and rounded as a link holds it.
 * @type {(plane: Plane, pixel: number[], digits?: number) => number[]}
 */
export function pointAt(plane, pixel, digits = 2) {
  const point = plane.from(pixel);
  const length = Math.hypot(...point);
  const scale = Math.max(NEAREST, Math.min(REACH, length)) / length;
  return length ? point.map((value) => +(value * scale).toFixed(digits)) : [NEAREST, 0];
}

/**
 * Tint the plane by the drink that comes first, in full colour along the rim. Returns those drinks, going round.
 * @type {(plane: Plane, rows: number[][]) => number[]}
 */
export function drawFavourites(plane, rows) {
  const runs = runsOf(sectorsOf(pairNormals(rows)), ({ middle }) => favouriteAt(rows, middle));
  for (const { start, width, value } of runs) {
    plane.sector(start, width, { fill: value, alpha: 0.2 });
    plane.sector(start, width, { fill: value }, 1 - 4 / plane.radius);
  }
  return runs.map(({ value }) => value);
}

/**
 * Learned arrows, each with a dashed line from its tip to a ring at the true arrow's.
 * @type {(plane: Plane, rows: number[][], truth: number[][]) => void}
 */
export function drawLearnedDrinks(plane, rows, truth) {
  const { pen } = plane;
  drawFavourites(plane, rows);
  const misses = truth.map((row, label) => Math.hypot(...minus(row, rows[label])));
  truth.forEach((row, label) => {
    pen.line([plane.within(rows[label]), plane.within(row)], { colour: "truth", width: 1.3, dash: [3, 3] });
    pen.circle(plane.within(row), 5.5, { colour: "truth", width: 1.8 });
  });
  drawDrinks(plane, rows, { named: false });
  const worst = misses.indexOf(Math.max(...misses));
  if (misses[worst] * plane.unit < 2 * pen.em) return;
  const [x, y] = plane.within(truth[worst]);
  const side = plane.within(rows[worst])[0] > x ? -1 : 1;
  tag(pen, `true ${pen.theme.name(worst)}`, [x + side * 0.5 * pen.em, y + pen.em], { size: 0.87 });
}

/**
 * The tip of the arrow whose letter is at this pixel.
 * @type {(plane: Plane, chip: number[]) => number[]}
 */
export function tipBefore(plane, chip) {
  const away = minus(chip, plane.centre);
  const share = Math.max(0.01, 1 - (CHIP * plane.pen.em + 1) / Math.hypot(...away));
  return pointAt(
    plane,
    plane.centre.map((value, axis) => value + share * away[axis]),
  );
}

/**
 * The drinks as named arrows, each with its letter just beyond its tip. Returns the letters' pixels.
 * @type {(plane: Plane, rows: number[][], options?: { bold?: number, named?: boolean }) => number[][]}
 */
export function drawDrinks(plane, rows, { bold = -1, named = true } = {}) {
  const { pen, centre } = plane;
  const radius = CHIP * pen.em;
  const tips = rows.map((row) => plane.within(row));
  const beyond = (/** @type {number[]} */ tip) => {
    const length = Math.hypot(tip[0] - centre[0], tip[1] - centre[1]) || 1;
    return tip.map((value, axis) => value + ((value - centre[axis]) * (radius + 1)) / length);
  };
  const chips = apart(tips.map(beyond), 2 * radius);
  tips.forEach((tip, label) => {
    pen.arrow(centre, tip, { colour: "paper", width: 5.5, head: 15 });
    pen.arrow(centre, tip, { colour: label, width: label === bold ? 4.5 : 3, head: 14 });
  });
  chips.forEach(([x, y], label) => {
    pen.chip(label, [x, y], radius);
    if (!named || !pen.theme.names.length) return;
    const side = rows[label][1] > 0 ? -1 : 1;
    tag(pen, pen.theme.name(label), [x, y + side * (radius + 0.65 * pen.em)], { size: 0.93, bold: label === bold });
  });
  return chips;
}

/** A head and shoulders in a disc. @type {(pen: Pen, at: number[], radius?: number) => void} */
export function drawCustomer(pen, [x, y], radius = 1.05 * pen.em) {
  pen.circle([x, y], radius, { fill: "ink", colour: "paper", width: 2 });
  pen.circle([x, y - 0.27 * radius], 0.27 * radius, { fill: "paper" });
  pen.path((context) => context.arc(x, y + 0.6 * radius, 0.5 * radius, Math.PI, 2 * Math.PI), { fill: "paper" });
}

/**
 * A ring and a few words that ask for a first drag. The words stand `across` and `below` ems away.
 * @type {(pen: Pen, at: number[], words: string, offset?: number[]) => void}
 */
export function dragHint(pen, [x, y], words, [across, below] = [0, 2.3]) {
  if (!pen.hint(words, { alone: true })) return;
  const width = pen.measure(words, 0.87, true) / 2;
  const middle = [Math.max(width + 12, Math.min(pen.width - width - 12, x + across * pen.em)), y + below * pen.em];
  const radius = 0.72 * pen.em;
  pen.circle([x, y], 1.25 * pen.em, { colour: "accent", width: 2.5, alpha: 0.55 });
  const bubble = (/** @type {CanvasRenderingContext2D} */ context) => {
    context.arc(middle[0] - width, middle[1], radius, Math.PI / 2, -Math.PI / 2);
    context.arc(middle[0] + width, middle[1], radius, -Math.PI / 2, Math.PI / 2);
    context.closePath();
  };
  pen.path(bubble, { fill: "accent" });
  pen.text(words, middle, { colour: "paper", bold: true, size: 0.87 });
}

/**
 * A ranking as a row of letters, best first.
 * @type {(pen: Pen, order: number[], place: { x: number, y: number, width: number }) => void}
 */
export function drawOrder(pen, order, { x, y, width }) {
  const pitch = Math.min(width / order.length, 3.4 * pen.em);
  order.forEach((label, place) => {
    const across = x + (width - pitch * order.length) / 2 + (place + 0.5) * pitch;
    pen.chip(label, [across, y], 0.9 * pen.em);
    pen.text(ordinal(place), [across, y + 1.6 * pen.em], { colour: "muted", size: 0.85 });
  });
}

/**
 * The rows as a table of numbers in brackets, each beside its drink.
 * @type {(pen: Pen, box: Box, rows: number[][], lit?: number) => void}
 */
export function drawMatrix(pen, box, rows, lit = -1) {
  const { em } = pen;
  const pitch = Math.min(2.5 * em, (box.height - 2 * em) / rows.length);
  const [left, top] = [box.x + 9.6 * em, box.y + 1.8 * em];
  const column = Math.min(4.6 * em, (box.x + box.width - left - 4) / 2);
  ["sweet", "hot"].forEach((name, axis) =>
    pen.text(name, [left + (axis + 0.55) * column, top - 0.8 * em], { colour: "muted", size: 0.93 }),
  );
  rows.forEach((row, label) => {
    const y = top + (label + 0.5) * pitch;
    const stripe = { x: box.x, y: y - pitch / 2, width: left + 2 * column - box.x, height: pitch };
    if (label === lit) pen.box(stripe, { fill: label, alpha: 0.2 });
    pen.chip(label, [box.x + em, y], 0.75 * em);
    pen.text(pen.theme.name(label), [box.x + 2.2 * em, y], { align: "left" });
    row.forEach((value, axis) =>
      pen.text(fixed(value, 2), [left + (axis + 0.5) * column + 1.2 * em, y], { align: "right" }),
    );
  });
  for (const [x, lip] of [
    [left, 6],
    [left + 2 * column, -6],
  ]) {
    const bottom = top + rows.length * pitch;
    const corners = [[x + lip, top], [x, top], [x, bottom], [x + lip, bottom]]; // prettier-ignore
    pen.line(corners, { colour: "ink", width: 1.5 });
  }
  const told = rows.map(([sweet, hot], at) => `${pen.theme.name(at)}: sweet ${fixed(sweet, 2)}, hot ${fixed(hot, 2)}`);
  pen.describe(`The matrix. ${told.join("; ")}.`);
}

/**
 * Returns `glide`, which gives a value that eases towards its target, and redraws until it is there.
 * @param {AnyBoard} board
 * @returns {(name: string, target: number, options?: { start?: number, slowness?: number }) => number}
 */
export function glider(board) {
  /** @type {Map<string, { value: number, time?: number }>} */
  const tracks = new Map();
  return (name, target, { start = target, slowness = 1 } = {}) => {
    const now = performance.now();
    const { value = start, time } = tracks.get(name) ?? {};
    const eased = target + (value - target) * Math.exp(-Math.min(now - (time ?? now), 50) / GLIDE_MS / slowness);
    const arrived = prefersStillness() || Math.abs(eased - target) < 0.002;
    tracks.set(name, arrived ? { value: target } : { value: eased, time: now });
    if (!arrived) board.redraw();
    return arrived ? target : eased;
  };
}

/** @type {(board: AnyBoard, readout: Py.Readout) => void} */
export function showReadout(board, { tiles, numbers, caption }) {
  board.numbers = { ...board.numbers, ...numbers };
  for (const [name, [text, note]] of Object.entries(tiles)) board.setNumber(name, numbers[name], text, note);
  board.say(caption);
}

/**
 * A button and a slider that choose among the drawing's `sizes`. Returns a function that shows a place.
 * @param {AnyBoard & { data: { sizes: number[], readouts: Py.Readout[] } }} board
 * @param {HTMLElement} parent
 * @param {(place: number) => void} chosen
 */
export function crowdControl(board, parent, chosen) {
  const choose = (/** @type {number} */ place) => {
    show(place);
    showReadout(board, board.data.readouts[place]);
    chosen(place);
    board.redraw();
  };
  /** @type {() => void} */
  const keep = () => board.set({ customers: board.data.sizes[slider.valueAsNumber] });
  const last = board.data.sizes.length - 1;
  const input = () => choose(slider.valueAsNumber);
  const slider = element("input", { type: "range", min: 0, max: last, "aria-label": "Customers", input, change: keep });
  const click = () => {
    choose((slider.valueAsNumber + 1) % (last + 1));
    keep();
  };
  const button = element("button", { class: "action", click });
  const show = (/** @type {number} */ place) => {
    slider.valueAsNumber = place;
    slider.ariaValueText = plural(board.data.sizes[place], "customer");
    setText(button, place < last ? "Add customers" : "Start again");
  };
  parent.append(element("div", { class: "tools" }, button, slider));
  return show;
}
