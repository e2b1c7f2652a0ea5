// Theorem 9: choose some customers, and see the arrows that swap the first two drinks for exactly those.
/** @import { Pen } from "../../figures/web/pen.js" */
import { short } from "../../figures/web/format.js";
import { angleOf, direction, dot, minus, Plane } from "../../figures/web/plane.js";
import { letter } from "../../figures/web/theme.js";
import { dragHint, drawCustomer } from "../cafe/cafe.js";
import { orderAt, range } from "../cafe/pairs.js";

/** @typedef {Py.ShatteredCustomers} Data */

const MOST_BLOCKS = 6;

/**
 * The two columns of W for one block's bits. An odd last row is zero.
 * @type {(data: Data, bits: number[]) => number[][]}
 */
const rowsFor = ({ choices, k }, bits) =>
  range(k).map((label) => {
    const pair = Math.floor(label / 2);
    return pair < bits.length ? choices[bits[pair]][pair][label % 2] : [0, 0];
  });

/**
 * For each point of one block: its `order`, and which places are `strays`, as `Shattering` has them in Python.
 * @type {(data: Data, bits: number[]) => { order: number[], strays: boolean[] }[]}
 */
export function rankBlock(data, bits) {
  const [rows, unswapped] = [bits, bits.map(() => 0)].map((each) => rowsFor(data, each));
  return data.points.map((point, pair) => {
    const [order, base] = [rows, unswapped].map((each) => orderAt(each, point));
    const wanted = bits[pair] ? [base[1], base[0], ...base.slice(2)] : base;
    return { order, strays: order.map((label, place) => label !== wanted[place]) };
  });
}

/** The visitor's subset, and the point that is shown in detail. */
class Subset {
  /** @type {number[]} */
  bits = [];
  focus = 0;

  /** @param {Board<Data>} board */
  constructor(board) {
    this.board = board;
  }

  get data() {
    return this.board.data;
  }

  get pairs() {
    return this.data.points.length;
  }

  get block() {
    return Math.floor(this.focus / this.pairs);
  }

  /** The number of a point of the block in focus. @param {number} pair */
  point(pair) {
    return this.block * this.pairs + pair;
  }

  bitsOf(block = this.block) {
    return this.bits.slice(block * this.pairs, (block + 1) * this.pairs);
  }

  get rows() {
    return rowsFor(this.data, this.bitsOf());
  }

  get features() {
    return this.data.blocks > 1 ? `, with features ${2 * this.block + 1} and ${2 * this.block + 2}` : "";
  }

  /** @param {number} point */
  toggle(point) {
    this.bits[point] = 1 - this.bits[point];
    this.focus = point;
    const ranked = range(this.data.blocks).flatMap((block) => rankBlock(this.data, this.bitsOf(block)));
    const spoiled = ranked.filter(({ strays }) => strays.includes(true)).length;
    const note = spoiled ? `lower places moved at ${spoiled} of ${ranked.length}` : "nothing else moved";
    this.board.setNumber("spoiled", spoiled, spoiled ? "fails" : "works", note);
    this.board.set({ swapped: this.bits.join(""), point: point + 1 });
    this.board.redraw();
  }

  /** @type {(pen: Pen, id: string, point: number, at: number[], radius: number) => void} */
  drawButton(pen, id, point, at, radius) {
    const chosen = this.bits[point];
    drawCustomer(pen, at, radius);
    if (chosen) pen.circle(at, radius + 2, { colour: "accent", width: 3.5 });
    const label = `Customer ${point + 1}, ${chosen ? "swapped" : "not swapped"}: press to change`;
    pen.handle(`${id}-${point + 1}`, at, { label, click: () => this.toggle(point), alone: true });
  }

  get told() {
    const chosen = this.bits.flatMap((bit, point) => (bit ? [point + 1] : []));
    return `Swapped: ${chosen.join(", ") || "none"} of ${this.bits.length} customers.`;
  }
}

