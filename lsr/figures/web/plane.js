// The plane, or a slice through the origin, drawn as a disc. Angles run anticlockwise from the x axis.
/** @import { Pen, Style } from "./pen.js" */
export const TURN = 2 * Math.PI;

/** @param {number} angle */
export const wrap = (angle) => ((angle % TURN) + TURN) % TURN;
/** @param {number} angle */
export const signed = (angle) => wrap(angle + Math.PI) - Math.PI;
/** @param {number} angle */
export const direction = (angle, length = 1) => [length * Math.cos(angle), length * Math.sin(angle)];
/** @param {number[]} vector */
export const angleOf = ([x, y]) => wrap(Math.atan2(y, x));
/** @type {(u: number[], v: number[]) => number} */
export const dot = (u, v) => u.reduce((sum, value, axis) => sum + value * v[axis], 0);
/** @type {(u: number[], v: number[]) => number[]} */
export const minus = (u, v) => u.map((value, axis) => value - v[axis]);

/**
 * The angle between two vectors of any dimension, in a form that stays exact near 0 and π.
 * @type {(u: number[], v: number[]) => number}
 */
export function angleBetween(u, v) {
  const [a, b] = [u, v].map((vector) => {
    const length = Math.hypot(...vector) || 1;
    return vector.map((value) => value / length);
  });
  return 2 * Math.atan2(Math.hypot(...minus(a, b)), Math.hypot(...a.map((value, axis) => value + b[axis])));
}

export class Plane {
  /**
   * The largest disc in `box`, `margin` pixels clear of its edge; its rim is at distance `reach`. It follows
   * the panel's zoom unless it is `fixed`, and while zoomed, all that the pen draws next stays inside `box`.
   * @param {Pen} pen
   * @param {Box} box
   */
  constructor(pen, box, { reach = 1, margin = 6, fixed = false } = {}) {
    const centre = [box.x + box.width / 2, box.y + box.height / 2];
    const radius = Math.max(10, Math.min(box.width, box.height) / 2 - margin);
    const { factor, shift: radii } = fixed ? { factor: 1, shift: [0, 0] } : pen.view;
    const shift = radii.map((value) => value * radius);
    this.pen = pen;
    this.centre = centre.map((value, axis) => value + shift[axis]);
    this.radius = radius * factor;
    this.unit = this.radius / reach;
    // The shares of the radius that can be in sight. Dashed lines a million pixels long would be slow.
    const [away, diagonal] = [Math.hypot(...shift), Math.hypot(box.width, box.height)];
    this.inSight = (/** @type {number} */ share) =>
      Math.max((away - diagonal) / this.radius, Math.min((away + diagonal) / this.radius, share));
    if (fixed) return;
    pen.plane ??= { centre, radius };
    if (factor === 1) return;
    pen.plane.window = box;
    pen.box(box, { colour: "faint" });
    pen.context.clip();
  }

  /**
   * Say that the ranker is wrong on a sector, so that the panel offers to zoom to the widest such.
   * @type {(start: number, width: number) => void}
   */
  markError(start, width) {
    const { plane } = this.pen;
    if (plane && Math.abs(width) > (plane.error?.width ?? 1e-9))
      plane.error = { angle: start + width / 2, width: Math.abs(width) };
  }

  /** Name the axes inside the rim: left, right, down, up. By default they are the drawing's `axes`. */
  nameAxes(names = this.pen.theme.axes) {
    const { em } = this.pen;
    /** @type {[turns: number, align: string, across: number, down: number][]} */
    const places = [
      [0.5, "left", 0.4, -0.7],
      [0, "right", -0.4, -0.7],
      [0.75, "center", 0, -0.9],
      [0.25, "center", 0, 0.9],
    ];
    places.forEach(([turns, align, across, down], side) => {
      const [x, y] = this.polar(turns * TURN);
      if (names[side])
        this.pen.text(names[side], [x + across * em, y + down * em], { align, colour: "muted", size: 0.9, halo: true });
    });
  }

  /** The pixel of a point of the plane. @param {number[]} point */
  at([x, y]) {
    return [this.centre[0] + x * this.unit, this.centre[1] - y * this.unit];
  }

  /**
   * The same, but drawn in to the rim if it lies beyond: only its direction decides its ranking.
   * @param {number[]} point
   */
  within(point) {
    const shrink = Math.min(1, this.radius / (Math.hypot(...point) * this.unit));
    return this.at(point.map((value) => value * shrink));
  }

  /** The point of the plane under a pixel. @param {number[]} pixel */
  from([x, y]) {
    return [(x - this.centre[0]) / this.unit, (this.centre[1] - y) / this.unit];
  }

  /** The pixel at an angle, a share of the way out to the rim. @param {number} angle */
  polar(angle, share = 1) {
    return this.at(direction(angle, (share * this.radius) / this.unit));
  }

  /** @param {Style} [style] */
  rim(style = { colour: "faint" }) {
    this.pen.circle(this.centre, this.radius, style);
  }

  /** @param {() => void} draw */
  clip(draw) {
    this.pen.clip((context) => context.arc(this.centre[0], this.centre[1], this.radius, 0, TURN), draw);
  }

  /**
   * The part of the disc from angle `start`, `width` wide, between two shares of the radius.
   * @type {(start: number, width: number, style: Style, inner?: number, outer?: number) => void}
   */
  sector(start, width, style, inner = 0, outer = 1) {
    this.pen.path((context) => {
      context.arc(this.centre[0], this.centre[1], this.inSight(outer) * this.radius, -start, -start - width, width > 0);
      context.arc(this.centre[0], this.centre[1], this.inSight(inner) * this.radius, -start - width, -start, width < 0);
      context.closePath();
    }, style);
  }

  /**
   * The part of the disc whose distance along the unit `normal` lies between `from` and `to`.
   * @type {(normal: number[], from: number, to: number, style: Style) => void}
   */
  strip([x, y], from, to, style) {
    const reach = this.radius / this.unit;
    /** @type {(along: number, across: number) => number[]} */
    const corner = (along, across) => this.at([along * x - across * y, along * y + across * x]);
    const corners = [corner(from, reach), corner(from, -reach), corner(to, -reach), corner(to, reach)];
    this.clip(() => this.pen.shape(corners, style));
  }

  /** @type {(angle: number, style: Style, inner?: number, outer?: number) => void} */
  ray(angle, style, inner = 0, outer = 1) {
    this.pen.line(
      [inner, outer].map((share) => this.polar(angle, this.inSight(share))),
      style,
    );
  }

  /** The boundary of the halfspace with this normal. @type {(normal: number[], style: Style) => void} */
  boundary(normal, style) {
    for (const side of [-0.5, 0.5]) this.ray(angleOf(normal) + side * Math.PI, style);
  }

  /**
   * Mark the two wedges on which two halfspaces disagree as an error, and shade them if there is a style.
   * @type {(normal: number[], other: number[], style?: Style | false) => void}
   */
  between(normal, other, style) {
    const [start, width] = [angleOf(normal) + Math.PI / 2, signed(angleOf(other) - angleOf(normal))];
    this.markError(start, width);
    if (style) for (const side of [0, Math.PI]) this.sector(start + side, width, style);
  }

  /**
   * A handle's callbacks for something that only has an angle.
   * @type {(angle: () => number, setAngle: (to: number) => void) => { move(at: number[]): void, turn(by: number): void }}
   */
  turning(angle, setAngle) {
    return { move: (at) => setAngle(angleOf(this.from(at))), turn: (by) => setAngle(wrap(angle() + by)) };
  }
}
