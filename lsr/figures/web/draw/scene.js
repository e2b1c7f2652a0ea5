// The panel that shows one cone or two: in the plane, on a sphere that turns, or on a slice's sphere.
import { joinNumbers } from "../link.js";
import { angleOf, direction, dot, Plane } from "./plane.js";
import { fillCones, Globe, nearPieces, strokeFaces, unit } from "./sphere.js";
import { drawPlanePoints, drawPoints } from "./stream.js";

const LOOKS = [
  { name: "v", colour: "ink", reach: 0.62 },
  { name: "u", colour: "improper", reach: 0.88 },
];
const DEGREE = Math.PI / 180;

export const LEGEND = [
  { name: "cone v", colour: "ink" },
  { name: "turned cone u", colour: "improper", dash: [6, 3] },
  { name: "in only one", mark: "area", colour: "wrong" },
];

/** `figure.data.scene` is { cones, d, centre, face, handles, still, identity }; the cones have two or three columns. */
export class Scene {
  globe = new Globe();
  #identity;

  constructor(figure) {
    this.figure = figure;
  }

  update() {
    const { cones, centre, d, identity } = this.figure.data.scene;
    this.cones = cones;
    this.flat = d === 2;
    if (identity === this.#identity) return;
    this.#identity = identity;
    this.globe = new Globe();
    if (!this.flat) this.globe.face(centre, Math.asin(Math.min(1, ...cones[0].map((normal) => dot(normal, centre)))));
  }

  get hint() {
    const { d, face } = this.figure.data.scene;
    if (d > 3) return `in the 3-D slice (of ${d}-D) through the axis and face ${(face ?? 0) + 1}`;
    return this.flat ? "in the plane" : "on the unit sphere (drag to turn it)";
  }

  begin(pen, box) {
    const plane = new Plane(pen, box, { margin: 10 });
    if (!this.flat) {
      this.globe.draw(plane);
      pen.onDrag({ move: (_, by) => this.globe.turn(by.map((pixels) => pixels / plane.radius)) });
    }
    plane.rim();
    return plane;
  }

  pieces(normals) {
    return nearPieces(normals.map((normal) => this.globe.see(normal)));
  }

  drawPair(plane, cones) {
    const [first, second] = cones.map((normals) => this.pieces(normals));
    fillCones(plane, [first], "ink", 0.1);
    fillCones(plane, [first, second], "wrong", 0.35);
    strokeFaces(plane, first, () => ({ colour: "ink", width: 1.8 }));
    strokeFaces(plane, second, () => ({ colour: "improper", width: 1.8, dash: [6, 3] }));
  }

  drawSamples(plane) {
    const { stream, scene } = this.figure.data;
    if (this.cones !== scene.cones || scene.d > 3) return; // the points belong to the cones before the drag
    const near = (point) => (point[2] > 0 ? plane.at(point) : null);
    if (this.flat) drawPlanePoints(plane, stream);
    else drawPoints(plane.pen, stream, (point) => near(this.globe.see(unit(point))));
  }

  /** The normals, numbered from 1, with handles if they may be moved. */
  drawNormals(plane) {
    const { pen } = plane;
    const { handles, still, face: only } = this.figure.data.scene;
    if (!handles) return;
    this.cones.slice(0, this.flat ? 2 : 1).forEach((normals, which) => {
      const { name, colour, reach } = LOOKS[which];
      normals.forEach((normal, face) => {
        const seen = this.globe.see(normal);
        if (seen[2] < 0 || (which && (only ?? face) !== face)) return;
        const at = plane.at(seen.map((value) => value * (this.flat ? reach : 1)));
        if (this.flat) pen.line([plane.centre, at], { colour, alpha: 0.45, dash: which ? [3, 3] : [] });
        pen.circle(at, 0.72 * pen.em, { fill: "paper", colour, width: 1.6 });
        pen.text(`${name}${face + 1}`, at, { colour, size: face > 8 ? 0.65 : 0.8, bold: true });
        if (!still)
          pen.handle(`${name}${face + 1}`, at, {
            label: `Normal ${name}${face + 1}`,
            ...this.#moving(plane, which, face),
          });
      });
    });
  }

  #moving(plane, which, face) {
    // When only one face turns, the two cones share every other normal.
    const shared = (this.figure.data.scene.face ?? face) !== face;
    const put = (normal) => {
      this.cones = this.cones.map((normals, at) => (at === which || shared ? normals.with(face, normal) : normals));
    };
    const release = () => {
      const [v, u] = this.cones.map((normals) => joinNumbers(normals, 6));
      const { d } = this.figure.data.scene;
      this.figure.set({ cones: "hand", dim: d, faces: null, v, u: this.flat ? (u ?? null) : null });
    };
    if (!this.flat) return { move: (at) => put(this.globe.under(plane.from(at))), release };
    // Whole degrees, so that a hand can make two normals exactly equal or opposite.
    const snap = (angle) => put(direction(Math.round(angle / DEGREE) * DEGREE));
    return { ...plane.turning(() => angleOf(this.cones[which][face]), snap), release };
  }
}
