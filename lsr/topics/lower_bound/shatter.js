// Theorem 9: choose a subset of the points, and see the matrix that swaps the top two on exactly those.
import { angleOf, direction, dot, minus, Plane } from "../../figures/web/plane.js";
import { short } from "../../figures/web/format.js";
import { orderAt, range } from "../cafe/pairs.js";
import { letter } from "../../figures/web/theme.js";

const LEGEND = [
  { name: "point, kept", mark: "ring", colour: "ink" },
  { name: "swapped", mark: "dots", colour: "improper" },
  { name: "its two rows' direction", colour: "muted" },
];

/** The two columns of W for one block's bits. An odd last row is zero. */
const rowsFor = ({ choices, k }, bits) =>
  range(k).map((label) => (label < 2 * bits.length ? choices[bits[label >> 1]][label >> 1][label % 2] : [0, 0]));

/** For each point of one block: its `order`, and which places are `strays`, as `Shattering` has them in Python. */
export function rankBlock(data, bits) {
  const [rows, unswapped] = [bits, bits.map(() => 0)].map((each) => rowsFor(data, each));
  return data.plane.map((point, pair) => {
    const [order, base] = [rows, unswapped].map((each) => orderAt(each, point));
    const wanted = bits[pair] ? [base[1], base[0], ...base.slice(2)] : base;
    return { order, strays: order.map((label, place) => label !== wanted[place]) };
  });
}

/** The visitor's subset, and the point that is shown in detail. */
class Subset {
  constructor(board) {
    this.board = board;
  }

  update(data) {
    Object.assign(this, { data, bits: [...data.swapped], focus: data.focus, pairs: data.plane.length });
  }

  get block() {
    return Math.floor(this.focus / this.pairs);
  }

  /** The number of a point of the block in focus. */
  point(pair) {
    return this.block * this.pairs + pair;
  }

  bitsOf(block = this.block) {
    return this.bits.slice(block * this.pairs, (block + 1) * this.pairs);
  }

  get rows() {
    return rowsFor(this.data, this.bitsOf());
  }

  get coordinates() {
    return this.data.blocks > 1 ? `, in coordinates ${2 * this.block + 1} and ${2 * this.block + 2}` : "";
  }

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

  drawButton(pen, id, point, at, radius) {
    const chosen = this.bits[point];
    if (point === this.focus) pen.circle(at, radius + 3.5, { colour: "improper", width: 1.5, dash: [3, 2] });
    pen.circle(at, radius, { fill: chosen ? "improper" : "paper", colour: "ink", width: 1.4 });
    pen.text(String(point + 1), at, { colour: chosen ? "paper" : "ink", bold: true, size: radius / pen.em });
    const label = `Point ${point + 1}, ${chosen ? "swapped" : "kept"}: press to change`;
    pen.handle(`${id}-${point + 1}`, at, { label, click: () => this.toggle(point), alone: true });
  }
}

function drawPoints(pen, subset) {
  const { rows, bits, data } = subset;
  const box = pen.heading(`The points${subset.coordinates}${pen.hint(" (click them)", { alone: true })}`, LEGEND);
  // The staggered points need only the upper half of the circle.
  const whole = data.placement === "even";
  const half = Math.min(box.height - 40, box.width / 2 - 16);
  const upper = {
    x: box.x,
    y: box.y + Math.min((box.height - half) / 2 - 16, 2 * pen.em),
    width: box.width,
    height: 2 * half + 32,
  };
  const plane = new Plane(pen, whole ? box : upper, { margin: 16 });
  plane.sector(0, (whole ? 2 : 1) * Math.PI, { colour: "faint" }, 1, 1);
  const radius = Math.min(0.95 * pen.em, (0.65 * plane.radius) / subset.pairs);
  data.plane.forEach((point, pair) => {
    const bearing = angleOf(rows[2 * pair]);
    plane.ray(angleOf(point), { colour: "muted", dash: [2, 3] });
    plane.ray(bearing, { colour: "muted" }, 0, 0.8);
    for (const side of [0, 1])
      pen.chip(2 * pair + side, plane.polar(bearing, 0.78 - (2 * side * radius) / plane.radius), radius);
    subset.drawButton(pen, "point", subset.point(pair), plane.at(point), 0.9 * pen.em);
  });
  if (rows.length % 2) pen.chip(rows.length - 1, plane.centre, radius);
  const chosen = bits.flatMap((bit, point) => (bit ? [point + 1] : []));
  pen.describe(`Points, each with two rows beside it. Swapped: ${chosen.join(", ") || "none"} of ${bits.length}.`);
}

