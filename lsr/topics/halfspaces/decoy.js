// One pair when a share of the rankings, perhaps more than half, comes from a decoy.
import { angleOf, Plane, signed } from "../../figures/web/plane.js";
import { drawVerdicts, verdictLegend } from "../cafe/verdicts.js";

const LINES = [
  { name: "true", colour: "ink", dash: [4, 4], width: 2 },
  { name: "decoy", colour: "wrong", dash: [10, 4], width: 2 },
  { name: "learned", colour: "improper", width: 7, alpha: 0.45 },
];

const DISPUTED = { name: "truth and decoy differ", mark: "area", colour: "faint", alpha: 1 };

export default function decoy(board) {
  board.panel({}, (pen) => {
    const { normals, labels, flat } = board.data;
    const title = `Where the two disagree, the majority decides${flat ? "" : " (the slice through both normals)"}`;
    const plane = new Plane(
      pen,
      pen.heading(title, [...(flat ? verdictLegend(pen.theme, labels) : []), DISPUTED, ...LINES]),
      {
        reach: 3.1,
      },
    );
    const [start, width] = [angleOf(normals[0]) + Math.PI / 2, signed(angleOf(normals[1]) - angleOf(normals[0]))];
    for (const side of [0, Math.PI]) plane.sector(start + side, width, { fill: "faint", alpha: 0.7 });
    plane.between(normals[0], normals[2]);
    plane.rim();
    if (flat) plane.nameAxes();
    drawVerdicts(plane, board.data);
    for (const line of [2, 1, 0]) plane.boundary(normals[line], LINES[line]);
  });
}
