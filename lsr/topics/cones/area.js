// A region's walls with their areas, and perhaps the running estimate of their sum.
/** @import { Plane } from "../../figures/web/plane.js" */
/** @import { Pieces } from "./sphere.js" */
import { short } from "../../figures/web/format.js";
import { dot } from "../../figures/web/plane.js";
import { Region } from "./region.js";
import { Replay } from "./replay.js";
import { fillCones, strokeFaces, unit } from "./sphere.js";

const MOST_NAMED = 12;

/** The middle of each face that is in sight, by the face's number. @param {Pieces} cone */
function middlesOf(cone) {
  /** @type {Map<number, number[]>} */
  const sums = new Map();
  for (const { face, points } of cone.flat().filter((side) => side.face >= 0)) {
    const start = sums.get(face) ?? [0, 0, 0];
    const sum = points.reduce((total, point) => total.map((value, axis) => value + point[axis]), start);
    sums.set(face, sum);
  }
  return [...sums].map(([face, sum]) => ({ face, middle: unit(sum) }));
}

/** @type {Script<Py.WallAreas>} */
export default function area(board) {
  const region = new Region(board);
  /** @type {ReturnType<typeof middlesOf>} */
  let middles = [];

  /** @param {Plane} plane */
  function drawWalls(plane) {
    const cone = region.pieces(region.cones[0]);
    if (!region.drinks) fillCones(plane, [cone], "ink", 0.1);
    strokeFaces(plane, cone, () => ({ colour: "truth", width: 3 }));
    const seen = region.cones[0].map((normal) => region.globe.see(normal));
    const isCorner = (/** @type {number[]} */ end) =>
      seen.filter((normal) => Math.abs(dot(normal, end)) < 1e-9).length > 1;
    const corners = cone
      .flat()
      .map(({ points }) => points[0])
      .filter(isCorner);
    plane.pen.dots(
      corners.map((corner) => plane.at(corner)),
      4,
      { fill: "paper", colour: "truth", width: 2 },
    );
    middles = middlesOf(cone);
  }

  /** @type {(plane: Plane, areas: number[]) => void} */
  function writeAreas(plane, areas) {
    const { pen } = plane;
    /** @type {number[][]} */
    const taken = [];
    for (const { face, middle } of middles.toSorted((a, b) => areas[b.face] - areas[a.face])) {
      const inward = region.globe.see(region.cones[0][face]);
      const at = plane.at(middle.map((value, axis) => value * (region.flat ? 0.85 : 1) - 0.17 * inward[axis]));
      if (taken.some(([x, y]) => Math.abs(x - at[0]) < 5 * pen.em && Math.abs(y - at[1]) < pen.em)) continue;
      taken.push(at);
      pen.text(`area ${short(+areas[face].toPrecision(2))}`, at, { size: 0.9, halo: true });
    }
  }

  board.panel({ grow: 1.3, basis: 330 }, (pen) => {
    const areas = region.dragged ? [] : board.data.areas;
    const plane = region.begin(pen, drawWalls);
    if (replay) region.drawSamples(plane, replay);
    region.drawHandles(plane, Boolean(replay));
    if (middles.length <= MOST_NAMED && areas.length) writeAreas(plane, areas);
    const told = middles.map(({ face }) => {
      return `wall ${region.shapes.face_names[face]}${areas.length ? `: area ${short(areas[face])}` : ""}`;
    });
    const pixels = middles.map(({ middle }) => plane.at(middle));
    pen.spots(pixels, (index) => [told[index]]);
    pen.describe(`${pen.title}. In sight: ${told.slice(0, MOST_NAMED).join(", ") || "no wall"}.`);
  });
  const replay = board.data.stream.history.length ? new Replay(board) : null;
  board.chart(replay ? 1 : 0, { basis: replay ? 260 : 380 });
  return () => {
    region.update();
    replay?.update();
  };
}
