// One pair of drinks in the plane: who chose which, and lines between the two.
/** @import { Colour } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
import { angleOf, TURN } from "../../figures/web/plane.js";
import { tag } from "./cafe.js";
import { nameOnRim } from "./labels.js";

const SYMBOLS = ["circle", "diamond"];

/** @typedef {{ points: number[][], first_wins: boolean[], flipped?: boolean[], labels: number[] }} Verdicts */

/** @type {(plane: Plane, point: number[], share?: number) => boolean} */
const inside = (plane, point, share = 1) => Math.hypot(...point) * plane.unit < share * plane.radius;

/**
 * Customers, marked by the drink that they put higher, and ringed if that is a flip. `include(index)` chooses some.
 * @type {(plane: Plane, sample: Verdicts, include?: (index: number) => boolean, alpha?: number) => void}
 */
export function drawVerdicts(plane, { points, first_wins, flipped = [], labels }, include = () => true, alpha = 1) {
  const crowded = points.length > 400;
  const radius = (crowded ? 2.1 : points.length > 100 ? 3.2 : 5.5) * Math.min(1, Math.sqrt(plane.radius / 230));
  const pixels = (/** @type {(at: number) => boolean} */ test) =>
    points.filter((point, at) => include(at) && test(at) && inside(plane, point)).map((point) => plane.at(point));
  labels.forEach((label, side) => {
    const style = { fill: label, colour: "muted", width: crowded ? 0.35 : 0.8, alpha };
    const chose = pixels((at) => first_wins[at] === !side);
    plane.pen.dots(chose, radius, style, SYMBOLS[side]);
  });
  const ringed = pixels((at) => flipped[at]);
  plane.pen.dots(ringed, radius + (crowded ? 1.8 : 4), { colour: "noise", width: crowded ? 1.2 : 2, alpha });
}

/** Name one ring: an outer one, where there is room. @type {(plane: Plane, sample: Verdicts) => void} */
export function nameFlip(plane, { points, flipped = [] }) {
  const ringed = points.filter((point, at) => flipped[at] && inside(plane, point, 0.6));
  const [outermost] = ringed.sort((a, b) => Math.hypot(...b) - Math.hypot(...a));
  if (!outermost) return;
  const [[x, y], way] = [plane.at(outermost), outermost[1] > 0 ? -plane.pen.em : plane.pen.em];
  const stalk = [0.4, 1.3].map((ems) => [x, y + ems * way]);
  plane.pen.line(stalk, { colour: "noise", width: 1.5 });
  tag(plane.pen, "a flip", [x, y + 1.9 * way], { colour: "noise", bold: true });
}

/** Name the drink on each side of a line, beside its mark. @type {(plane: Plane, normal: number[], labels: number[]) => void} */
export function nameChoices(plane, normal, labels) {
  const { pen } = plane;
  labels.forEach((label, side) => {
    const [[across, y], text] = [plane.polar(angleOf(normal) + side * Math.PI, 0.78), `chose ${pen.theme.name(label)}`];
    const half = pen.measure(text, 1, true) / 2 + pen.em;
    const x = Math.max(half + 1, Math.min(pen.width - half - 1, across));
    const [mark, card] = [
      [x - half + 0.75 * pen.em, y],
      { x: x - half, y: y - 0.8 * pen.em, width: 2 * half, height: 1.6 * pen.em },
    ];
    pen.box(card, { fill: "paper", colour: "faint" });
    pen.text(text, [x + 0.5 * pen.em, y], { bold: true });
    pen.dots([mark], 5, { fill: label, colour: "paper", width: 1.5 }, SYMBOLS[side]);
  });
}

/**
 * Lines, in order from the lowest, and their names on the rim. The true one is dashed, and named at its other end.
 * @type {(plane: Plane, truth: number[], lines: { normal: number[], text: string, colour: Colour, dash?: number[] }[]) => void}
 */
export function drawNamedLines(plane, truth, lines) {
  const upward = ((truth[0] < 0 ? -1 : 1) * TURN) / 4;
  lines.forEach(({ normal, colour, dash }, at) =>
    plane.boundary(normal, { colour, dash, width: 3.5 + 1.5 * (lines.length - 1 - at) }),
  );
  plane.boundary(truth, { colour: "paper", width: 1.6 });
  plane.boundary(truth, { colour: "truth", width: 1.6, dash: [6, 5] });
  nameOnRim(plane, [
    { angle: angleOf(truth) - upward, text: "true line", colour: "truth" },
    ...lines.map(({ normal, text, colour }) => ({ angle: angleOf(normal) + upward, text, colour })),
  ]);
}

/** The strip round a line. A `soft` one fades out. @type {(plane: Plane, normal: number[], width: number, soft: boolean) => void} */
export function drawStrip(plane, normal, width, soft) {
  const shares = soft ? [1, 0.7, 0.55, 0.42, 0.3, 0.18] : [1];
  for (const share of shares)
    plane.strip(normal, -share * width, share * width, { fill: "improper", alpha: soft ? 0.04 : 0.16 });
}
