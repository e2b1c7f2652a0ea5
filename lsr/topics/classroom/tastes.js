// The class in the taste plane, with what has been learned from it so far.
/** @import { Pen } from "../../figures/web/pen.js" */
import { direction, TURN } from "../../figures/web/plane.js";
import { drawCrowd } from "../cafe/crowd.js";
import { classHeading, namedChip } from "./marks.js";

/** Three drinks, each with an arrow to the one that it beats. @type {(pen: Pen, centre: number[], drinks: number[]) => void} */
function drawCycle(pen, [x, y], drinks) {
  const corners = drinks
    .map((_, at) => direction((at / 3 - 0.25) * TURN, 2.9 * pen.em))
    .map(([u, v]) => [x + u, y + v]);
  corners.forEach((from, at) => {
    const along = (/** @type {number} */ share) =>
      from.map((value, axis) => value + share * (corners[(at + 1) % 3][axis] - value));
    pen.arrow(along(0.22), along(0.78), { colour: "cycle", width: 3, head: 12 });
    pen.chip(drinks[at], from, 0.9 * pen.em);
  });
}

/** @type {Script<Py.ClassTastes>} */
export default function tastes(board) {
  board.panel({}, (pen) => {
    const [{ crowd, simulated, key, lines, cycle }, { em }] = [board.data, pen];
    const box = classHeading(pen, simulated, key.length > 2 ? "Tastes and favourites" : "Who prefers which");
    const beside = box.width > 36 * em;
    const plot = beside ? { ...box, width: box.width - 10 * em } : { ...box, height: box.height - 3.4 * em };
    const plane = drawCrowd(pen, plot, crowd, (under) =>
      lines.forEach(([x, y, offset], place) => {
        const style = { colour: "improper", width: lines.length > 1 ? 1.6 : 3.5, alpha: cycle ? 0.25 : 1 };
        under.line([x, y], offset, cycle?.places.includes(place) ? { colour: "cycle", width: 3 } : style);
      }),
    );
    key.forEach((label, at) => {
      const below = [((at % 3) * box.width) / 3.3, plot.y + plot.height + (1 + 1.6 * Math.floor(at / 3)) * em];
      namedChip(pen, label, beside ? [plot.width + em, box.y + (1 + 1.9 * at) * em] : below);
    });
    if (cycle) pen.circle(plane.at(cycle.at), 1.1 * em, { colour: "ink", width: 3 });
    if (cycle && beside) drawCycle(pen, [plot.width + 5 * em, box.y + 17 * em], cycle.drinks);
    pen.describe(`${pen.title}. ${board.drawing.caption}`);
  });
}
