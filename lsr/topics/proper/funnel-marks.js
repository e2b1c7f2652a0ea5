// The funnels of program (1): in the plane of the arrows, and side by side.
/** @import { Pen } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
import { degrees, short } from "../../figures/web/format.js";
import { dot } from "../../figures/web/plane.js";
import { pairName, pairsOf, range } from "../cafe/pairs.js";

// Narrow funnels are drawn this wide, with the angles inside them stretched to match.
const DRAWN = 0.42;
const OUTLINE_STEPS = 300;

export const MISSED = { colour: "ink", width: 1.8, dash: [4, 3] };
export const FITTED = { colour: "proper", width: 2 };

/** Equal arrows have no angle, and fit nothing. @type {(angle: number | null, halfAngle: number) => boolean} */
export const fits = (angle, halfAngle) => angle !== null && Math.abs(angle) <= halfAngle * (1 + 1e-9);

/**
 * The outline, in pixels, of the places where the tip of `moving` fits the funnel that starts at `fixed`. Only its
 * first two entries move, so with more features this is a true slice of the funnel, and may be round or empty.
 * @type {(plane: Plane, moving: number[], fixed: number[], axis: number[], halfAngle: number) => number[][]}
 */
export function funnelOutline(plane, moving, fixed, axis, halfAngle) {
  const hidden = moving.slice(2).map((value, at) => value - fixed[at + 2]);
  const [seen, lift, aside] = [Math.hypot(axis[0], axis[1]), dot(hidden, axis.slice(2)), dot(hidden, hidden)];
  const [x, y, far] = [axis[0] / seen, axis[1] / seen, (2 * plane.radius) / plane.unit];
  const steps = hidden.length
    ? range(OUTLINE_STEPS + 1).map((step) => far * ((2 * step) / OUTLINE_STEPS - 1))
    : [0, far];
  const widths = steps.flatMap((along) => {
    const longest = (seen * along + lift) / Math.cos(halfAngle);
    const square = longest ** 2 - along ** 2 - aside;
    return longest >= 0 && square >= 0 ? [[along, Math.sqrt(square)]] : [];
  });
  const edge = [...widths, ...widths.toReversed().map(([along, across]) => [along, -across])];
  return edge.map(([along, across]) =>
    plane.at([fixed[0] + along * x - across * y, fixed[1] + along * y + across * x]),
  );
}

/**
 * A small picture for each pair, of its funnel and the angle at which its arrows' difference lies.
 * While only the arrow `moving` moves, the pairs of the others are drawn once.
 * @param {Pen} pen
 * @param {{ k: number, angles: (number | null)[], halfAngle: number, moving?: number }} funnels
 */
export function drawFunnelGrid(pen, { k, angles, halfAngle, moving = -1 }) {
  const [pairs, stretch] = [pairsOf(k), Math.max(1, DRAWN / halfAngle)];
  const widened = stretch > 1.05 ? `, widened ${short(+stretch.toPrecision(2))} times` : "";
  const box = pen.heading(`Every pair's funnel${widened}`);
  const columns = Math.min(pairs.length, Math.ceil(Math.sqrt((pairs.length * box.width) / box.height / 2.2)));
  const [width, height] = [box.width / columns, box.height / Math.ceil(pairs.length / columns)];
  const named = width > 4 * pen.em;
  const length = Math.min(
    width - (named ? 3 * pen.em : 4),
    (0.4 * height) / Math.sin(Math.min(1.57, stretch * halfAngle)),
  );
  const centres = pairs.map((_, at) => [
    ((at % columns) + 0.5) * width,
    box.y + (Math.floor(at / columns) + 0.5) * height,
  ]);
  /** @type {(pen: Pen, at: number) => void} */
  const drawPair = (pen, at) => {
    const [angle, inside] = [angles[at], fits(angles[at], halfAngle)];
    const [x, y] = [centres[at][0] - length / 2 + (named ? 1.2 * pen.em : 0), centres[at][1]];
    const [style, shade] = [inside ? FITTED : MISSED, { fill: "improper", alpha: 0.14 }];
    pen.path((context) => {
      context.moveTo(x, y);
      context.arc(x, y, length, -stretch * halfAngle, stretch * halfAngle);
    }, shade);
    const name = `${inside ? "✓" : "✗"} ${pairName(pairs[at])}`;
    if (named) pen.text(name, [x - 4, y], { align: "right", size: 0.9, bold: !inside, colour: style.colour });
    if (angle === null) return;
    const drawn = Math.sign(angle) * Math.min(stretch * Math.abs(angle), Math.max(1.1, halfAngle + 0.2));
    const reach = Math.min(length, (0.48 * height) / Math.abs(Math.sin(drawn)));
    pen.arrow([x, y], [x + reach * Math.cos(drawn), y - reach * Math.sin(drawn)], { ...style, head: named ? 8 : 4 });
  };
  /** @type {(pen: Pen, moves: boolean) => void} */
  const drawSome = (pen, moves) => pairs.forEach((pair, at) => pair.includes(moving) === moves && drawPair(pen, at));
  const still = angles.filter((_, at) => !pairs[at].includes(moving));
  pen.layer("funnels", [halfAngle, moving, box.y, still.join()], (inner) => drawSome(inner, false));
  drawSome(pen, true);
  const names = pairs.map((pair) => pair.map(pen.theme.name).join(" and "));
  const explain = (/** @type {number} */ at) =>
    angles[at] === null ? "equal arrows" : `${degrees(Math.abs(angles[at]))} off, of ${degrees(halfAngle)} allowed`;
  pen.spots(centres, (at) => [`${names[at]}: ${explain(at)}`], Math.max(width, height) / 2);
  const missed = names.filter((_, at) => !fits(angles[at], halfAngle));
  pen.describe(`Missed funnels: ${missed.length} of ${pairs.length}. ${missed.slice(0, 6).join("; ")}`);
}
