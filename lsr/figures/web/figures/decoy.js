// One pair when a share of the rankings, perhaps more than half, comes from a decoy.
import { drawChart } from "../draw/chart.js";
import { Plane } from "../draw/plane.js";
import { drawVerdicts, verdictLegend } from "../draw/verdicts.js";

const LINES = [
  { name: "true", colour: "ink", dash: [4, 4], width: 2 },
  { name: "decoy", colour: "wrong", dash: [10, 4], width: 2 },
  { name: "learned", colour: "improper", width: 7, alpha: 0.45 },
];

export default function decoy(figure) {
  figure.panel({ height: 0.9 }, (pen) => {
    const { normals, labels, flat } = figure.data;
    const title = `Where the two disagree, the majority decides${flat ? "" : " (the slice through both normals)"}`;
    const plane = new Plane(pen, pen.heading(title, [...(flat ? verdictLegend(labels) : []), ...LINES]), {
      reach: 3.1,
    });
    plane.between(normals[0], normals[1], { fill: "faint", alpha: 0.7 });
    plane.rim();
    drawVerdicts(plane, figure.data);
    for (const line of [2, 1, 0]) plane.boundary(normals[line], LINES[line]);
  });
  figure.panel({ height: 0.9 }, (pen) => drawChart(pen, figure.data.chart));
}
