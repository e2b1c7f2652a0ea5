// The café under a broken assumption, beside its error curves: customers in the plane, or partial reports.
/** @import { Pen } from "../../figures/web/pen.js" */
import { percent } from "../../figures/web/format.js";
import { joinNumbers } from "../../figures/web/link.js";
import { Plane, TURN, direction } from "../../figures/web/plane.js";
import { labelsOf } from "../../figures/web/theme.js";
import { nameOnRim, rimMargin } from "../cafe/labels.js";
import { favouriteAt, range, runsOf } from "../cafe/pairs.js";

const DAB_GAP = 0.2;
const NAME_ROOM = 0.7; // of a name's width, to each side of the disc and its margin
const RIM_STEPS = 720;
const TINT = 0.22;

/** @typedef {Py.Borders["stripes"]} Stripes */

/** The favourite drink of each cell. @type {(stripes: Stripes) => number[][]} */
const cellsOf = (stripes) => stripes.map((row) => row.flatMap(([label, length]) => Array(length).fill(label)));

/**
 * The pixel of the corner that is `across` and `down` cells from the top left of the disc's square.
 * @type {(plane: Plane, count: number, across: number, down: number) => [number, number]}
 */
const corner = ({ centre: [x, y], radius }, count, across, down) => [
  x + radius * ((2 * across) / count - 1),
  y + radius * ((2 * down) / count - 1),
];

/** @type {(plane: Plane, stripes: Stripes) => void} */
function drawRegions(plane, stripes) {
  for (const label of new Set(stripes.flat().map(([each]) => each))) {
    const trace = (/** @type {CanvasRenderingContext2D} */ context) =>
      stripes.forEach((row, down) => {
        let across = 0;
        for (const [each, length] of row) {
          const side = (2 * plane.radius) / stripes.length;
          if (each === label) context.rect(...corner(plane, stripes.length, across, down), length * side, side);
          across += length;
        }
      });
    plane.pen.path(trace, { fill: label, alpha: TINT });
  }
}

/** @type {(plane: Plane, borders: Py.Borders) => void} */
function drawBorders(plane, { stripes, colour }) {
  const cells = cellsOf(stripes);
  /** @type {(label: number, other?: number) => boolean} */
  const differs = (label, other) => other !== undefined && other !== label;
  const edges = cells.flatMap((row, down) =>
    row.flatMap((label, across) =>
      differs(label, row[across + 1]) || differs(label, cells[down + 1]?.[across])
        ? [corner(plane, cells.length, across + 1, down + 1)]
        : [],
    ),
  );
  plane.pen.dots(edges, 1.7, { fill: colour });
}

/** Tint the tastes by their true favourite. Returns each drink's name, at its widest stretch of the rim.
 * @type {(plane: Plane, data: Py.BenchPicture) => Parameters<typeof nameOnRim>[1]} */
function drawFavourites(plane, { rows, regions }) {
  const cells = regions && cellsOf(regions);
  const favourite = (/** @type {number} */ angle) => {
    if (!cells) return favouriteAt(rows, direction(angle));
    const [across, down] = direction(-angle, 0.98).map((value) => Math.floor(((value + 1) * cells.length) / 2));
    return cells[down][across];
  };
  const width = TURN / RIM_STEPS;
  const steps = range(RIM_STEPS).map((step) => ({ start: step * width, width }));
  const runs = runsOf(steps, ({ start }) => favourite(start + width / 2)).sort((a, b) => b.width - a.width);
  if (regions) plane.clip(() => drawRegions(plane, regions));
  else for (const run of runs) plane.sector(run.start, run.width, { fill: run.value, alpha: TINT });
  return runs
    .filter((run, at) => runs.findIndex(({ value }) => value === run.value) === at)
    .map((run) => ({ angle: run.start + run.width / 2, text: plane.pen.theme.name(run.value), colour: "muted" }));
}

/** @type {(plane: Plane, data: Py.BenchPicture) => void} */
function drawCafe(plane, data) {
  const { about, region, rate, learned, points, clean, noisy } = data;
  const { pen } = plane;
  const names = drawFavourites(plane, data);
  /** @type {(marked: boolean) => number[][]} */
  const customers = (marked) =>
    points
      .filter((_, at) => (about === "flips" && noisy[at][0] !== clean[at][0]) === marked)
      .map((point) => plane.within(point));
  if (about !== "bend") pen.dots(customers(false), 2, { fill: "ink", alpha: about === "flips" ? 0.3 : 0.6 });
  pen.dots(customers(true), 3, { colour: "noise", width: 1.8 }, "cross");
  if (learned) plane.clip(() => drawBorders(plane, learned));
  plane.rim();
  plane.nameAxes();
  if (region)
    for (const side of [0, Math.PI]) {
      plane.sector(region[0] + side, region[1] - region[0], { colour: "noise", width: 2, dash: [7, 3] });
      const at = plane.polar((region[0] + region[1]) / 2 + side, 0.76);
      pen.text(`${percent(rate).replace(/\.0+%/, "%")} reversed`, at, { colour: "noise", bold: true, halo: true });
    }
  nameOnRim(plane, names);
}

