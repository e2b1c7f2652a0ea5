// Names written round a disc, in place of a legend.
/** @import { Colour, Pen } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */

/** The margin that leaves room for them. @param {Pen} pen */
export const rimMargin = (pen) => 1.6 * pen.em;

/**
 * Write each text just outside the rim, at its angle. One that would cover an earlier one moves along the rim.
 * @param {Plane} plane
 * @param {{ angle: number, text: string, colour: Colour }[]} names
 */
export function nameOnRim(plane, names) {
  const { pen } = plane;
  /** @type {number[][]} */
  const taken = [];
  for (const { angle, text, colour } of pen.view.factor === 1 ? names : []) {
    const half = pen.measure(text, 1, true) / 2 + 3;
    const places = [0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6].map((step) => {
      const turned = angle + (step * 1.2 * pen.em) / plane.radius;
      const [x, y] = plane.polar(turned, 1 + pen.em / plane.radius);
      const aside = half * Math.max(-1, Math.min(1, 2.5 * Math.cos(turned)));
      return [Math.max(half, Math.min(pen.width - half, x + aside)), y];
    });
    const clear = places.find(([x, y]) =>
      taken.every((other) => Math.abs(other[0] - x) > other[2] + half || Math.abs(other[1] - y) > 1.1 * pen.em),
    );
    taken.push([...(clear ?? places[0]), half]);
    pen.text(text, clear ?? places[0], { colour, bold: true, halo: true });
  }
}
