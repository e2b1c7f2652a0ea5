// A cone's faces with their areas, and the running estimate of their sum.
import { Scene } from "./cone-pair.js";
import { fillCones, strokeFaces } from "./sphere.js";
import { Replay } from "./stream.js";
import { short } from "../../figures/web/format.js";

const LEGEND = [
  { name: "a face, with its area", colour: 0 },
  { name: "a circle crossed here", mark: "dots", symbol: "diamond", colour: "wrong" },
];
const MOST_NAMED = 12;

/** The middle of each face that is in sight, by the face's number. */
function middlesOf(cone) {
  const sums = new Map();
  for (const { face, points } of cone.flat().filter((side) => side.face >= 0)) {
    const add = (sum, point) => sum.map((value, axis) => value + point[axis]);
    sums.set(face, points.reduce(add, sums.get(face) ?? [0, 0, 0]));
  }
  return new Map([...sums].map(([face, sum]) => [face, sum.map((value) => value / (Math.hypot(...sum) || 1))]));
}

export default function surface(board) {
  const scene = new Scene(board);
  let middles;

  function drawFaces(plane) {
    const cone = scene.pieces(scene.cones[0]);
    if (!scene.drinks) fillCones(plane, [cone], "ink", 0.1);
    strokeFaces(plane, cone, (face) => ({ colour: scene.given.rivals[face] ?? face, width: 9 }));
    middles = middlesOf(cone);
  }

  function nameFaces(plane, areas, explain) {
    const { pen } = plane;
    const taken = [];
    for (const [face, middle] of [...middles].sort(([a], [b]) => areas[b] - areas[a])) {
      const inward = scene.globe.see(scene.cones[0][face]);
      const at = plane.at(middle.map((value, axis) => value * (scene.flat ? 1.35 : 1) - 0.17 * inward[axis]));
      if (pen.view.factor === 1) at[0] = Math.max(3 * pen.em, Math.min(pen.width - 3 * pen.em, at[0]));
      if (taken.some(([x, y]) => Math.abs(x - at[0]) < 6 * pen.em && Math.abs(y - at[1]) < pen.em)) continue;
      taken.push(at);
      pen.text(explain(face), at, { size: 0.85, halo: true });
    }
  }

  board.panel({ grow: 1.3, basis: 330 }, (pen) => {
    const { d, faceNames } = scene.given;
    const areas = scene.dragged ? [] : board.data.areas;
    const title = scene.title(pen, "The cone");
    const plane = scene.begin(pen, pen.heading(title, LEGEND.slice(0, d > 3 ? 1 : 2)), drawFaces);
    scene.drawSamples(plane, replay);
    scene.drawHandles(plane);
    const explain = (face) => `face ${faceNames[face]}${areas.length ? `: ${short(areas[face])}` : ""}`;
    if (middles.size <= MOST_NAMED && areas.length) nameFaces(plane, areas, explain);
    const faces = [...middles.keys()];
    const pixels = [...middles.values()].map((middle) => plane.at(middle));
    pen.spots(pixels, (index) => [explain(faces[index])]);
    pen.describe(`${title}. Areas in sight: ${faces.slice(0, MOST_NAMED).map(explain).join(", ") || "none"}.`);
  });
  const replay = new Replay(board);
  board.chart(1, { basis: 260 });
  return () => {
    scene.update();
    replay.update();
  };
}
