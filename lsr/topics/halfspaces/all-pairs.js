// Every pair's learned line against its true one, beside the same for logistic regression.
import { drawPairErrors } from "./pair-grid.js";
import { Plane } from "../../figures/web/plane.js";
import { drawAgainstTruth } from "../cafe/ranker.js";

export default function allPairs(board) {
  const watch = (pair) => board.set({ pair, view: null });
  board
    .panel({ grow: 0.5, basis: 240 }, (pen) => drawPairErrors(pen, board.data, watch))
    .node.classList.add("second-on-phones");
  for (const [field, colour] of [
    ["learned", "improper"],
    ["logistic", "logistic"],
  ]) {
    board.panel({}, (pen) => {
      const { truth, slice, [field]: normals } = board.data;
      const title = field === "learned" ? board.data.learner : "Logistic regression";
      const box = pen.heading(title + slice, [
        { name: "learned", colour },
        { name: "true", colour: "muted", dash: [3, 3] },
      ]);
      if (normals) drawAgainstTruth(new Plane(pen, box), normals, truth, colour);
      else pen.text("Fitting…", [box.width / 2, box.y + box.height / 2], { colour: "muted" });
      pen.describe(`${title}: each pair's boundary against the true one, with the wedge between them shaded.`);
    });
  }
}