/** @param {Py.BenchPicture} data */
function titleOf({ about, learned }) {
  if (about === "bend") return learned ? "True favourites, and the learned borders" : "True favourites";
  return about === "flips" ? "Customers; × named the wrong favourite" : "Customers, over their true favourites";
}

/** @type {(pen: Pen, data: Py.BenchPicture) => void} */
function drawRankings(pen, { clean, noisy, revealed, about }) {
  const { em } = pen;
  const k = clean[0].length;
  const box = pen.heading("The first customers, favourite on the left");
  const pitch = Math.min(2 * em, (box.width - 2.4 * em) / (k + (about === "top" ? k : Math.max(revealed, k / 2))));
  const seenAt = k * pitch + 2.2 * em;
  const head = { align: "left", size: 0.93, colour: "muted" };
  pen.text("true ranking", [2, box.y + 0.7 * em], head);
  pen.text("report, with noise", [seenAt + 2, box.y + 0.7 * em], head);
  const rowHeight = pitch + 0.45 * em;
  const shown = clean.slice(0, Math.floor((box.height - 1.5 * em) / rowHeight));
  shown.forEach((truth, row) => {
    const y = box.y + 1.6 * em + row * rowHeight + pitch / 2;
    labelsOf(truth).forEach((label, place) => pen.chip(label, [(place + 0.5) * pitch, y], 0.42 * pitch));
    pen.arrow([k * pitch + 0.4 * em, y], [seenAt - 0.4 * em, y], { colour: "muted", head: 6 });
    labelsOf(noisy[row]).forEach((label, place) => {
      const at = [seenAt + (place + 0.5) * pitch, y];
      if (place < revealed) pen.chip(label, at, 0.42 * pitch);
      else if (about === "top") pen.circle(at, 0.38 * pitch, { colour: "muted", dash: [2, 3] });
    });
  });
  const told = shown.map((truth, row) => `${truth} became ${noisy[row].slice(0, revealed)}`);
  pen.describe(`True and reported rankings: ${told.join("; ")}.`);
}

/** @type {Script<Py.BenchPicture>} */
export default function bench(board) {
  /** @type {number[][]} */
  let stroke = [];

  /** @type {(plane: Plane, dabs: number[]) => void} */
  function offerBrush(plane, dabs) {
    const { most_dabs: most, brush_reach: reach } = board.data;
    const move = (/** @type {number[]} */ at) => {
      const point = plane.from(at);
      const near = (/** @type {number[]} */ [x, y]) => Math.hypot(x - point[0], y - point[1]) < DAB_GAP;
      if (Math.hypot(...point) < reach && !stroke.some(near)) stroke.push(point);
    };
    // Past the limit the oldest dabs go, so that the brush never seems broken.
    const release = () =>
      stroke.length && board.set({ dabs: joinNumbers([...dabs, ...stroke.flat()].slice(-2 * most), 2) });
    plane.pen.onDrag({ move, release });
    plane.pen.onClick((at) => {
      move(at);
      release();
    });
    const pixels = stroke.map((point) => plane.at(point));
    plane.pen.dots(pixels, DAB_GAP * plane.unit, { fill: "accent", alpha: 0.3 });
  }

  board.panel({ grow: 1, basis: 380 }, (pen) => {
    const { data } = board;
    if (data.about === "top" || data.about === "pairs") return drawRankings(pen, data);
    const room = pen.heading(data.dabs && pen.hint("Drag") ? "Drag to paint where the customers are" : titleOf(data));
    const aside = pen.measure(pen.theme.name(0), 1, true) * NAME_ROOM;
    const box = { ...room, x: room.x + aside, width: room.width - 2 * aside };
    const place = { reach: data.reach, margin: rimMargin(pen) };
    pen.layer("cafe", [data], (inner) => drawCafe(new Plane(inner, box, place), data));
    const plane = new Plane(pen, box, place);
    const wrong = data.noisy.filter((report, at) => report[0] !== data.clean[at][0]).length;
    const span = (/** @type {number} */ axis) =>
      [Math.min, Math.max].map((end) => end(...data.points.map((point) => point[axis])).toFixed(1)).join(" to ");
    pen.describe(
      `${titleOf(data)}. The borders between favourites are ${data.regions ? "curved" : "straight"}. ` +
        `Of ${data.points.length} customers, ${wrong} named the wrong favourite. ` +
        `Their tastes run from ${span(0)} across, and from ${span(1)} upward.`,
    );
    if (data.dabs && board.live) return offerBrush(plane, data.dabs);
    if (data.about === "bend") return undefined;
    const explain = (/** @type {number} */ at) => [
      { text: "True", order: labelsOf(data.clean[at]) },
      { text: "Reported", order: labelsOf(data.noisy[at]) },
    ];
    return pen.spots(
      data.points.map((point) => plane.within(point)),
      explain,
      8,
    );
  });
  board.chart(0, { grow: 2, basis: 400 });

  let painted = "";
  return ({ dabs }) => {
    if (String(dabs) !== painted) stroke = [];
    painted = String(dabs);
  };
}
