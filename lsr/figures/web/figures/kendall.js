// Lemma 2: each pair is wrong on two wedges, so Kendall distance is the mean of their masses.
import { drawChart } from "../draw/chart.js";
import { Plane } from "../draw/plane.js";
import { drawAgainstTruth } from "../draw/ranker.js";
import { drawPlanePoints, POINTS_LEGEND, streamColumn } from "../draw/stream.js";
import { plural } from "../format.js";

const LEGEND = [
  { name: "W*", colour: "muted", dash: [3, 3] },
  { name: "W", colour: "improper" },
  { name: "that pair is wrong", mark: "area", colour: "improper" },
];

export default function kendall(figure) {
  figure.panel({ height: 0.9 }, (pen) => {
    const { normals, slice, stream } = figure.data;
    const plane = new Plane(
      pen,
      pen.heading(`Each pair's two boundaries${slice}`, slice ? LEGEND : [...LEGEND, ...POINTS_LEGEND]),
    );
    drawAgainstTruth(plane, normals[1], normals[0], "improper");
    drawPlanePoints(plane, stream);
    pen.describe(
      `Both boundaries of ${plural(normals[0].length, "pair")}${slice}, with the wedges between them shaded.`,
    );
  });
  const { update } = streamColumn(figure);
  figure.panel({ height: 0.9 }, (pen) => drawChart(pen, figure.data.chart));
  return update;
}
