// Lemma 2: each pair is wrong on two wedges, so the error is the mean of their shares.
import { plural } from "../../figures/web/format.js";
import { angleBetween, angleOf } from "../../figures/web/plane.js";
import { nameOnRim } from "../cafe/labels.js";
import { drawAgainstTruth } from "../cafe/ranker.js";
import { Replay } from "../cones/replay.js";
import { boxUnder, discIn } from "./rankings.js";

/** @type {Script<Py.PairWedges>} */
export default function kendall(board) {
  board.panel({ grow: 1.2 }, (pen) => {
    const { truth, normals, second, note } = board.data;
    const box = boxUnder(pen, "Each pair's two lines", note);
    pen.layer("lines", [normals], (inner) => {
      const plane = discIn(inner, box);
      drawAgainstTruth(plane, normals, truth, "proper");
      plane.nameAxes();
      const angles = truth.map((normal, pair) => angleBetween(normal, normals[pair]));
      const worst = angles.indexOf(Math.max(...angles));
      nameOnRim(plane, [
        { angle: angleOf(truth[worst]) + Math.PI / 2, text: "a true line", colour: "truth" },
        { angle: angleOf(normals[worst]) + Math.PI / 2, text: `its ${second} line`, colour: "proper" },
      ]);
    });
    replay.drawInPlane(discIn(pen, box));
    const pairs = plural(truth.length, "pair");
    pen.describe(`The true and ${second} lines of ${pairs}. Between them, ${board.words.answer} of pairs are wrong.`);
  });
  const replay = new Replay(board);
  return () => replay.update();
}
