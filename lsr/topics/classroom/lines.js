// The story's dots, and once revealed, the class's lines over the true one and the learner's.
/** @import { Style } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
import { angleOf } from "../../figures/web/plane.js";
import { tag, tastePlane } from "../cafe/cafe.js";
import { drawReports } from "../cafe/reports.js";
import { namedChip } from "./marks.js";

/**
 * A line that stands out from the class's, named beyond the rim at one `end`.
 * @type {(plane: Plane, normal: number[], end: number, name: string, style: Style) => void}
 */
function nameLine(plane, normal, end, name, style) {
  const [{ pen }, angle] = [plane, angleOf(normal) + (end * Math.PI) / 2];
  const [x, y] = plane.polar(angle, 1.03);
  plane.boundary(normal, { colour: "paper", width: 7 });
  plane.boundary(normal, style);
  const across = x + (Math.sign(Math.cos(angle)) * pen.measure(name, 1, true)) / 2;
  tag(pen, name, [across, y], { colour: style.colour, bold: true });
}

/** @type {Script<Py.ClassLines>} */
export default function lines(board) {
  board.panel({}, (pen) => {
    const [{ dots, simulated, lines: placed, truth, learned }, { em }] = [board.data, pen];
    const plane = tastePlane(pen);
    const alpha = Math.min(0.9, 2 / Math.sqrt(placed.length));
    for (const normal of placed) plane.boundary(normal, { colour: "accent", width: 1.5, alpha });
    if (truth.length) {
      nameLine(plane, learned, -1, "the learner's line", { colour: "improper", width: 4.5 });
      nameLine(plane, truth, 1, "true line", { colour: "truth", width: 3, dash: [9, 6] });
    }
    drawReports(plane, dots, dots.points.length);
    dots.pair.forEach((label, at) => namedChip(pen, label, [0, pen.height - (2.6 - 1.7 * at) * em]));
    if (simulated) pen.paragraph("SIMULATED CLASS, no real people", [0, 0], 10 * em, { bold: true });
    const [first, second] = dots.pair.map(pen.theme.name);
    const who = `${dots.points.length} customers, marked by whether they put ${first} or ${second} higher.`;
    pen.describe(`${who} ${simulated ? "The class is simulated. " : ""}${board.drawing.caption}`);
  });
}
