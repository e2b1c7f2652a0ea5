// Lemmas 16 to 18: the region where one label is in the top r, and the faces that bound it.
import { angleOf, Plane } from "../../figures/web/plane.js";
import { arcsOf, explainArcs, fillArcs } from "../cafe/rankings.js";
import { letter } from "../../figures/web/theme.js";

export default function faces(board) {
  board.panel({ grow: 1.2 }, (pen) => {
    const { sectors, orders, rays, label, r, slice } = board.data;
    const name = pen.theme.name(label);
    const legend = [
      { name: `${name} in W*'s top ${r}`, mark: "area", colour: label },
      { name: "face, with rival", colour: "wrong" },
      { name: "lower tie", colour: "muted", dash: [2, 3] },
      { name: "W differs", mark: "area", colour: "cycle" },
    ];
    const plane = new Plane(pen, pen.heading(`The faces of ${name}${slice}`, legend), { margin: 12 });
    const arcs = arcsOf(sectors);
    const leads = (which, at) => orders[which][at].indexOf(letter(label)) < r;
    plane.rim();
    fillArcs(plane, arcs, (_, at) => leads(0, at), label);
    const disputed = fillArcs(plane, arcs, (_, at) => leads(0, at) !== leads(1, at), "cycle");
    for (const { start, width } of disputed) plane.markError(start, width);
    plane.nameAxes();
    const ties = (rays?.rivals ?? []).map((rival, at) => ({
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
    pen.describe(`Where ${name} is in the top ${r}${slice}. Its faces here are with ${rivals || "no rival"}.`);
  });
}
