// The story's dots, and once revealed, the class's lines over the true one and the learner's.
import { angleOf, signed } from "../../figures/web/plane.js";
import { tag, tastePlane } from "../cafe/cafe.js";
import { drawReports, drawTruth } from "../cafe/reports.js";
import { namedChip } from "./marks.js";

/** @type {Script<Py.ClassLines>} */
export default function lines(board) {
  board.panel({}, (pen) => {
    const [{ dots, simulated, lines: placed, truth, learned }, { em }] = [board.data, pen];
    const plane = tastePlane(pen);
    const alpha = Math.min(0.9, 2 / Math.sqrt(placed.length));
    for (const normal of placed) plane.boundary(normal, { colour: "accent", width: 1.5, alpha });
    if (truth.length) {
      plane.boundary(learned, { colour: "paper", width: 8 });
      plane.boundary(learned, { colour: "improper", width: 4.5 });
      drawTruth(plane, truth);
    }
    drawReports(plane, dots, dots.points.length);
    if (truth.length) {
      const side = Math.sign(signed(angleOf(learned) - angleOf(truth))) || 1;
      const beside = (/** @type {number[]} */ normal, /** @type {number} */ turn) => plane.polar(angleOf(normal) + turn, 0.85);
      tag(pen, "true line", beside(truth, Math.PI / 2 - 0.1 * side), { bold: true });
      tag(pen, "the learner's", beside(learned, 0.1 * side - Math.PI / 2), { colour: "improper", bold: true });
    }
    dots.pair.forEach((label, at) => namedChip(pen, label, [0, pen.height - (2.6 - 1.7 * at) * em]));
    if (simulated) pen.paragraph("SIMULATED CLASS, no real people", [0, 0], 10 * em, { bold: true });
    const [first, second] = dots.pair.map(pen.theme.name);
    const who = `${dots.points.length} customers, marked by whether they put ${first} or ${second} higher.`;
    pen.describe(`${who} ${simulated ? "The class is simulated. " : ""}${board.drawing.caption}`);
  });
}
