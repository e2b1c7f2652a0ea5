// What the steps of the café story share: the taste plane, drinks, customers, and looked-up states.
import { element, prefersStillness, setText } from "../../figures/web/dom.js";
import { orderAt, pairNormals, runsOf, sectorsOf } from "./pairs.js";
import { minus, Plane } from "../../figures/web/plane.js";
import { apart, drawRanker } from "./ranker.js";

// The same as REACH in lsr/topics/home/cafe.py.
export const REACH = 2.7;
const CHIP = 0.82;
const NEAREST = 0.1;
const GLIDE_MS = 70;

export const ordinal = (place) => `${place + 1}${["st", "nd", "rd"][place] ?? "th"}`;
export const fixed = (value, digits) => (+value.toFixed(digits) + 0).toFixed(digits).replace("-", "−");
export const listed = (theme, order) => order.map(theme.name).join(", ");

/** The story's two columns: the plane, and beside it the tiles with whatever is added under them. */
export function columns(board) {
  board.root.classList.add("cafe");
  const [left, right] = [board.column({ grow: 1.5, basis: 330 }), board.column({ grow: 1, basis: 270 })];
  right.append(board.tileList);
  board.root.classList.add("beside");
  return [left, right];
}

/** A legend of { name, colour, dash, mark, symbol } in the corner that the disc leaves free, or else in rows above it. */
function drawLegend(pen, legend) {
  const { em } = pen;
  const short = legend.every(({ name }) => pen.measure(name, 0.87) < pen.width / 4);
  const spare = legend.length > 4 ? 14 * em : 0;
  const stacked = short && pen.width >= pen.height + spare && pen.height > 26 * em;
  let [x, y] = [0, 0.7 * em];
  for (const [index, { name, colour, dash, mark, symbol }] of legend.entries()) {
    const width = 2.6 * em + pen.measure(name, 0.87);
    if (index && (stacked || x + width > pen.width)) [x, y] = [0, y + 1.2 * em];
    if (mark === "ring") pen.circle([x + 0.65 * em, y], 3.6, { colour });
    else if (mark === "dots") pen.dots([[x + 0.65 * em, y]], 3, { fill: colour }, symbol);
    else if (mark === "arrow") pen.arrow([x, y], [x + 1.3 * em, y], { colour, dash, width: dash ? 1.3 : 2.5 });
    else if (mark === "area") pen.box({ x, y: y - 0.35 * em, width: 1.3 * em, height: 0.7 * em }, { fill: colour, alpha: 0.4 });
    else pen.line([[x, y], [x + 1.3 * em, y]], { colour, dash, width: dash ? 1.6 : 2.5 }); // prettier-ignore
    pen.text(name, [x + 1.7 * em, y], { align: "left", colour: "muted", size: 0.87 });
    x += width;
  }
  const top = stacked || !legend.length ? 0 : y + 0.7 * em;
  return { x: 0, y: top, width: pen.width, height: pen.height - top };
}

/** The disc, with its four directions named outside the rim. */
export function tastePlane(pen, legend = []) {
  const { em } = pen;
  const box = drawLegend(pen, legend);
  const plane = new Plane(pen, box, { reach: REACH, margin: 1.6 * em, fixed: true });
  const [x, y] = plane.centre;
  const out = plane.radius + 0.95 * em;
  const upright = box.width / 2 - plane.radius > 3.6 * em;
  const [left, right, down, up] = pen.theme.axes;
  const style = { colour: "muted" };
  pen.title ||= "The taste plane";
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

/** Text centred at a pixel, but kept on the canvas. */
export function tag(pen, text, [x, y], style = {}) {
  const half = pen.measure(text, style.size, style.bold) / 2 + 2;
  const at = [Math.max(half, Math.min(pen.width - half, x)), Math.max(8, Math.min(pen.height - 8, y))];
  pen.text(text, at, { halo: true, ...style });
}

/** The point under a pixel: inside the rim, off the very centre, and rounded as a link holds it. */
export function pointAt(plane, pixel, digits = 2) {
  const point = plane.from(pixel);
  const length = Math.hypot(...point);
  const scale = Math.max(NEAREST, Math.min(REACH, length)) / length;
  return length ? point.map((value) => +(value * scale).toFixed(digits)) : [NEAREST, 0];
}

/** The sectors of these rows, with the first choice in full colour along the rim. */
export function drawSectors(plane, rows) {
  drawRanker(plane, rows);
  for (const { start, width, value } of runsOf(sectorsOf(pairNormals(rows)), ({ middle }) => orderAt(rows, middle)[0]))
    plane.sector(start, width, { fill: value }, 1 - 4 / plane.radius);
}

/** The tip of the arrow whose letter is at this pixel. */
export function tipBefore(plane, chip) {
  const away = minus(chip, plane.centre);
  const share = Math.max(0.01, 1 - (CHIP * plane.pen.em + 1) / Math.hypot(...away));
  return pointAt(
    plane,
    plane.centre.map((value, axis) => value + share * away[axis]),
  );
}

/** The drinks as named arrows, each with its letter just beyond its tip. Returns the letters' pixels. */
export function drawDrinks(plane, rows, { bold = -1, named = true } = {}) {
  const { pen, centre } = plane;
  const radius = CHIP * pen.em;
  const tips = rows.map((row) => plane.within(row));
  const beyond = (tip) => {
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
    if (!named) return;
    const side = rows[label][1] > 0 ? -1 : 1;
    tag(pen, pen.theme.name(label), [x, y + side * (radius + 0.65 * pen.em)], { size: 0.93, bold: label === bold });
  });
  return chips;
}

