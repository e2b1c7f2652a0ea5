// Two cones with their disagreement shaded, its running estimate, and its growth with the angle.
import { drawChart } from "../draw/chart.js";
import { LEGEND, Scene } from "../draw/scene.js";
import { landingPanel, POINTS_LEGEND, streamColumn } from "../draw/stream.js";

export default function cones(figure) {
  const scene = new Scene(figure);
  figure.panel({ height: 0.96, grow: 1.2 }, (pen) => {
    const legend = figure.data.landing ? LEGEND : [...LEGEND, ...POINTS_LEGEND];
    const plane = scene.begin(pen, pen.heading(`Two cones ${scene.hint}`, legend));
    scene.drawPair(plane, scene.cones);
    scene.drawSamples(plane);
    scene.drawNormals(plane);
    pen.describe(`Two cones ${scene.hint}, with the region that is in only one of them shaded.`);
  });
  const { column, update } = streamColumn(figure);
  const landed = landingPanel(figure, column);
  figure.panel({ height: 0.96 }, (pen) => drawChart(pen, figure.data.chart));
  return () => [scene.update(), update(), landed()];
}
