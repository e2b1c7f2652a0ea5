// Every pair's learned line against its true one, beside the same for logistic regression.
import { Plane } from "../../figures/web/plane.js";
import { drawAgainstTruth } from "../cafe/ranker.js";
import { drawPairErrors } from "./pair-grid.js";

const LEARNERS = /** @type {const} */ ([
  ["learned", "improper", "learner"],
  ["logistic", "logistic", "logistic"],
]);

/** @type {Script<Py.AllPairsPicture>} */
export default function allPairs(board) {
  const watch = (/** @type {string} */ pair) => board.set({ pair, view: null });
  board.panel({ grow: 0.5, basis: 240 }, (pen) => drawPairErrors(pen, board.data, watch));
  for (const [field, colour, number] of LEARNERS) {
    board.panel({}, (pen) => {
      const { truth, flat, [field]: normals } = board.data;
      const error = board.tiles.find(({ name }) => name === number)?.text;
      const who = field === "learned" ? board.data.learner : "Logistic regression";
      const title = error ? `${who}: ${error} wrong` : who;
      const plane = new Plane(pen, pen.heading(flat ? title : `${title} (a slice through all tastes)`));
      if (normals) drawAgainstTruth(plane, normals, truth, colour);
      else pen.text("Fitting…", plane.centre, { colour: "muted" });
      plane.nameAxes();
      pen.describe(`${title}. Each pair's line is beside the true one, with the gap between them shaded.`);
    });
  }
}
