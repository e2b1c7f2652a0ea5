// Two matrices' rankings in each sector of the plane, as lsr/topics/top_r/matrices.py sends them.
import { runsOf } from "./pairs.js";
import { labelsOf } from "../../figures/web/theme.js";

export const arcsOf = (sectors) => sectors.start.map((start, at) => ({ start, width: sectors.width[at] }));

/** Shade the arcs for which `chosen(arc, index)` holds, and return them. The outline keeps the thinnest in sight. */
export function fillArcs(plane, arcs, chosen, colour, outer = 1) {
  const runs = runsOf(arcs, chosen).filter((run) => run.value);
  const style = { fill: colour, colour, width: 0.5, alpha: 0.45 };
  for (const { start, width } of runs) plane.sector(start, width, style, 0, outer);
  return runs;
}

export function explainArcs(plane, arcs, orders) {
  const explain = (at) => ["W*", "W"].map((text, which) => ({ text, order: labelsOf(orders[which][at]) }));
  plane.pen.spots(
    arcs.map(({ start, width }) => plane.polar(start + width / 2, 0.7)),
    explain,
    0.45 * plane.radius,
  );
}
