// Where two matrices disagree on their first r labels, its running estimate, and its growth with r.
import { drawChart } from "../draw/chart.js";
import { Plane } from "../draw/plane.js";
import { arcsOf, explainArcs, fillArcs } from "../draw/rankings.js";
import { drawPlanePoints, landingPanel, POINTS_LEGEND, streamColumn } from "../draw/stream.js";
import { range, runsOf } from "../pairs.js";
import { labelsOf } from "../theme.js";

const LEGEND = [
  { name: "other order", mark: "area", colour: "wrong" },
  { name: "other labels", mark: "area", colour: "cycle" },
];
const DISC = 0.64;
const RING = 0.165;

/** How two rankings, spelled as letters, differ in their first r places: 0 not, 1 in order, 2 as sets. */
export function difference(first, second, r) {
  const tops = [first, second].map((order) => order.slice(0, r));
  if (tops[0] === tops[1]) return 0;
  return [...tops[0]].every((label) => tops[1].includes(label)) ? 1 : 2;
}

function drawRings(plane, arcs, { orders, r }) {
  const { pen } = plane;
  const kinds = (_, at) => difference(orders[0][at], orders[1][at], r);
  fillArcs(plane, arcs, (arc, at) => kinds(arc, at) === 1, "wrong", DISC);
  fillArcs(plane, arcs, (arc, at) => kinds(arc, at) === 2, "cycle", DISC);
  orders.forEach((order, ring) => {
    const outer = DISC + (ring + 1) * (RING + 0.015);
    for (const place of range(r)) {
      const [from, to] = [outer - (RING * (place + 1)) / r, outer - (RING * place) / r];
      for (const { start, width, value } of runsOf(arcs, (_, at) => order[at][place])) {
        plane.sector(start, width, { fill: labelsOf(value)[0] }, from, to);
        if ((to - from) * plane.radius < 0.65 * pen.em || width * from * plane.radius < pen.em) continue;
        pen.text(value, plane.polar(start + width / 2, (from + to) / 2), { colour: "#10141a", bold: true, size: 0.72 });
      }
    }
  });
}

export default function topR(figure) {
  let arcs;
  figure.panel({ height: 0.9, grow: 1.25 }, (pen) => {
    const { r, slice, stream, landing, orders } = figure.data;
    const legend = landing ? LEGEND : [...LEGEND, ...POINTS_LEGEND];
    const box = pen.heading(`The top ${r} by W* (inner ring) and by W (outer)${slice}`, legend);
    // Compared as text, because each batch of samples brings the same picture again.
    pen.layer("rings", [r, JSON.stringify([arcs, orders]), box.y], (inner) =>
      drawRings(new Plane(inner, box), arcs, figure.data),
    );
    const plane = new Plane(pen, box);
    const disc = new Plane(pen, box, { margin: 6 + (1 - DISC) * plane.radius });
    if (!landing) drawPlanePoints(disc, stream);
    explainArcs(plane, arcs, orders);
    const runs = runsOf(arcs, (_, at) => difference(orders[0][at], orders[1][at], r) > 0).filter((run) => run.value);
    pen.describe(
      `The first ${r} labels of both matrices in every direction${slice}. They differ on ${runs.length} sectors.`,
    );
  });
  const { column, update } = streamColumn(figure);
  const landed = landingPanel(figure, column);
  figure.panel({ height: 0.9 }, (pen) => drawChart(pen, figure.data.chart));
  return ({ sectors }) => [(arcs = arcsOf(sectors)), update(), landed()];
}
