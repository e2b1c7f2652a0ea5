// Cones as they meet the unit sphere. Seen from straight above, a cone of the plane is a sector.
/** @import { Pen } from "../../figures/web/pen.js" */
import { dot, minus, TURN } from "../../figures/web/plane.js";

/**
 * @typedef {{ face: number, points: number[][] }[][]} Pieces Outlines, as lists of sides. A seam has the face −1.
 * @typedef {{ pen: Pen, centre: number[], radius: number, at(point: number[]): number[] }} Disc
 */

/** @type {(u: number[], v: number[], share: number) => number[]} */
const mix = (u, v, share) => u.map((value, axis) => value + share * (v[axis] - value));
/** @param {number[]} v */
export const unit = (v) => v.map((value) => value / Math.hypot(...v));
/** @type {(u: number[], v: number[]) => number[]} */
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/**
 * Cut a flat polygon in space down to where every normal·x ≥ 0. Each corner says which face its next side is on.
 * @type {(polygon: number[][], normals: number[][]) => { at: number[], face: number }[]}
 */
export function cut(polygon, normals) {
  let corners = polygon.map((at) => ({ at, face: -1 }));
  normals.forEach(([x, y, z = 0], face) => {
    // Written out, because a turning sphere runs this for hundreds of faces in each frame.
    const heights = corners.map(({ at }) => at[0] * x + at[1] * y + at[2] * z);
    if (heights.every((height) => height >= 0)) return;
    /** @type {typeof corners} */
    const kept = [];
    corners.forEach((corner, index) => {
      const after = (index + 1) % corners.length;
      const inside = heights[index] >= 0;
      if (inside) kept.push(corner);
      if (inside === heights[after] >= 0) return;
      const at = mix(corner.at, corners[after].at, heights[index] / (heights[index] - heights[after]));
      kept.push({ at, face: inside ? face : corner.face });
    });
    corners = kept;
  });
  return corners;
}

/**
 * The near half of a cone, given in the viewer's coordinates: one piece for each quarter of the disc.
 * @type {(normals: number[][]) => Pieces}
 */
export function nearPieces(normals) {
  /** Quarters at an odd angle, so that no face of a tidy cone runs along a seam. @param {number} quarter */
  const rim = (quarter) => [Math.cos(0.123 + (quarter * TURN) / 4), Math.sin(0.123 + (quarter * TURN) / 4), 0];
  return [0, 1, 2, 3].map((quarter) =>
    cut([[0, 0, 1], rim(quarter), rim(quarter + 1)], normals).map(({ at, face }, index, all) => {
      const [from, to] = [unit(at), unit(all[(index + 1) % all.length].at)];
      const length = Math.hypot(...minus(from, to));
      const steps = Math.ceil(length / 0.05) || 1;
      const points = Array.from({ length: steps + 1 }, (_, step) => unit(mix(from, to, step / steps)));
      return { face: length > 1e-9 ? face : -1, points }; // a face that only touches a corner is no side
    }),
  );
}

/** The Gaussian mass of a cone in 2-D or 3-D, from the pieces that are drawn of it. @param {number[][]} normals */
export function mass(normals) {
  const halves = [1, -1].flatMap((side) => nearPieces(normals.map(([x, y, z = 0]) => [x, y, side * z])));
  let halfAreas = 0;
  for (const sides of halves) {
    const [a, ...rest] = sides.map(({ points }) => points[0]);
    rest.slice(1).forEach((c, at) => {
      const b = rest[at];
      halfAreas += Math.atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    });
  }
  return halfAreas / TURN;
}

/** The Gaussian mass that lies in just one of two cones. @param {number[][][]} cones */
export const disagreement = ([first, second]) =>
  Math.max(0, mass(first) + mass(second) - 2 * mass([...first, ...second]));

/**
 * Shade the disc from a point outward, with `alphas` at even steps up to the rim.
 * @type {(plane: Disc, from: number[], alphas: number[]) => void}
 */
export function shadeDisc({ pen, centre, radius }, from, alphas) {
  const gradient = pen.context.createRadialGradient(from[0], from[1], 0, centre[0], centre[1], radius);
  alphas.forEach((alpha, step) => {
    const opacity = Math.round(255 * alpha).toString(16);
    gradient.addColorStop(step / (alphas.length - 1), pen.theme.colour("muted") + opacity.padStart(2, "0"));
  });
  pen.circle(centre, radius, {});
  Object.assign(pen.context, { fillStyle: gradient }).fill();
}

