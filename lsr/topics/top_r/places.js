// Where two matrices disagree on their first r labels, and the running estimate of that.
import { Plane } from "../../figures/web/plane.js";
import { arcsOf, explainArcs, fillArcs } from "../cafe/rankings.js";
import { POINTS_LEGEND, Replay } from "../cones/stream.js";
import { plural } from "../../figures/web/format.js";
import { range, runsOf } from "../cafe/pairs.js";
import { labelsOf } from "../../figures/web/theme.js";

const LEGEND = [
  { name: "same labels, other order", mark: "area", colour: "wrong" },
  { name: "other labels", mark: "area", colour: "cycle" },
];
const DISC = 0.66;
const RING = 0.155;

/** How two rankings, spelled as letters, differ in their first r places: 0 not, 1 in order, 2 as sets. */
export function difference(first, second, r) {
  const tops = [first, second].map((order) => order.slice(0, r));
  if (tops[0] === tops[1]) return 0;
  return [...tops[0]].every((label) => tops[1].includes(label)) ? 1 : 2;
}

function drawRings(plane, arcs, { orders, r, slice }) {
  const { pen } = plane;
  const kinds = (_, at) => difference(orders[0][at], orders[1][at], r);
  fillArcs(plane, arcs, (arc, at) => kinds(arc, at) === 1, "wrong", DISC);
  fillArcs(plane, arcs, (arc, at) => kinds(arc, at) === 2, "cycle", DISC);
  const runs = runsOf(arcs, (arc, at) => kinds(arc, at) > 0).filter((run) => run.value);
  for (const { start, width } of runs) plane.markError(start, width);
  const sectors = plural(runs.length, "sector");
  pen.describe(`The top ${r} of both matrices in every direction${slice}. They differ on ${sectors}.`);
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
  // The axes are named inside the rings.
  Object.assign(Object.create(plane), { radius: DISC * plane.radius }).nameAxes();
}

export default function topR(board) {
  let arcs;
  board.panel({ grow: 1.3, basis: 330 }, (pen) => {
    const { r, slice, orders } = board.data;
    const legend = slice ? LEGEND : [...LEGEND, ...POINTS_LEGEND];
    const box = pen.heading(
      `The top ${r} by W* (inner ring) and W (outer)${r > 1 ? ", best outermost" : ""}${slice}`,
      legend,
    );
    pen.layer("rings", [board.data], (inner) => drawRings(new Plane(inner, box), arcs, board.data));
    const plane = new Plane(pen, box);
    if (!slice) replay.drawInPlane(plane, DISC);
    explainArcs(plane, arcs, orders);
  });
  const replay = new Replay(board);
  board.chart(1, { basis: 260 });
  return ({ sectors }) => {
    arcs = arcsOf(sectors);
    replay.update();
  };
}