function drawGrid(pen, subset) {
  const box = pen.heading(`All ${subset.bits.length} points, by coordinates`);
  const pitch = Math.min(36, (box.width - 4 * pen.em) / subset.pairs);
  for (const block of range(subset.data.blocks)) {
    const y = box.y + 32 * block + 16;
    pen.text(`${2 * block + 1}, ${2 * block + 2}`, [0, y], { align: "left", colour: "muted" });
    for (const pair of range(subset.pairs))
      subset.drawButton(pen, "cell", block * subset.pairs + pair, [4 * pen.em + (pair + 0.5) * pitch, y], 0.8 * pen.em);
  }
}

function drawTilt(pen, subset) {
  const { data, focus, bits } = subset;
  const pair = focus % subset.pairs;
  const legend = [
    { name: "now", colour: "ink" },
    { name: "with the other bit", colour: "muted", dash: [3, 3] },
  ];
  const box = pen.heading(`Magnified: the two rows at point ${focus + 1}`, legend);
  const [up, across] = [data.plane[pair], direction(angleOf(data.plane[pair]) - Math.PI / 2)];
  const reach = (bit) => [across, up].map((axis) => dot(minus(...data.choices[bit][pair]), axis) / 2);
  const [now, other] = [reach(bits[focus]), reach(1 - bits[focus])];
  const centre = [box.x + box.width / 2, box.y + Math.min(0.42 * box.height, 9 * pen.em)];
  const wide = (0.36 * box.width) / Math.abs(now[0]);
  // True to scale where the tilt can be seen, and stretched upward where it cannot.
  const tall = Math.max(wide, 24 / Math.min(Math.abs(now[1]), Math.abs(other[1])));
  const ends = ([x, y]) => [1, -1].map((side) => [centre[0] + side * x * wide, centre[1] - side * y * tall]);
  pen.arrow(centre, [centre[0], box.y + 1.8 * pen.em], { colour: "improper", width: 2 });
  pen.text(`toward point ${focus + 1}: higher score`, [centre[0], box.y + pen.em], { colour: "improper", size: 0.93 });
  pen.line(
    [box.x, box.x + box.width].map((x) => [x, centre[1]]),
    { colour: "faint" },
  );
  pen.line(ends(other), { colour: "muted", dash: [3, 3] });
  pen.dots(ends(other), 5, { fill: "paper", colour: "muted" });
  pen.line(ends(now), { colour: "ink", width: 2 });
  ends(now).forEach((at, side) => pen.chip(2 * pair + side, at, 1.05 * pen.em, "ink"));
  const [ahead, behind] = [2 * pair + Number(now[1] < 0), 2 * pair + Number(now[1] > 0)].map(letter);
  const stretch = tall > 1.05 * wide ? ` Heights are stretched ${short(+(tall / wide).toPrecision(2))} times.` : "";
  const [lead, gap] = [Math.abs(now[1]), Math.hypot(...now)].map((half) => short(2 * half));
  const text = `${ahead} beats ${behind} by ${lead}. The rows are ${gap} apart.${stretch}`;
  pen.paragraph(
    text,
    [box.x, centre[1] + Math.max(Math.abs(now[1]), Math.abs(other[1])) * tall + 1.8 * pen.em],
    box.width,
    { size: 0.93 },
  );
  pen.describe(`At point ${focus + 1}, ${text}`);
}

