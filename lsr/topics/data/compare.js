// Each ranker's tau on held-out rows, and one ranker's error on each pair of labels.
/** @import { Pen } from "../../figures/web/pen.js" */
import { drawGrid } from "../cafe/grid.js";
import { percent, plural } from "../../figures/web/format.js";
import { pairsOf } from "../cafe/pairs.js";

/** @type {(pen: Pen, data: Py.PairErrorsPicture) => void} */
function drawErrors(pen, { labels, ranker, wrong, ordered }) {
  const title = `${ranker}: error by pair`;
  const pairs = pairsOf(labels.length);
  const errors = wrong.map((count, pair) => count / (ordered[pair] || 1));
  const worst = Math.max(...errors);
  const places = new Map(pairs.map((pair, index) => [String(pair), index]));
  const named = (/** @type {number} */ pair) => pairs[pair].map((label) => labels[label]).join(" and ");
  /** @type {(row: number, column: number) => import("../cafe/grid.js").Cell | null} */
  const cell = (row, column) => {
    const pair = places.get(String([Math.min(row, column), Math.max(row, column)]));
    if (pair === undefined) return null;
    const explain = [named(pair), `wrong in ${wrong[pair]} of ${plural(ordered[pair], "held-out row")}`];
    const text = ordered[pair]
      ? `${(100 * errors[pair]).toFixed(labels.length > 7 ? 0 : 1)}${labels.length > 7 ? "" : "%"}`
      : "–";
    return { strength: errors[pair] / (worst || 1), colour: "wrong", text, explain };
  };
  const box = pen.heading(title);
  drawGrid(pen, box, { rows: labels, columns: labels, cell, widest: 8, tallest: 6 });
  return pen.describe(`${title}. The hardest is ${named(errors.indexOf(worst))}, wrong in ${percent(worst)} of rows.`);
}

/** @type {Script<Py.PairErrorsPicture>} */
export default function dataCompare(board) {
  board.chart(0, { grow: 1.4, basis: 420 });
  board.panel({ basis: 300 }, (pen) => drawErrors(pen, board.data));
}
