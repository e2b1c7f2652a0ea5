// Lemmas 16 to 18: the region where one label is in the top r, and the faces that bound it.
import { drawChart } from "../draw/chart.js";
import { angleOf, Plane } from "../draw/plane.js";
import { arcsOf, explainArcs, fillArcs } from "../draw/rankings.js";
import { letter } from "../theme.js";

export default function faces(figure) {
  figure.panel({ height: 0.9 }, (pen) => {
    const { sectors, orders, rays, label, r, slice } = figure.data;
    const name = letter(label);
    const legend = [
      { name: `${name} in W*'s top ${r}`, mark: "area", colour: label },
      { name: "face, with rival", colour: "wrong" },
      { name: "lower tie", colour: "muted", dash: [2, 3] },
      { name: "W differs", mark: "area", colour: "cycle" },
    ];
    const plane = new Plane(pen, pen.heading(`The faces of ${name}${slice}`, legend), { margin: 12 });
    const arcs = arcsOf(sectors);
    const leads = (which, at) => orders[which][at].indexOf(name) < r;
    plane.rim();
    fillArcs(plane, arcs, (_, at) => leads(0, at), label);
    fillArcs(plane, arcs, (_, at) => leads(0, at) !== leads(1, at), "cycle");
    const ties = rays.rivals.map((rival, at) => ({
      rival,
      angle: angleOf(rays.directions[at]),
      face: rays.above[at] < r,
    }));
    const found = ties.filter(({ face }) => face);
    for (const { angle, face } of ties)
      plane.ray(angle, face ? { colour: "wrong", width: 2.2 } : { colour: "muted", dash: [2, 3] });
    for (const { rival, angle } of found) pen.chip(rival, plane.polar(angle));
    explainArcs(plane, arcs, orders);
    const rivals = found.map(({ rival }) => letter(rival)).join(", ");
    pen.describe(
      `${name} ties on ${ties.length} rays${slice}. ${found.length} are faces${rivals && `, with ${rivals}`}.`,
    );
  });
  for (const place of [0, 1]) figure.panel({ height: 0.9 }, (pen) => drawChart(pen, figure.data.charts[place]));
}