function drawRankings(pen, subset) {
  const legend = [
    { name: "swapped, as asked", mark: "area", colour: "improper" },
    { name: "moved, but must not", mark: "ring", colour: "wrong" },
  ];
  const box = pen.heading("How this one matrix ranks, best first", legend);
  const pitch = Math.min(3.2 * pen.em, (box.width - 2.6 * pen.em) / subset.data.k, box.height / subset.pairs);
  const step = Math.min(1.6 * pitch, box.height / subset.pairs);
  const told = rankBlock(subset.data, subset.bitsOf()).map(({ order, strays }, pair) => {
    const [point, left, y] = [subset.point(pair), 2.4 * pen.em, box.y + (pair + 0.5) * step];
    pen.text(String(point + 1), [1.7 * pen.em, y], { align: "right", bold: true, colour: "muted" });
    const topTwo = { x: left - 2, y: y - pitch / 2 - 1, width: 2 * pitch + 3, height: pitch + 2 };
    if (subset.bits[point]) pen.box(topTwo, { fill: "improper", alpha: 0.55 });
    order.forEach((label, place) => {
      const at = [left + (place + 0.5) * pitch, y];
      pen.chip(label, at, 0.42 * pitch);
      if (strays[place]) pen.circle(at, 0.46 * pitch, { colour: "wrong", width: 2.4 });
    });
    return `point ${point + 1}: ${order.map(letter).join("")}${strays.includes(true) ? " (lower places moved)" : ""}`;
  });
  pen.describe(`Rankings, best first. ${told.join("; ")}.`);
}

/** The scores are worked from the numbers as printed, which have enough decimals to give the true order. */
function drawTable(pen, subset) {
  const { focus, data } = subset;
  const rounded = (vector) => vector.map((value) => +value.toFixed(data.digits));
  const write = (value) => (+value.toFixed(data.digits) + 0).toFixed(data.digits).replace("-", "−");
  const [x, rows] = [rounded(data.plane[focus % subset.pairs]), subset.rows.map(rounded)];
  const title = `Check it: point ${focus + 1} is (${x.map(write).join(", ")})${subset.coordinates}`;
  const box = pen.heading(title);
  const pitch = Math.min(1.9 * pen.em, box.height / (rows.length + 1));
  const cell = Math.min(7 * pen.em, (box.width - 2 * pen.em) / 3);
  const size = Math.min(1, pitch / (1.15 * pen.em), cell / pen.measure(` ${write(-1)}`, 1, true));
  const line = (place, texts, style) =>
    texts.forEach((text, column) => {
      const at = [2 * pen.em + (column + 1) * cell, box.y + (place + 0.5) * pitch];
      pen.text(text, at, { align: "right", size, ...style });
    });
  line(0, ["row of W", "", "score"], { colour: "muted" });
  const told = orderAt(rows, x).map((label, place) => {
    const texts = [...rows[label], dot(rows[label], x)].map(write);
    pen.chip(label, [pen.em, box.y + (place + 1.5) * pitch], Math.min(0.8 * pen.em, 0.47 * pitch));
    line(place + 1, texts, { bold: place < 2 });
    return `${letter(label)} has the row (${texts[0]}, ${texts[1]}) and scores ${texts[2]}`;
  });
  pen.describe(`${title}. ${told.join("; ")}.`);
}

export default function shatter(board) {
  const subset = new Subset(board);
  const column = board.column({ grow: 1.3 });
  board.panel({ parent: column, least: 15 }, (pen) => drawPoints(pen, subset));
  const grid = board.panel({ parent: column }, (pen) => drawGrid(pen, subset));
  board.panel({ grow: 1.1, basis: 280 }, (pen) => drawRankings(pen, subset));
  board.panel({ grow: 0.5, basis: 220 }, (pen) => drawTilt(pen, subset));
  board.panel({ grow: 0.5, basis: 250 }, (pen) => drawTable(pen, subset));
  return (data) => {
    subset.update(data);
    grid.node.hidden = data.blocks < 2;
    Object.assign(grid.node.style, { flex: "none", minHeight: `calc(${32 * data.blocks}px + 2em)` });
  };
}
