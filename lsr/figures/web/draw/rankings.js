// Two matrices' rankings in each sector of the plane, as lsr/ui/views/top_r.py sends them.
import { runsOf } from "../pairs.js";
import { labelsOf } from "../theme.js";

export const arcsOf = (sectors) => sectors.start.map((start, at) => ({ start, width: sectors.width[at] }));

/** Shade the arcs for which `chosen(arc, index)` holds; the outline keeps the thinnest in sight. */
export function fillArcs(plane, arcs, chosen, colour, outer = 1, alpha = 0.45) {
  for (const { start, width } of runsOf(arcs, chosen).filter((run) => run.value)) {
    plane.sector(start, width, { fill: colour, colour, width: 0.5, alpha }, 0, outer);
  }
}

export function explainArcs(plane, arcs, orders) {
  const explain = (at) => ["W*", "W"].map((text, which) => ({ text, order: labelsOf(orders[which][at]) }));
  plane.pen.spots(
    arcs.map(({ start, width }) => plane.polar(start + width / 2, 0.7)),
    explain,
    0.45 * plane.radius,
  );
}