/** Which way the sphere has been turned: the viewer's right, up and nearward axes. */
export class Globe {
  axes = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];

  /**
   * Look at a cone whose nearest face is `clearance` radians from its centre, from far enough aside to see it.
   * @type {(centre: number[], clearance: number) => void}
   */
  face(centre, clearance) {
    const right = unit(cross(Math.abs(centre[2]) > 0.9 ? [0, 1, 0] : [0, 0, 1], centre));
    this.axes = [right, cross(centre, right), centre];
    this.turn([Math.max(0.25, 2 * clearance - 1.9), 0.2]);
  }

  /** @param {number[]} angles */
  turn([across, down]) {
    /** @type {(u: number[], v: number[], angle: number) => number[]} */
    const toward = (u, v, angle) => u.map((value, axis) => value * Math.cos(angle) + v[axis] * Math.sin(angle));
    /** @type {(u: number[], v: number[], angle: number) => number[][]} */
    const spin = (u, v, angle) => [toward(u, v, angle), toward(v, u, -angle)];
    let [right, up, near] = this.axes;
    [right, near] = spin(right, near, across);
    [up, near] = spin(up, near, -down);
    this.axes = [right, up, near];
  }

  /** @param {number[]} vector */
  see(vector) {
    return this.axes.map((axis) => dot(vector, axis));
  }

  /** The point of the near half under a point of the disc. @param {number[]} point */
  under([x, y]) {
    const seen = unit([x, y, Math.sqrt(Math.max(1e-6, 1 - x * x - y * y))]);
    const columns = [0, 1, 2].map((axis) => this.axes.map((row) => row[axis]));
    return columns.map((column) => dot(seen, column));
  }

  /** Meridians and parallels, which show the turning. @param {Disc} plane */
  draw(plane) {
    const { pen, centre, radius } = plane;
    shadeDisc(plane, minus(centre, [radius / 3, radius / 3]), [0, 0.03, 0.1, 0.18]);
    /** @type {(east: number, north: number) => number[]} */
    const on = (east, north) =>
      this.see([Math.cos(east) * Math.cos(north), Math.sin(east) * Math.cos(north), Math.sin(north)]);
    const turns = Array.from({ length: 49 }, (_, step) => (step * TURN) / 48);
    for (let line = 0; line < 6; line += 1) {
      const meridian = turns.map((north) => on((line * TURN) / 12, north));
      for (const points of [meridian, turns.map((east) => on(east, ((line - 3) * TURN) / 12))]) {
        const verbs = points.map((point, step) => (point[2] > 0 && points[step - 1]?.[2] > 0 ? "lineTo" : "moveTo"));
        const pixels = points.map((point) => plane.at(point));
        pen.path((context) => pixels.forEach(([a, b], step) => context[verbs[step]](a, b)), { colour: "faint" });
      }
    }
  }
}

/**
 * Fill what lies in an odd number of these cones: one cone's inside, or two cones' disagreement.
 * @type {(plane: Disc, cones: Pieces[], colour: string | number, alpha: number) => void}
 */
export function fillCones(plane, cones, colour, alpha) {
  const { context } = plane.pen;
  const trace = () => {
    for (const sides of cones.flat().filter((piece) => piece.length)) {
      const pixels = sides.flatMap(({ points }) => points).map((point) => plane.at(point));
      context.moveTo(pixels[0][0], pixels[0][1]);
      for (const [x, y] of pixels) context.lineTo(x, y);
      context.closePath();
    }
  };
  plane.pen.path(trace, { alpha });
  context.fillStyle = plane.pen.theme.colour(colour);
  context.fill("evenodd");
}

/** @type {(plane: Disc, cone: Pieces, styleOf: (face: number) => Parameters<Pen["line"]>[1]) => void} */
export function strokeFaces(plane, cone, styleOf) {
  for (const { face, points } of cone.flat().filter((side) => side.face >= 0)) {
    const pixels = points.map((point) => plane.at(point));
    plane.pen.line(pixels, styleOf(face));
  }
}