/** @type {(pen: Pen, subset: Subset) => void} */
function drawCustomers(pen, subset) {
  const { rows, data } = subset;
  const box = pen.heading(`Each customer has two drinks of their own${subset.features}`);
  // The staggered points need only the upper half of the circle.
  const [whole, margin] = [data.placement === "even", 2.6 * pen.em];
  const half = Math.min(box.height - margin - pen.em, box.width / 2 - margin / 2) + margin;
  const top = box.y + Math.max(0, box.height - half) / 3;
  const upper = { x: box.x - margin / 2, y: top, width: box.width + margin, height: 2 * half };
  const plane = new Plane(pen, whole ? box : upper, { margin });
  plane.sector(0, (whole ? 2 : 1) * Math.PI, { fill: "ink", alpha: 0.04 });
  const radius = Math.min(1.05 * pen.em, (0.65 * plane.radius) / subset.pairs);
  data.points.forEach((point, pair) => {
    const [bearing, at] = [angleOf(rows[2 * pair]), plane.at(point)];
    const [first, second] = orderAt(rows, point);
    plane.ray(bearing, { colour: "ink", width: 1.6, alpha: 0.7 }, 0, 0.7);
    pen.line([plane.polar(bearing, 0.76), at], { colour: "muted", dash: [2, 3] });
    [first, second].forEach((label, place) => {
      pen.chip(label, plane.polar(bearing, 0.76 - (2 * place * radius) / plane.radius), radius);
    });
    subset.drawButton(pen, "point", subset.point(pair), at, 1.1 * radius);
    const outside = plane.polar(angleOf(point), 1 + (1.1 * radius + 0.8 * pen.em) / plane.radius);
    const above = [at[0], at[1] - 1.1 * radius - 0.8 * pen.em];
    pen.text(String(subset.point(pair) + 1), whole ? outside : above, { bold: true, halo: true });
    if (!pair && !subset.board.query.swapped) dragHint(pen, at, "click me");
  });
  if (rows.length % 2) pen.chip(rows.length - 1, plane.centre, radius);
  pen.describe(`Customers around a circle, each with two drinks' arrows pointing their way. ${subset.told}`);
}

/** With room, the rows that need more features are shown faintly. @type {(pen: Pen, subset: Subset) => void} */
function drawGrid(pen, subset) {
  const { em } = pen;
  const { blocks } = subset.data;
  const box = pen.heading("One customer for each two drinks and two features");
  const rows = subset.board.shows(0) ? blocks : MOST_BLOCKS;
  const [pitch, step] = [Math.min(6 * em, (box.width - 7 * em) / subset.pairs), (box.height - 1.5 * em) / rows];
  const across = range(subset.pairs).map((pair) => 7 * em + (pair + 0.5) * pitch);
  across.forEach((x, pair) => pen.text(letter(2 * pair) + letter(2 * pair + 1), [x, box.y + em], { colour: "muted" }));
  for (const block of range(rows)) {
    const [y, radius] = [box.y + 1.5 * em + (block + 0.5) * step, Math.min(1.2 * em, 0.4 * pitch, 0.4 * step)];
    const name = block < blocks ? `features ${2 * block + 1}, ${2 * block + 2}` : `needs d ≥ ${2 * block + 2}`;
    pen.text(name, [0, y], { align: "left", colour: block < blocks ? "ink" : "muted" });
    across.forEach((x, pair) => {
      if (block < blocks) subset.drawButton(pen, "cell", block * subset.pairs + pair, [x, y], radius);
      else pen.circle([x, y], radius, { fill: "faint" });
    });
  }
  pen.describe(`A table of customers, with a row for each two features. ${subset.told}`);
}

