// The plane, or a slice through the origin, drawn as a disc. Angles run anticlockwise from the x axis.
export const TURN = 2 * Math.PI;

export const wrap = (angle) => ((angle % TURN) + TURN) % TURN;
export const signed = (angle) => wrap(angle + Math.PI) - Math.PI;
export const direction = (angle, length = 1) => [length * Math.cos(angle), length * Math.sin(angle)];
export const angleOf = ([x, y]) => wrap(Math.atan2(y, x));
export const dot = (u, v) => u.reduce((sum, value, axis) => sum + value * v[axis], 0);
export const minus = (u, v) => u.map((value, axis) => value - v[axis]);

export class Plane {
  /** The largest disc in `box`, `margin` pixels clear of its edge; its rim is at distance `reach`. */
  constructor(pen, box, { reach = 1, margin = 6 } = {}) {
    this.pen = pen;
    this.centre = [box.x + box.width / 2, box.y + box.height / 2];
    this.radius = Math.max(10, Math.min(box.width, box.height) / 2 - margin);
    this.unit = this.radius / reach;
  }

  /** The pixel of a point of the plane. */
  at([x, y]) {
    return [this.centre[0] + x * this.unit, this.centre[1] - y * this.unit];
  }

  /** The same, but drawn in to the rim if it lies beyond: only its direction decides its ranking. */
  within(point) {
    const shrink = Math.min(1, this.radius / (Math.hypot(...point) * this.unit));
    return this.at(point.map((value) => value * shrink));
  }

  /** The point of the plane under a pixel. */
  from([x, y]) {
    return [(x - this.centre[0]) / this.unit, (this.centre[1] - y) / this.unit];
  }

  /** The pixel at an angle, a share of the way out to the rim. */
  polar(angle, share = 1) {
    return this.at(direction(angle, (share * this.radius) / this.unit));
  }

  rim(style = { colour: "faint" }) {
    this.pen.circle(this.centre, this.radius, style);
  }

  clip(draw) {
    this.pen.clip((context) => context.arc(...this.centre, this.radius, 0, TURN), draw);
  }

  /** The part of the disc from angle `start`, `width` wide, between two shares of the radius. */
  sector(start, width, style, inner = 0, outer = 1) {
    this.pen.path((context) => {
      context.arc(...this.centre, outer * this.radius, -start, -start - width, width > 0);
      context.arc(...this.centre, inner * this.radius, -start - width, -start, width < 0);
      context.closePath();
    }, style);
  }

  ray(angle, style, inner = 0, outer = 1) {
    this.pen.line([this.polar(angle, inner), this.polar(angle, outer)], style);
  }

  /** The boundary of the halfspace with this normal. */
  boundary(normal, style) {
    this.ray(angleOf(normal) + Math.PI / 2, style, -1, 1);
  }

  /** The two wedges on which two halfspaces disagree. */
  between(normal, other, style) {
    const [start, width] = [angleOf(normal) + Math.PI / 2, signed(angleOf(other) - angleOf(normal))];
    for (const side of [0, Math.PI]) this.sector(start + side, width, style);
  }

  /** A handle's callbacks for something that only has an angle. */
  turning(angle, setAngle) {
    return { move: (at) => setAngle(angleOf(this.from(at))), turn: (by) => setAngle(wrap(angle() + by)) };
  }
}
