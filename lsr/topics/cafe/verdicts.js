/** @import { LegendEntry } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
/** @import { Theme } from "../../figures/web/theme.js" @type {(theme: Theme, pair: number[]) => LegendEntry[]} */
export const verdictLegend = ({ name }, [first, second]) => [
  { name: `${name(first)} won`, mark: "dots", colour: first },
  { name: `${name(second)} won`, mark: "dots", colour: second, symbol: "square" },
];

/**
 * Sample points marked by which of two labels won. `include(index)` chooses among them.
 * @param {Plane} plane
 * @param {{ points: number[][], firstWins: boolean[], flipped?: boolean[], labels: number[] }} sample
 * @param {(index: number) => boolean} [include]
 */
export function drawVerdicts(plane, { points, firstWins, flipped = [], labels }, include = () => true, alpha = 1) {
  const crowded = points.length > 400;
  const radius = crowded ? 1.9 : points.length > 100 ? 3 : 4.5;
  const chosen = (/** @type {(at: number) => boolean} */ test) =>
    points.filter((point, at) => include(at) && test(at) && Math.hypot(...point) * plane.unit < plane.radius);
  const pixels = (/** @type {(at: number) => boolean} */ test) => chosen(test).map((point) => plane.at(point));
  labels.forEach((label, side) => {
    const style = crowded ? { fill: label, alpha } : { fill: label, colour: "muted", width: 0.8, alpha };
    plane.pen.dots(
      pixels((at) => firstWins[at] === !side),
      radius,
      style,
      side ? "square" : "circle",
    );
  });
  plane.pen.dots(
    pixels((at) => flipped[at]),
    radius + (crowded ? 1.3 : 3),
    { colour: "noise", width: crowded ? 1 : 1.8, alpha },
  );
}
