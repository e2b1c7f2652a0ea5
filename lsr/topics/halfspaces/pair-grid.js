/** @import { Pen } from "../../figures/web/pen.js" */
import { percent } from "../../figures/web/format.js";
import { pairName, pairsOf, range } from "../cafe/pairs.js";
import { drawGrid } from "../cafe/grid.js";

/**
 * The k×k grid of pairs, shaded by error. `pick(name)` is called with a pair's letters.
 * @type {(pen: Pen, data: { k: number, errors: number[], pair?: number }, pick: (name: string) => void) => void}
 */
export function drawPairErrors(pen, { k, errors, pair }, pick) {
  const pairs = pairsOf(k);
  const worst = Math.max(...errors);
  const box = pen.heading(`Error of each pair, in %${pen.hint(" (click one)")}`);
  /** @type {(row: number, column: number) => number} */
  const index = (row, column) =>
    pairs.findIndex(([i, j]) => i === Math.min(row, column) && j === Math.max(row, column));
  /** @type {(row: number, column: number) => import("../cafe/grid.js").Cell | null} */
  const cell = (row, column) => {
    const at = index(row, column);
    if (at < 0) return null;
    const explain = [`${pairName(pairs[at])}: ${percent(errors[at])} wrong`];
    const text = (100 * errors[at]).toFixed(worst < 0.01 ? 2 : 1);
    return {
      strength: errors[at] / (worst || 1),
      colour: "wrong",
      text,
      explain,
      chosen: at === pair && row < column,
    };
  };
  const square = { ...box, height: Math.min(box.height, box.width), width: Math.min(box.height, box.width) };
  drawGrid(pen, square, {
    rows: range(k),
    columns: range(k),
    cell,
    pick: (row, column) => pick(pairName(pairs[index(row, column)])),
  });
  pen.describe(`Error of each pair. The worst is ${pairName(pairs[errors.indexOf(worst)])}, with ${percent(worst)}.`);
}
