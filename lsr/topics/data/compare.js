// Each ranker's tau on held-out rows, and one ranker's error on each pair of labels.
import { drawGrid } from "../cafe/grid.js";
import { percent, plural } from "../../figures/web/format.js";
import { pairsOf } from "../cafe/pairs.js";

function drawErrors(pen, { labels, ranker, wrong, ordered }) {
  const title = `${ranker.name}: error by pair`;
  const pairs = pairsOf(labels.length);
  const errors = wrong.map((count, pair) => count / (ordered[pair] || 1));
  const worst = Math.max(...errors);
  const places = new Map(pairs.map((pair, index) => [String(pair), index]));
  const named = (pair) => pairs[pair].map((label) => labels[label]).join(" and ");
  const cell = (row, column) => {
    const pair = places.get(String([Math.min(row, column), Math.max(row, column)]));
    if (pair === undefined) return null;
    const explain = [named(pair), `wrong in ${wrong[pair]} of ${plural(ordered[pair], "held-out row")}`];
    const text = ordered[pair]
      ? `${(100 * errors[pair]).toFixed(labels.length > 7 ? 0 : 1)}${labels.length > 7 ? "" : "%"}`
      : "–";
    return { strength: errors[pair] / (worst || 1), colour: ranker.colour, text, explain };
  };
  const box = pen.heading(title, [
    { name: `darkest: ${percent(worst)} of rows wrong`, mark: "area", colour: ranker.colour },
  ]);
  drawGrid(pen, box, { rows: labels, columns: labels, cell, widest: 8, tallest: 6 });
  return pen.describe(`${title}. The hardest is ${named(errors.indexOf(worst))}, wrong in ${percent(worst)} of rows.`);
}

export default function dataCompare(board) {
  board.chart(0, { grow: 1.4, basis: 420 });
  board.panel({ basis: 300 }, (pen) => drawErrors(pen, board.data));
}
