// Lemma 2: each pair is wrong on two wedges, so Kendall distance is the mean of their masses.
import { Plane } from "../../figures/web/plane.js";
import { drawAgainstTruth } from "../cafe/ranker.js";
import { POINTS_LEGEND, Replay } from "../cones/stream.js";
import { plural } from "../../figures/web/format.js";

const LEGEND = [
  { name: "W*", colour: "muted", dash: [3, 3] },
  { name: "W", colour: "improper" },
  { name: "they differ", mark: "area", colour: "improper" },
];

export default function kendall(board) {
  board.panel({ grow: 1.2 }, (pen) => {
    const { normals, slice } = board.data;
    const box = pen.heading(`Each pair's two boundaries${slice}`, slice ? LEGEND : [...LEGEND, ...POINTS_LEGEND]);
    pen.layer("boundaries", [normals], (inner) => {
      const plane = new Plane(inner, box);
      drawAgainstTruth(plane, normals[1], normals[0], "improper");
      plane.nameAxes();
    });
    replay.drawInPlane(new Plane(pen, box));
    const pairs = plural(normals[0].length, "pair");
    pen.describe(`Both boundaries of ${pairs}${slice}, with the wedges between them shaded.`);
  });
  const replay = new Replay(board);
  return () => replay.update();
}