/** @type {(pen: Pen, subset: Subset) => void} */
function drawTilt(pen, subset) {
  const { data, focus, bits } = subset;
  const pair = focus % subset.pairs;
  const box = pen.heading(`Magnified: the tips of customer ${focus + 1}'s two arrows`);
  const [up, across] = [data.points[pair], direction(angleOf(data.points[pair]) - Math.PI / 2)];
  /** Half the gap between the two tips. @param {number} bit */
  const reach = (bit) => {
    const [first, second] = data.choices[bit][pair];
    return [across, up].map((axis) => dot(minus(first, second), axis) / 2);
  };
  const [now, other] = [reach(bits[focus]), reach(1 - bits[focus])];
  const centre = [box.x + box.width / 2, box.y + 0.45 * box.height];
  const wide = (0.36 * box.width) / Math.abs(now[0]);
  // True to scale where the tilt can be seen, and stretched upward where it cannot.
  const tall = Math.max(wide, 24 / Math.min(Math.abs(now[1]), Math.abs(other[1])));
  /** @param {number[]} tip */
  const ends = ([x, y]) => [1, -1].map((side) => [centre[0] + side * x * wide, centre[1] - side * y * tall]);
  pen.arrow(centre, [centre[0], box.y + 1.8 * pen.em], { colour: "ink", width: 1.5 });
  pen.text(`toward customer ${focus + 1}: a higher score`, [centre[0], box.y + pen.em]);
  pen.line(
    [box.x, box.x + box.width].map((x) => [x, centre[1]]),
    { colour: "faint" },
  );
  pen.line(ends(other), { colour: "muted", dash: [3, 3] });
  pen.dots(ends(other), 5, { fill: "paper", colour: "muted" });
  const [lowX, lowY] = ends(other)[Number(other[1] > 0)];
  pen.text("after a click", [lowX, lowY + 1.2 * pen.em], { colour: "muted", size: 0.93 });
  pen.line(ends(now), { colour: "ink", width: 2 });
  ends(now).forEach((at, side) => pen.chip(2 * pair + side, at, 1.05 * pen.em, "ink"));
  const [ahead, behind] = [2 * pair + Number(now[1] < 0), 2 * pair + Number(now[1] > 0)].map(letter);
  const stretch = tall > 1.05 * wide ? ` Heights are stretched ${short(+(tall / wide).toPrecision(2))} times.` : "";
  const [lead, gap] = [Math.abs(now[1]), Math.hypot(...now)].map((half) => short(2 * half));
  const text = `${ahead} beats ${behind} by ${lead}. The tips are ${gap} apart.${stretch}`;
  pen.paragraph(
    text,
    [box.x, centre[1] + Math.max(Math.abs(now[1]), Math.abs(other[1])) * tall + 2.6 * pen.em],
    box.width,
    { size: 0.93 },
  );
  pen.describe(`For customer ${focus + 1}, ${text}`);
}

/** @type {(pen: Pen, subset: Subset) => void} */
function drawRankings(pen, subset) {
  const { em } = pen;
  const { pairs, data } = subset;
  const box = pen.heading(`Each customer's ranking, best first${subset.features}`);
  const step = Math.min(5 * em, (box.height - 2 * em) / pairs);
  const [left, top] = [4.4 * em, box.y + 2 * em + (box.height - 2 * em - pairs * step) / 3];
  // A gap of half a place sets the first two apart.
  const pitch = Math.min(3.2 * em, (box.width - left) / (data.k + 0.5), step);
  const across = (/** @type {number} */ place) => left + (place + (place < 2 ? 0.5 : 1)) * pitch;
  const ranked = rankBlock(data, subset.bitsOf());
  const isSpoiled = ranked.some(({ strays }) => strays.includes(true));
  ["1st", "2nd"].forEach((text, place) => pen.text(text, [across(place), top - 0.6 * em], { bold: true }));
  if (data.k > 3) {
    const [text, colour] = isSpoiled ? ["ringed: moved as well", "wrong"] : ["these never move", "muted"];
    pen.text(text, [across((data.k + 1) / 2), top - 0.6 * em], { colour });
  }
  const told = ranked.map(({ order, strays }, pair) => {
    const [point, y] = [subset.point(pair), top + (pair + 0.5) * step];
    pen.text(String(point + 1), [1.1 * em, y], { align: "right", bold: true });
    subset.drawButton(pen, "row", point, [2.7 * em, y], Math.min(1.05 * em, 0.4 * step));
    const firstTwo = { x: left, y: y - pitch / 2, width: 2 * pitch, height: pitch };
    if (subset.bits[point]) pen.box(firstTwo, { fill: "accent", alpha: 0.25 });
    if (subset.bits[point] && step > pitch + em)
      pen.text("swapped", [left + pitch, y + pitch / 2 + 0.6 * em], { colour: "accent", size: 0.9 });
    order.forEach((label, place) => {
      const radius = (place < 2 ? 0.44 : 0.3) * pitch;
      pen.chip(label, [across(place), y], Math.max(radius, Math.min(0.6 * em, 0.46 * pitch)));
      if (strays[place]) pen.circle([across(place), y], 0.46 * pitch, { colour: "wrong", width: 2.4 });
    });
    return `customer ${point + 1}: ${order.map(letter).join("")}${strays.includes(true) ? " (lower places moved)" : ""}`;
  });
  pen.describe(`Rankings, best first. ${told.join("; ")}.`);
}

