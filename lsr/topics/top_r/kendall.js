// Lemma 2: each pair is wrong on two wedges, so the error is the mean of their shares.
import { plural } from "../../figures/web/format.js";
import { angleBetween, angleOf, signed } from "../../figures/web/plane.js";
import { letter } from "../../figures/web/theme.js";
import { nameOnRim } from "../cafe/labels.js";
import { pairsOf } from "../cafe/pairs.js";
import { drawBoundaries } from "../cafe/ranker.js";
import { Replay } from "../cones/replay.js";
import { boxUnder, discIn } from "./rankings.js";

/** @type {Script<Py.PairWedges>} */
export default function kendall(board) {
  board.panel({ grow: 1.2 }, (pen) => {
    const { truth, normals, k, second, note } = board.data;
    const box = boxUnder(pen, "Each pair's two lines", note);
    pen.layer("lines", [normals], (inner) => {
      const plane = discIn(inner, box);
      const angles = truth.map((normal, pair) => angleBetween(normal, normals[pair]));
      const worst = angles.indexOf(Math.max(...angles));
      // The fainter the more wedges overlap, so that one pair stands out from all the others.
      const alpha = Math.min(0.09, 0.2 / angles.reduce((sum, angle) => sum + angle, 0));
      plane.rim();
      normals.forEach((normal, pair) => plane.between(normal, truth[pair], { fill: "wrong", alpha }));
      plane.between(normals[worst], truth[worst], { fill: "wrong", alpha: 0.5 });
      drawBoundaries(plane, [truth[worst]], { colour: "truth", width: 2 });
      drawBoundaries(plane, [normals[worst]], { colour: "proper", width: 2, dash: [6, 3] });
      plane.nameAxes();
      const [from, to] = [truth[worst], normals[worst]].map((normal) => angleOf(normal) + Math.PI / 2);
      const pair = pairsOf(k)[worst].map(letter).join(" and ");
      nameOnRim(plane, [
        { angle: from, text: "true line", colour: "truth" },
        { angle: to, text: `${second} line`, colour: "proper" },
        { angle: Math.PI + from + signed(to - from) / 2, text: `${pair} in the wrong order`, colour: "wrong" },
      ]);
    });
    replay.drawInPlane(discIn(pen, box));
    const pairs = plural(truth.length, "pair");
    pen.describe(`The true and ${second} lines of ${pairs}. Between them, ${board.words.answer} of pairs are wrong.`);
  });
  const replay = new Replay(board);
  return () => replay.update();
}