/** A head and shoulders in a disc. */
export function drawCustomer(pen, [x, y], radius = 1.05 * pen.em) {
  pen.circle([x, y], radius, { fill: "ink", colour: "paper", width: 2 });
  pen.circle([x, y - 0.27 * radius], 0.27 * radius, { fill: "paper" });
  pen.path((context) => context.arc(x, y + 0.6 * radius, 0.5 * radius, Math.PI, 2 * Math.PI), { fill: "paper" });
}

/** A ring and a few words that ask for a first drag. The words stand `across` and `below` ems away. */
export function dragHint(pen, [x, y], words, [across, below] = [0, 2.3]) {
  if (!pen.hint(words, { alone: true })) return;
  const width = pen.measure(words, 0.87, true) / 2;
  const middle = [Math.max(width + 12, Math.min(pen.width - width - 12, x + across * pen.em)), y + below * pen.em];
  const radius = 0.72 * pen.em;
  pen.circle([x, y], 1.25 * pen.em, { colour: "accent", width: 2.5, alpha: 0.55 });
  const bubble = (context) => {
    context.arc(middle[0] - width, middle[1], radius, Math.PI / 2, -Math.PI / 2);
    context.arc(middle[0] + width, middle[1], radius, -Math.PI / 2, Math.PI / 2);
    context.closePath();
  };
  pen.path(bubble, { fill: "accent" });
  pen.text(words, middle, { colour: "paper", bold: true, size: 0.87 });
}

/** A ranking as a row of letters, best first, across a box. */
export function drawOrder(pen, order, { x, y, width }) {
  const pitch = Math.min(width / order.length, 3.4 * pen.em);
  order.forEach((label, place) => {
    const across = x + (width - pitch * order.length) / 2 + (place + 0.5) * pitch;
    pen.chip(label, [across, y], 0.9 * pen.em);
    pen.text(ordinal(place), [across, y + 1.6 * pen.em], { colour: "muted", size: 0.85 });
  });
}

/** The rows as a table of numbers in brackets, each beside its drink. */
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
  pen.describe(rows.map((row, label) => `${pen.theme.name(label)}: ${row.map((v) => fixed(v, 2))}`).join("; "));
}

/** Returns `glide(name, target, start)`, a value that eases towards its target and redraws until it is there. */
export function glider(board) {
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

/** Show what `state` in lsr/topics/home/cafe.py wrote, or the same computed here. */
export function showState(board, { tiles, numbers, caption }) {
  board.numbers = { ...board.numbers, ...numbers };
  for (const [name, [text, note]] of Object.entries(tiles)) board.setNumber(name, numbers[name], text, note);
  board.say(caption);
}

/** A button and a slider that choose among the drawing's `sizes`. Returns a function that shows a place. */
export function crowdControl(board, parent, chosen) {
  const choose = (place) => {
    show(place);
    showState(board, board.data.states[place]);
    chosen(place);
    board.redraw();
  };
  const keep = () => board.set({ customers: board.data.sizes[slider.value] });
  const last = board.data.sizes.length - 1;
  const input = () => choose(Number(slider.value));
  const slider = element("input", { type: "range", min: 0, max: last, "aria-label": "Customers", input, change: keep });
  const click = () => {
    choose((Number(slider.value) + 1) % (last + 1));
    keep();
  };
  const button = element("button", { class: "action", click });
  const show = (place) => {
    slider.value = place;
    slider.ariaValueText = String(board.data.sizes[place]);
    setText(button, place < last ? "Add customers" : "Start again");
  };
  parent.append(element("div", { class: "tools" }, button, slider));
  return show;
}
export const invite = dragHint;