/**
 * The scores are worked from the numbers as printed, which have enough decimals to give the true order.
 * @type {(pen: Pen, subset: Subset) => void}
 */
function drawTable(pen, subset) {
  const { focus, data } = subset;
  /** @param {number[]} vector */
  const rounded = (vector) => vector.map((value) => +value.toFixed(data.digits));
  /** @param {number} value */
  const write = (value) => (+value.toFixed(data.digits) + 0).toFixed(data.digits).replace("-", "−");
  const [x, rows] = [rounded(data.points[focus % subset.pairs]), subset.rows.map(rounded)];
  const title = `Customer ${focus + 1} is (${x.map(write).join(", ")})${subset.features}`;
  const box = pen.heading(title);
  const pitch = Math.min(1.9 * pen.em, box.height / (rows.length + 1));
  const cell = Math.min(7 * pen.em, (box.width - 2 * pen.em) / 3);
  const size = Math.min(1, pitch / (1.15 * pen.em), cell / pen.measure(` ${write(-1)}`, 1, true));
  /** @type {(place: number, texts: string[], style: { colour?: string, bold?: boolean }) => void} */
  const line = (place, texts, style) =>
    texts.forEach((text, column) => {
      const at = [2 * pen.em + (column + 1) * cell, box.y + (place + 0.5) * pitch];
      pen.text(text, at, { align: "right", size, ...style });
    });
  line(0, ["arrow", "", "score"], { colour: "muted" });
  const told = orderAt(rows, x).map((label, place) => {
    const texts = [...rows[label], dot(rows[label], x)].map(write);
    pen.chip(label, [pen.em, box.y + (place + 1.5) * pitch], Math.min(0.8 * pen.em, 0.47 * pitch));
    line(place + 1, texts, { bold: place < 2 });
    return `${letter(label)} has the arrow (${texts[0]}, ${texts[1]}) and scores ${texts[2]}`;
  });
  pen.describe(`${title}. ${told.join("; ")}.`);
}

/** @type {Script<Data>} */
export default function shatter(board) {
  const subset = new Subset(board);
  const column = board.column({ grow: 1.3 });
  board.panel({ parent: column, least: 15 }, (pen) => drawCustomers(pen, subset));
  const grid = board.panel({ parent: column }, (pen) => drawGrid(pen, subset));
  board.panel({ grow: 1.1, basis: 280 }, (pen) => drawRankings(pen, subset));
  board.panel({ grow: 0.5, basis: 220 }, (pen) => drawTilt(pen, subset));
  board.panel({ grow: 0.5, basis: 250 }, (pen) => drawTable(pen, subset));
  return (data) => {
    Object.assign(subset, { bits: [...data.swapped], focus: data.focus });
    if (!board.shows(0)) return;
    grid.node.hidden = data.blocks < 2;
    Object.assign(grid.node.style, { flex: "none", minHeight: `calc(${32 * data.blocks}px + 3.5em)` });
  };
}
