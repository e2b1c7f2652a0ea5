// What the class's pictures share.
/** @import { Pen } from "../../figures/web/pen.js" */

/**
 * Say whose answers these are, on the picture itself, so that a saved one says it too. Returns the box left below.
 * @type {(pen: Pen, simulated: boolean, title: string) => Box}
 */
export const classHeading = (pen, simulated, title) =>
  pen.heading(simulated ? `SIMULATED CLASS, no real people · ${title}` : title);

/** @type {(pen: Pen, label: number, at: number[]) => void} */
export function namedChip(pen, label, [x, y]) {
  pen.chip(label, [x + 0.7 * pen.em, y], 0.7 * pen.em);
  pen.text(pen.theme.name(label), [x + 1.7 * pen.em, y], { align: "left" });
}
