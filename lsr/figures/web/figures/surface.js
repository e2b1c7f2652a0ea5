// A cone's faces with their areas, the running estimate of their sum, and that sum as faces are added.
import { drawChart } from "../draw/chart.js";
import { Scene } from "../draw/scene.js";
import { fillCones, strokeFaces } from "../draw/sphere.js";
import { landingPanel, streamColumn } from "../draw/stream.js";
import { short } from "../format.js";

const LEGEND = [
  { name: "the cone", mark: "area", colour: "faint" },
  { name: "a face, with its area", colour: 0 },
  { name: "a circle crossed here", mark: "dots", symbol: "diamond", colour: "wrong" },
];

export default function surface(figure) {
  const scene = new Scene(figure);
  figure.panel({ height: 0.96, grow: 1.2 }, (pen) => {
    const { areas, landing } = figure.data;
    const plane = scene.begin(pen, pen.heading(`The cone ${scene.hint}`, LEGEND.slice(0, landing ? 2 : 3)));
    const cone = scene.pieces(scene.cones[0]);
    fillCones(plane, [cone], "ink", 0.1);
    strokeFaces(plane, cone, (face) => ({ colour: face, width: 9 }));
    scene.drawSamples(plane);
    const middles = new Map();
    for (const face of areas.keys()) {
      const points = cone.flat().flatMap((side) => (side.face === face ? side.points : []));
      const sum = [0, 1, 2].map((axis) => points.reduce((total, point) => total + point[axis], 0));
      if (points.length)
        middles.set(
          face,
          sum.map((value) => value / (Math.hypot(...sum) || 1)),
        );
    }
    const explain = (face) => `face ${face + 1}: ${short(areas[face])}`;
    if (middles.size <= 12 && scene.cones === figure.data.scene.cones) {
      const taken = [];
      for (const [face, middle] of [...middles].sort(([a], [b]) => areas[b] - areas[a])) {
        const inward = scene.globe.see(scene.cones[0][face]);
        const at = plane.at(middle.map((value, axis) => value - 0.17 * inward[axis]));
        at[0] = Math.max(3 * pen.em, Math.min(pen.width - 3 * pen.em, at[0]));
        if (taken.some(([x, y]) => Math.abs(x - at[0]) < 6 * pen.em && Math.abs(y - at[1]) < pen.em)) continue;
        taken.push(at);
        pen.text(explain(face), at, { size: 0.85, halo: true });
      }
    }
    scene.drawNormals(plane);
    const faces = [...middles.keys()];
    pen.spots(
      [...middles.values()].map((middle) => plane.at(middle)),
      (index) => [explain(faces[index])],
    );
    pen.describe(
      `A cone ${scene.hint}. Areas of the faces in sight: ${faces.slice(0, 12).map(explain).join(", ") || "none"}.`,
    );
  });
  const { column, update } = streamColumn(figure);
  const landed = landingPanel(figure, column);
  figure.panel({ height: 0.96 }, (pen) => drawChart(pen, figure.data.chart));
  return () => [scene.update(), update(), landed()];
}
