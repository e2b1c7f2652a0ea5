// The drinks in a row, with the verdicts that point backward above it, and the others below.
/** @import { Pen, Style } from "../../figures/web/pen.js" */
import { plural } from "../../figures/web/format.js";

const MOST_DRAWN = 36;

/** The verdicts [winner, loser] that go against an order. @type {(order: number[], arcs: number[][]) => number[][]} */
export const backward = (order, arcs) => arcs.filter(([winner, loser]) => order.indexOf(winner) > order.indexOf(loser));

/**
 * The drinks glide from their `earlier` order. A backward verdict between two groups is sure to be reversed.
 * @param {Pen} pen
 * @param {{ groups: number[][], pivot?: number | null }} step
 * @param {number[][]} arcs
 * @param {{ earlier?: number[], glide?: number }} [motion]
 */
export function drawRepair(pen, { groups, pivot = null }, arcs, { earlier = groups.flat(), glide = 1 } = {}) {
  const { em, theme } = pen;
  const order = groups.flat();
  const pitch = Math.min(11 * em, pen.width / order.length);
  const left = (pen.width - pitch * order.length) / 2;
  const radius = Math.min(1.15 * em, 0.42 * pitch);
  const named = theme.names.length > 0 && pitch > 6 * em;
  const row = pen.height / 2 - (named ? 0.7 * em : 0);
  const [top, bottom] = [row - radius - 7, row + radius + 7 + (named ? 1.4 * em : 0)];
  /** @type {(label: number) => number} */
  const x = (label) => left + pitch * (0.5 + (1 - glide) * earlier.indexOf(label) + glide * order.indexOf(label));
  for (const group of groups.filter(({ length }) => length > 1)) {
    const box = { x: left + order.indexOf(group[0]) * pitch + 2, y: top + 2, width: group.length * pitch - 4 };
    pen.box({ ...box, height: bottom - top - 4 }, { fill: "faint", alpha: 0.5 });
  }
  /** @type {(arc: number[], y: number, side: number, style: Style) => void} */
  const drawArc = (arc, y, side, style) => {
    const [from, to] = arc.map(x);
    const share = Math.abs(to - from) / (pitch * (order.length - 1));
    // Long verdicts land nearer a drink's middle, so that no two heads meet.
    const aside = Math.sign(to - from) * (1 - share) * Math.min(2 * em, 0.4 * pitch);
    const peak = y + side * 1.3 * (top - 2 * em) * (0.15 + 0.85 * share);
    pen.path((context) => {
      context.moveTo(from + aside, y);
      context.bezierCurveTo(from + aside, peak, to - aside, peak, to - aside, y + side * 6);
    }, style);
    pen.arrow([to - aside - Math.sign(to - from) * 2, y + side * 9], [to - aside, y], { ...style, head: 9 });
  };
  const against = backward(order, arcs);
  const sure = against.filter(([winner, loser]) => !groups.some((one) => one.includes(winner) && one.includes(loser)));
  for (const arc of arcs.length <= MOST_DRAWN ? arcs : against) {
    if (sure.includes(arc)) drawArc(arc, top, -1, { colour: "cycle", width: sure.length > 8 ? 1.2 : 3 });
    else if (against.includes(arc)) drawArc(arc, top, -1, { colour: "ink", width: 1.3, alpha: 0.7 });
    else drawArc(arc, bottom, 1, { colour: "muted", width: 1.2, alpha: 0.45 });
  }
  for (const label of order) {
    pen.chip(label, [x(label), row], radius);
    if (label === pivot) pen.circle([x(label), row], radius + 3, { colour: "ink", width: 2.5 });
    if (named) pen.text(theme.name(label), [x(label), row + radius + 0.9 * em], { bold: label === pivot });
  }
  const done = groups.length === order.length && against.length > 0;
  const above = `← ${plural(against.length, "verdict")} ${done ? "to reverse" : "pointing backward"}`;
  const below = `${plural(arcs.length - against.length, "verdict")} pointing forward →`;
  pen.text(above, [pen.width / 2, 0.8 * em], { colour: done ? "cycle" : "ink", bold: true });
  pen.text(below, [pen.width / 2, pen.height - 0.8 * em], { colour: "muted" });
  pen.title = "The repair";
  pen.describe(`The order so far is ${order.map(theme.name).join(", ")}, with ${above.slice(2)}.`);
}
