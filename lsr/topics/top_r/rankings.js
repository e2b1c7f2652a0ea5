// What the pictures of two rankers share.
/** @import { Pen, Style } from "../../figures/web/pen.js" */
/** @import { Arc } from "../cafe/pairs.js" */
import { Plane } from "../../figures/web/plane.js";
import { rimMargin } from "../cafe/labels.js";
import { runsOf } from "../cafe/pairs.js";

// The outline keeps the thinnest sector in sight.
export const WRONG = { fill: "wrong", colour: "wrong", width: 0.5, alpha: 0.55 };

/** The box for a picture, under a note if there is one. @type {(pen: Pen, title: string, note: string) => Box} */
export function boxUnder(pen, title, note) {
  pen.title = title;
  return note ? pen.heading(note) : { x: 0, y: 0, width: pen.width, height: pen.height };
}

/** @type {(pen: Pen, box: Box) => Plane} */
export const discIn = (pen, box) => new Plane(pen, box, { margin: rimMargin(pen) });

/**
 * The runs of sectors in which `test` holds of the two rankings, widest first.
 * @type {(rankings: Py.SectorRankings, test: (truth: string, second: string) => boolean) => Arc[]}
 */
export function runsWhere({ start, width, orders }, test) {
  const arcs = start.map((from, at) => ({ start: from, width: width[at] }));
  const runs = runsOf(arcs, (_, at) => test(orders[0][at], orders[1][at]));
  return runs.filter(({ value }) => value).sort((a, b) => b.width - a.width);
}

/** @type {(plane: Plane, runs: Arc[], style: Style) => void} */
export function shade(plane, runs, style) {
  for (const { start, width } of runs) plane.sector(start, width, style);
  if (style === WRONG && runs.length) plane.markError(runs[0].start, runs[0].width);
}

/**
 * A name for `nameOnRim`, at the first of these runs.
 * @type {(runs: Arc[], text: string, colour: string) => { angle: number, text: string, colour: string }[]}
 */
export const nameFirst = (runs, text, colour) =>
  runs.slice(0, 1).map(({ start, width }) => ({ angle: start + width / 2, text, colour }));
