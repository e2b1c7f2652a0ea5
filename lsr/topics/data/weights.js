// What each feature does to each label's score, or to each pair's verdict.
/** @import { Cell } from "../cafe/grid.js" */
/** @import { Pen } from "../../figures/web/pen.js" */
import { drawGrid } from "../cafe/grid.js";
import { short } from "../../figures/web/format.js";

/** @param {number} value */
const signed = (value) => (Math.abs(value) < 0.005 ? "0" : `${value > 0 ? "+" : "−"}${Math.abs(value).toFixed(2)}`);

/** @type {(pen: Pen, data: Py.WeightsPicture) => void} */
function drawWeights(pen, { ranker, pairwise, rows, features, weights, raw }) {
  const [up, down] = pairwise
    ? ["favours the pair's first label", "favours its second"]
    : ["raises the label", "lowers it"];
  const title = `${ranker}: weights per standard deviation of each feature, ${pairwise ? "each pair's" : "the"} largest scaled to 1`;
  const legend = [
    { name: `+ ${up}`, mark: "area", colour: "improper" },
    { name: `− ${down}`, mark: "area", colour: "muted" },
  ];
  /** @type {(feature: number, row: number) => Cell} */
  const cell = (feature, row) => {
    const weight = weights[row][feature];
    const explain = [
      rows[row],
      `${features[feature]}: ${signed(weight)}`,
      `in the file's units: ${short(raw[row][feature])}`,
    ];
    return { strength: Math.abs(weight), colour: weight > 0 ? "improper" : "muted", text: signed(weight), explain };
  };
  // The longer names go down the side, where they can be read.
  /** @type {typeof cell} */
  const turned = (row, feature) => cell(feature, row);
  const layout = pairwise ? { rows, columns: features, cell: turned } : { rows: features, columns: rows, cell };
  drawGrid(pen, pen.heading(title, legend), { ...layout, widest: 20, tallest: 4.5 });
  const strongest = weights.map((list, row) => {
    const feature = list.map(Math.abs).indexOf(Math.max(...list.map(Math.abs)));
    return `${rows[row]}: ${features[feature]}, ${signed(list[feature])}`;
  });
  return pen.describe(`${title}. The strongest for each. ${strongest.join(". ")}.`);
}

/** @type {Script<Py.WeightsPicture>} */
export default function dataWeights(board) {
  board.panel({}, (pen) => drawWeights(pen, board.data));
}
