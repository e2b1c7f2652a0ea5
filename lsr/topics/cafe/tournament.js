/** @import { Colour, Pen } from "../../figures/web/pen.js" */
import { onTriangle } from "./pairs.js";
import { direction, TURN } from "../../figures/web/plane.js";

const FULL_DETAIL = 9;

/**
 * Labels round a circle, with `arcs` [winner, loser] between them. Beyond FULL_DETAIL labels the
 * ordinary arcs fade, so that cycles and `wrong(index)` arcs stand out, or just the `shown(index)` ones.
 * Returns each arc's ends in pixels.
 * @param {Pen} pen
 * @param {Box} box
 * @param {{ k: number, arcs: number[][], wrong?: (index: number) => boolean, shown?: ((index: number) => boolean) | false,
 *   names?: string[], outline?: (label: number) => Colour }} tournament
 */
export function drawTournament(pen, box, { k, arcs, wrong = () => false, shown, names, outline = () => "paper" }) {
  const chip = Math.min(1.15 * pen.em, (Math.min(box.width, box.height) * 1.2) / k);
  // A few names fit above and below their labels, which leaves more room for the circle.
  const stacked = names && k <= 6 ? 1.4 * pen.em : 0;
  const side = names ? Math.min(box.width / 4, Math.max(...names.map((name) => pen.measure(name, 0.9)))) : 0;
  const radius = Math.max(
    10,
    Math.min(box.width - (stacked ? 0.5 : 2) * side, box.height - 2 * stacked) / 2 - chip - 4,
  );
  const place = (/** @type {number} */ label) => {
    const [x, y] = direction(TURN / 4 - ((label + (k === 2 ? -0.5 : 0)) * TURN) / k, radius);
    return [box.x + box.width / 2 + x, box.y + box.height / 2 - y];
  };
  const ends = arcs.map(([winner, loser]) => {
    const [from, to] = [place(winner), place(loser)];
    const gap = (chip + 2) / Math.hypot(to[0] - from[0], to[1] - from[1]);
    const along = (/** @type {number} */ share) => from.map((value, axis) => value + (to[axis] - value) * share);
    return [along(gap), along(1 - gap)];
  });
  const cyclic = onTriangle(k, arcs);
  const marked = arcs.map((_, index) => (shown ? shown(index) : cyclic[index] || wrong(index)));
  const crowded = marked.filter(Boolean).length > 30;
  if (k > FULL_DETAIL)
    pen.layer("arcs", [k, box.y, side], (inner) =>
      ends.forEach((arc) => inner.line(arc, { colour: "faint", alpha: 0.6 })),
    );
  else
    ends.forEach(
      (arc, index) => marked[index] || pen.arrow(arc[0], arc[1], { colour: "muted", alpha: 0.45, width: 1.2, head: 9 }),
    );
  ends.forEach((arc, index) => {
    const style = { colour: cyclic[index] ? "cycle" : "wrong", dash: wrong(index) ? [7, 4] : [] };
    if (marked[index])
      pen.arrow(arc[0], arc[1], {
        ...style,
        ...(crowded ? { width: 1.2, head: 7, alpha: wrong(index) ? 1 : 0.3 } : { width: 3, head: 13 }),
      });
  });
  for (let label = 0; label < k; label += 1) {
    const [x, y] = place(label);
    pen.chip(label, [x, y], chip, outline(label));
    const right = x >= box.x + box.width / 2 - 1;
    const style = { align: right ? "left" : "right", size: 0.9, most: side + 1, halo: true };
    const up = y <= box.y + box.height / 2 ? -1 : 1;
    if (names && stacked) pen.text(names[label], [x, y + up * (chip + 0.75 * pen.em)], { ...style, align: "center" });
    else if (names) pen.text(names[label], [x + (right ? 1 : -1) * (chip + 3), y], style);
  }
  return ends;
}
