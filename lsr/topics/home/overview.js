// The whole story in one plane: the truth with its reports, the learned lines, and the learned arrows.
/** @import { Pen } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
import {
  dragHint,
  drawDrinks,
  drawFavourites,
  drawLearnedDrinks,
  listed,
  tastePlane,
  tipBefore,
} from "../cafe/cafe.js";
import { drawAgainstTruth, drawCycles } from "../cafe/ranker.js";
import { percent, plural } from "../../figures/web/format.js";
import { joinRows } from "../../figures/web/link.js";
import { cyclicRuns, pairNormals } from "../cafe/pairs.js";
import { labelsOf, letter } from "../../figures/web/theme.js";

/**
 * Each customer, in the colour of the drink that they reported first.
 * @type {(plane: Plane, pen: Pen, data: Py.OverviewPicture) => void}
 */
function drawSample(plane, pen, { rows, points, noisy }) {
  const crowded = points.length > 400;
  const radius = crowded ? 1.8 : points.length > 100 ? 3 : 4.5;
  for (const label of rows.keys()) {
    const theirs = points.filter((_, at) => noisy[at][0] === letter(label)).map((point) => plane.within(point));
    pen.dots(theirs, radius, crowded ? { fill: label } : { fill: label, colour: "ink", width: 0.8 });
  }
}

/** @type {Script<Py.OverviewPicture>} */
export default function overview(board) {
  let { rows } = board.data;
  let touched = false;

  board.panel({}, (pen) => {
    const { points, noisy, clean, preset, n } = board.data;
    const reports = n > points.length ? `the first ${plural(points.length, "report")}` : plural(n, "report");
    const title = points.length ? `The true arrows, and ${reports}` : "The true arrows";
    const plane = tastePlane(pen, { title });
    const favourites = drawFavourites(plane, rows);
    pen.layer("sample", [board.data], (inner) => drawSample(plane, inner, board.data));
    const chips = drawDrinks(plane, rows);
    const release = () => board.set({ w: (preset === "random" ? "" : `${preset}_`) + joinRows(rows) });
    chips.forEach((chip, label) => {
      const move = (/** @type {number[]} */ pixel) => {
        [rows, touched] = [rows.with(label, tipBefore(plane, pixel)), true];
      };
      pen.handle(`row-${label}`, chip, { label: pen.theme.name(label), move, release });
    });
    if (!touched && pen.live) dragHint(pen, chips[0], "drag me", [0, rows[0][1] > 0 ? 2.3 : -2.3]);
    const explain = (/** @type {number} */ at) => [
      { text: "True", order: labelsOf(clean[at]) },
      { text: "Report", order: labelsOf(noisy[at]) },
    ];
    const pixels = points.map((point) => plane.within(point));
    if (pixels.length && rows === board.data.rows) pen.spots(pixels, explain);
    pen.describe(`${title}. Going round, the favourite is ${listed(pen.theme, favourites)}.`);
  });

  board.panel({}, (pen) =>
    pen.layer("lines", [board.data], (inner) => {
      const { normals, rows: truth } = board.data;
      const cycles = cyclicRuns(truth.length, normals);
      const plane = tastePlane(inner, { title: "The learned lines; the true ones are dashed", zoomable: true });
      drawAgainstTruth(plane, normals, pairNormals(truth), "improper");
      drawCycles(plane, cycles);
      inner.describe(
        `${plural(normals.length, "learned line")}, with an error of ${percent(board.numbers.halfspaces)}. Their verdicts form a cycle in ${plural(cycles.length, "sector")}.`,
      );
    }),
  );

  board.panel({}, (pen) => {
    const { learned, rows: truth } = board.data;
    const plane = tastePlane(pen, { title: "The arrows learned from the reports" });
    if (learned) drawLearnedDrinks(plane, learned, truth);
    else pen.text("not computed", plane.centre, { halo: true });
    pen.describe(
      learned
        ? `The learned arrows, and the tips of the true ones. The error is ${percent(board.numbers.proper)}.`
        : "The arrows were not computed.",
    );
  });

  return (data) => ({ rows } = data);
}
