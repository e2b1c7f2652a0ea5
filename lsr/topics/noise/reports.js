// True rankings beside their reports. Each drink is joined to itself, so every crossing is one flipped pair.
/** @import { Pen } from "../../figures/web/pen.js" */
import { plural } from "../../figures/web/format.js";
import { labelsOf } from "../../figures/web/theme.js";
import { pairsOf } from "../cafe/pairs.js";

const MOST_RINGED = 20;

/**
 * For each flipped pair, how far across its two strands cross, and at which place.
 * @type {(truth: number[], report: number[]) => number[][]}
 */
function crossings(truth, report) {
  const ends = truth.map((label) => report.indexOf(label));
  return pairsOf(truth.length).flatMap(([upper, lower]) => {
    if (ends[upper] < ends[lower]) return [];
    const across = (lower - upper) / (lower - upper + ends[upper] - ends[lower]);
    return [[across, upper + across * (ends[upper] - upper)]];
  });
}

/** @param {number} count */
const flipsText = (count) => (count ? plural(count, "flip") : "no flip");

/** @type {(pen: Pen, box: Box, orders: number[][], large: boolean) => number} Returns the number of flips. */
function drawStrands(pen, box, [truth, report], large) {
  const pitch = box.height / truth.length;
  const at = (/** @type {number[]} */ [across, place]) => [box.x + across * box.width, box.y + (place + 0.5) * pitch];
  const flips = crossings(truth, report);
  truth.forEach((label, place) => {
    const ends = [at([0, place]), at([1, report.indexOf(label)])];
    // An edge keeps the palest drinks in sight.
    if (large) pen.line(ends, { colour: "muted", alpha: 0.5, width: Math.min(4, pitch / 3) + 1.2 });
    pen.line(ends, { colour: label, width: Math.min(large ? 4 : 2.2, pitch / 3) });
    if (!large) return pen.dots(ends, Math.min(3.5, pitch / 2.4), { fill: label });
    return ends.forEach(([x, y], side) => {
      const [radius, name] = [Math.min(pen.em, 0.48 * pitch), pen.theme.names[label]];
      pen.chip(label, [x, y], radius);
      if (name) pen.text(name, [x + (side ? 1 : -1) * (radius + 5), y], { align: side ? "left" : "right" });
    });
  });
  if (large && flips.length <= MOST_RINGED)
    pen.dots(flips.map(at), Math.min(9, pitch / 3), { colour: "noise", width: 2.5 });
  return flips.length;
}

/**
 * One customer's report drawn large, and the first few small, to choose from.
 * @type {(pen: Pen, data: Py.RatesPicture, customer: number, choose: (customer: number) => void) => void}
 */
export function drawReportStrands(pen, { clean, noisy }, customer, choose) {
  const { em, theme, width, height } = pen;
  const orders = (/** @type {number} */ index) => [clean[index], noisy[index]].map(labelsOf);
  const wide = width > 52 * em;
  const [across, down] = wide ? [0.52 * width, height] : [width, height - 7 * em];
  const side = Math.max(3.4 * em, ...theme.names.map((name) => pen.measure(name) + 1.6 * em));
  const box = { x: side, y: 3.3 * em, width: across - 2 * side, height: down - 5 * em };
  pen.heading(`Customer ${customer + 1}, best drink at the top`);
  ["true ranking", "report"].forEach((text, at) =>
    pen.text(text, [box.x + at * box.width, 2.6 * em], { colour: "muted" }),
  );
  const count = drawStrands(pen, box, orders(customer), true);
  const verdict = count ? `${flipsText(count)}: each crossing is a pair in the wrong order` : "no flip";
  pen.text(verdict, [across / 2, down - 0.8 * em], { colour: count ? "noise" : "muted", bold: true });

  const [left, top, columns, rows] = wide ? [0.58 * width, 2 * em, 5, 2] : [0, down + 1.8 * em, 5, 1];
  const cell = { width: (width - left - 2) / columns, height: (height - top - 2) / rows };
  const title = `${wide ? "The first ten" : "More"} customers${pen.hint(": choose one", { alone: true })}`;
  pen.text(title, [left, wide ? 0.65 * em : top - 0.8 * em], { align: "left", bold: true });
  const first = wide ? 0 : customer - (customer % columns);
  const cells = clean.slice(0, columns * rows).map((_, at) => {
    const [x, y] = [left + 1 + (at % columns) * cell.width, top + Math.floor(at / columns) * cell.height];
    if (first + at === customer) pen.box({ x, y, ...cell }, { colour: "accent", width: 2 });
    const inner = { x: x + 0.2 * cell.width, y: y + 0.06 * cell.height, width: 0.6 * cell.width };
    const flips = drawStrands(pen, { ...inner, height: 0.88 * cell.height - 1.3 * em }, orders(first + at), false);
    const style = { colour: flips ? "noise" : "muted", bold: flips > 0, size: 0.93 };
    pen.text(flipsText(flips), [x + cell.width / 2, y + 0.96 * cell.height - 0.7 * em], style);
    return { x, y };
  });
  /** @param {number[]} pixel */
  const pick = ([x, y]) => {
    const hit = cells.findLastIndex((corner) => corner.x <= x && corner.y <= y);
    if (hit >= 0) choose(first + hit);
  };
  pen.onClick(pick, { alone: true });
  const [truth, report] = orders(customer).map((order) => order.map(theme.name).join(", "));
  pen.describe(`Customer ${customer + 1} truly ranks ${truth}, and reports ${report}: ${flipsText(count)}.`);
}
