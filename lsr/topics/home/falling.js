// Errors against customers, on logarithmic axes. The story draws this itself, to spare saved pages plotly's size.
/** @import { Pen } from "../../figures/web/pen.js" */
import { short } from "../../figures/web/format.js";

const DECADES = [1, 0.1, 0.01, 0.001, 0.0001];

/**
 * Draw the axes. Returns `at(size, error)`, its inverse `errorAt(y)`, and the plot's edges in pixels.
 * @param {Pen} pen
 * @param {Box} box
 * @param {number[]} sizes
 * @param {number[]} errorRange
 */
export function fallingAxes(pen, box, sizes, [low, high]) {
  const { em } = pen;
  const [left, right] = [box.x + 3.2 * em, box.x + box.width - 1.5 * em];
  const [top, bottom] = [box.y + 0.8 * em, box.y + box.height - 3.2 * em];
  /** @type {(value: number, from: number, to: number) => number} */
  const along = (value, from, to) => Math.log(value / from) / Math.log(to / from);
  /** @type {(size: number, error: number) => number[]} */
  const at = (size, error) => [
    left + 0.5 * em + (right - left - 0.5 * em) * along(size, sizes[0], Math.max(...sizes)),
    bottom - (bottom - top) * along(Math.max(low, Math.min(high, error)), low, high),
  ];
  const small = { colour: "muted", size: 0.87 };
  for (const error of DECADES.filter((each) => each >= low && each <= high)) {
    const y = at(sizes[0], error)[1];
    pen.line([[left, y], [right, y]], { colour: "faint" }); // prettier-ignore
    pen.text(short(error, "%"), [left - 0.4 * em, y], { ...small, align: "right" });
  }
  const every = (right - left) / sizes.length < 2.3 * em ? 2 : 1;
  sizes.forEach((size, place) => place % every || pen.text(short(size), [at(size, low)[0], bottom + em], small));
  pen.text("customers, doubling at each step", [(left + right) / 2, bottom + 2.4 * em], { ...small, size: 0.93 });
  const errorAt = (/** @type {number} */ y) => low * (high / low) ** ((bottom - y) / (bottom - top));
  return { at, errorAt, left, right, top, bottom };
}
