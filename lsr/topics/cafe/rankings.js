// Two matrices' rankings in each sector of the plane, as lsr/topics/top_r/matrices.py sends them.
/** @import { Colour } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
/** @import { Arc } from "./pairs.js" */
import { runsOf } from "./pairs.js";
import { labelsOf } from "../../figures/web/theme.js";

/** @type {(sectors: { start: number[], width: number[] }) => Arc[]} */
export const arcsOf = (sectors) => sectors.start.map((start, at) => ({ start, width: sectors.width[at] }));

/**
 * Shade the arcs for which `chosen(arc, index)` holds, and return them. The outline keeps the thinnest in sight.
 * @type {(plane: Plane, arcs: Arc[], chosen: (arc: Arc, index: number) => unknown, colour: Colour, outer?: number) => Arc[]}
 */
export function fillArcs(plane, arcs, chosen, colour, outer = 1) {
  const runs = runsOf(arcs, chosen).filter((run) => run.value);
  const style = { fill: colour, colour, width: 0.5, alpha: 0.45 };
  for (const { start, width } of runs) plane.sector(start, width, style, 0, outer);
  return runs;
}

/** @type {(plane: Plane, arcs: Arc[], orders: string[][]) => void} */
export function explainArcs(plane, arcs, orders) {
  const explain = (/** @type {number} */ at) =>
    ["true", "other"].map((text, which) => ({ text, order: labelsOf(orders[which][at]) }));
  plane.pen.spots(
    arcs.map(({ start, width }) => plane.polar(start + width / 2, 0.7)),
    explain,
    0.45 * plane.radius,
  );
}
