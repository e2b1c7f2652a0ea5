// A dozen reports, and how hard each pulls at logistic regression's line.
import { tag, tastePlane } from "../cafe/cafe.js";
import { angleOf, direction, dot, minus, signed, TURN } from "../../figures/web/plane.js";
import { degrees } from "../../figures/web/format.js";
import { drawError, drawReports, drawSides, drawTruth, ringFlipped } from "../cafe/reports.js";
import { nameOnRim } from "../cafe/labels.js";
/** @import { Plane } from "../../figures/web/plane.js" */

const FULL_PULL = 1.45; // its arrow's length, in the plane's units

/**
 * An arrow at the nearest point of the line, and a thread from the customer to there.
 * @type {(plane: Plane, point: number[], normal: number[], pull: number) => void}
 */
function drawPull(plane, point, normal, pull) {
  const side = dot(point, normal);
  const foot = minus(point, direction(angleOf(normal), side));
  const tip = minus(foot, direction(angleOf(normal), FULL_PULL * pull));
  const style = side * pull < 0 ? { width: 4.5, head: 14 } : { width: 1.5, head: 7, alpha: 0.5 };
  plane.pen.line([plane.at(point), plane.at(foot)], { colour: "pull", dash: [2, 4], alpha: 0.45 });
  plane.pen.arrow(plane.at(foot), plane.at(tip), { colour: "pull", ...style });
}

/** Arrows around the rim, the way that the line now turns. @type {(plane: Plane, normal: number[], turn: number) => void} */
function drawTurn(plane, normal, turn) {
  for (const end of [-0.25, 0.25]) {
    const at = (/** @type {number} */ by) => plane.polar(angleOf(normal) + end * TURN + turn * by, 0.96);
    plane.pen.line([0, 0.05, 0.1, 0.15, 0.2].map(at), { colour: "pull", width: 4 });
    plane.pen.arrow(at(0.2), at(0.26), { colour: "pull", width: 4, head: 14 });
  }
}

/** @type {Script<Py.DozenPullsPicture>} */
export default function pulls(board) {
  board.root.classList.add("cafe");
  board.panel({}, (pen) => {
    const { reports, normal, pulls, heard, strip, turn } = board.data;
    const { points, flipped, truth, pair } = reports;
    const plane = tastePlane(pen);
    drawSides(plane, normal, pair);
    drawError(plane, truth, normal);
    plane.boundary(normal, { colour: "logistic", width: 3.5 });
    drawTruth(plane, truth);
    points.forEach((point, index) => heard[index] && drawPull(plane, point, normal, pulls[index]));
    drawReports(plane, reports, points.length);
    ringFlipped(plane, reports, points.length);
    if (strip) {
      for (const side of [-1, 1]) plane.strip(normal, side * strip, side * 9, { fill: "paper", alpha: 0.75 });
      plane.strip(normal, -strip, strip, { colour: "muted" });
      drawTurn(plane, normal, turn);
    }
    nameOnRim(plane, [
      { angle: angleOf(truth) + TURN / 4 + 0.03, text: "true line", colour: "truth" },
      { angle: angleOf(normal) + TURN / 4 - 0.03, text: "logistic", colour: "logistic" },
    ]);
    for (const index of flipped) {
      const [x, y] = plane.at(points[index]);
      const below = Math.sign(y - plane.centre[1]) * 1.7 * pen.em;
      tag(pen, strip ? "not heard" : "flipped", [x, y + below], { colour: strip ? "muted" : "noise", bold: true });
    }
    const tilt = degrees(Math.abs(signed(angleOf(normal) - angleOf(truth))));
    const state = strip
      ? `Only the ${heard.filter(Boolean).length} in a strip around it are heard, and they turn it back toward the true line.`
      : `${flipped.length} flipped reports, far from it, pull hardest. Right reports near it pull back.`;
    pen.describe(`${points.length} reports, and logistic regression's line, ${tilt} from the true one. ${state}`);
  });
}
