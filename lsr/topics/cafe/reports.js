// Customers' reports on one pair of drinks, and lines between the two.
import { tag } from "./cafe.js";
import { angleOf } from "../../figures/web/plane.js";

const LETTERED = 40;

export const dotRadius = (pen, count) => pen.em * (count <= LETTERED ? 0.66 : Math.max(0.13, 2.9 / Math.sqrt(count)));

/** The first `count` customers, each marked by the drink of the pair that they put higher. `grown(index)` is 0 to 1. */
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

/** Tint each side of a line by the drink that it stands for there. */
export function drawSides(plane, normal, pair) {
  pair.forEach((label, side) =>
    plane.sector(angleOf(normal) + (side - 0.5) * Math.PI, Math.PI, { fill: label, alpha: 0.13 }),
  );
}

/** Name the sides, over everything else. */
export function nameSides(plane, normal, pair) {
  pair.forEach((label, side) => {
    const at = plane.polar(angleOf(normal) + side * Math.PI, 0.8);
    tag(plane.pen, plane.pen.theme.name(label), at, { bold: true });
  });
}

/** The two wedges in which a line differs from the true one. */
export const drawError = (plane, truth, normal) => plane.between(truth, normal, { fill: "wrong", alpha: 0.3 });

/** The true line. Its halo keeps the dashes in sight on top of a line that has found it. */
export function drawTruth(plane, truth) {
  plane.boundary(truth, { colour: "paper", width: 2.8 });
  plane.boundary(truth, { colour: "truth", width: 1.8, dash: [6, 5] });
}

/** Ring the reports, among the first `count`, that have the pair the wrong way round. */
export function ringFlipped(plane, { points, flipped }, count) {
  const radius = dotRadius(plane.pen, count);
  const pixels = flipped.filter((index) => index < count).map((index) => plane.within(points[index]));
  const style = { colour: "ink", width: Math.min(2, radius / 4) };
  plane.pen.dots(pixels, 1.15 * radius, style);
}

export const TRUTH_LEGEND = [
  { name: "true line", colour: "truth", dash: [5, 4] },
  { name: "the line's error", colour: "wrong", mark: "area" },
  { name: "flipped report", colour: "ink", mark: "ring" },
];
