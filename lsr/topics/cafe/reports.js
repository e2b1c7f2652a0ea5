// Customers' reports on one pair of drinks, and lines between the two.
/** @import { Pen } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
import { nameRay, tag } from "./cafe.js";
import { angleOf, signed } from "../../figures/web/plane.js";

const LETTERED = 40;

/** @type {(pen: Pen, count: number) => number} */
export const dotRadius = (pen, count) => pen.em * (count <= LETTERED ? 0.66 : Math.max(0.13, 2.9 / Math.sqrt(count)));

/**
 * The first `count` customers, each marked by the drink of the pair that they put higher. `grown(index)` is 0 to 1.
 * @param {Plane} plane
 * @param {{ points: number[][], wins: number[], pair: number[] }} reports
 * @param {number} count
 * @param {(index: number) => number} [grown]
 */
export function drawReports(plane, { points, wins, pair }, count, grown = () => 1) {
  const { pen } = plane;
  const radius = dotRadius(pen, count);
  points.slice(0, count).forEach((point, index) => {
    const [at, size, label] = [plane.within(point), radius * grown(index), pair[1 - wins[index]]];
    if (size < 0.5) return;
    if (count <= LETTERED) pen.chip(label, at, size);
    else pen.dots([at], size, { fill: label }, wins[index] ? "circle" : "diamond");
  });
}

/**
 * Tint each side of a line by the drink that it stands for there.
 * @type {(plane: Plane, normal: number[], pair: number[]) => void}
 */
export function drawSides(plane, normal, pair) {
  pair.forEach((label, side) =>
    plane.sector(angleOf(normal) + (side - 0.5) * Math.PI, Math.PI, { fill: label, alpha: 0.13 }),
  );
}

/** Name the sides, over everything else. @type {typeof drawSides} */
export function nameSides(plane, normal, pair) {
  pair.forEach((label, side) => {
    const at = plane.polar(angleOf(normal) + side * Math.PI, 0.8);
    tag(plane.pen, plane.pen.theme.name(label), at, { bold: true });
  });
}

/**
 * The two wedges in which a line differs from the true one.
 * @type {(plane: Plane, truth: number[], normal: number[]) => void}
 */
export const drawError = (plane, truth, normal) => plane.between(truth, normal, { fill: "wrong", alpha: 0.3 });

/**
 * The true line. Its halo keeps the dashes in sight on top of a line that has found it.
 * @type {(plane: Plane, truth: number[]) => void}
 */
export function drawTruth(plane, truth) {
  plane.boundary(truth, { colour: "paper", width: 2.8 });
  plane.boundary(truth, { colour: "truth", width: 1.8, dash: [6, 5] });
}

/**
 * Ring the reports, among the first `count`, that have the pair the wrong way round.
 * @type {(plane: Plane, reports: { points: number[][], flipped: number[] }, count: number) => void}
 */
export function ringFlipped(plane, { points, flipped }, count) {
  const radius = dotRadius(plane.pen, count);
  const pixels = flipped.filter((index) => index < count).map((index) => plane.within(points[index]));
  const style = { colour: "noise", width: Math.min(2.5, radius / 3.5) };
  plane.pen.dots(pixels, 1.35 * radius, style);
}

/**
 * Name a line and the true one, each on the side away from the other.
 * @type {(plane: Plane, truth: number[], normal: number[], name: string, colour: string) => void}
 */
export function nameLines(plane, truth, normal, name, colour) {
  const side = Math.sign(signed(angleOf(normal) - angleOf(truth))) || 1;
  nameRay(plane, "true line", { angle: angleOf(truth) + Math.PI / 2, share: 0.8, side: -side });
  nameRay(plane, name, { angle: angleOf(normal) + Math.PI / 2, share: 0.68, side }, { colour, bold: true });
}
