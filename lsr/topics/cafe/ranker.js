// Pieces of the plane that several figures share.
/** @import { Colour, Style } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
/** @import { Arc } from "./pairs.js" */
import { pairsOf } from "./pairs.js";
import { letter } from "../../figures/web/theme.js";
import { angleOf, direction, minus, signed } from "../../figures/web/plane.js";

/**
 * Many boundaries are drawn only near the rim, where they can still be told apart.
 * @type {(plane: Plane, normals: number[][], style: Style) => void}
 */
export function drawBoundaries(plane, normals, style) {
  const inner = normals.length > 45 && plane.pen.view.factor === 1 ? 0.8 : 0;
  for (const normal of normals) {
    for (const side of [-0.5, 0.5]) plane.ray(angleOf(normal) + side * Math.PI, style, inner);
  }
}

/**
 * Shade cyclic sectors, with a pointer outside the rim so that the thinnest is seen too.
 * @type {(plane: Plane, runs: Arc[]) => void}
 */
export function drawCycles(plane, runs) {
  const alpha = runs.reduce((sum, { width }) => sum + width, 0) > Math.PI ? 0.22 : 0.5;
  for (const { start, width } of runs) {
    const middle = start + width / 2;
    const beyond = (/** @type {number} */ pixels) => 1 + pixels / plane.radius;
    plane.sector(start, width, { fill: "cycle", colour: "cycle", width: 0.8, alpha });
    const tip = [
      [0, 1],
      [-5, 9],
      [5, 9],
    ].map(([side, out]) => plane.polar(middle + side / plane.radius, beyond(out)));
    plane.pen.shape(tip, { fill: "cycle" });
  }
}

/**
 * Learned boundaries against the true ones, with the wedge between each two.
 * @type {(plane: Plane, normals: number[][], truth: number[][], colour: Colour) => void}
 */
export function drawAgainstTruth(plane, normals, truth, colour) {
  // The fainter the more wedges overlap, so that together they stay see-through.
  const overlap =
    normals.reduce((sum, normal, pair) => sum + Math.abs(signed(angleOf(normal) - angleOf(truth[pair]))), 0) / Math.PI;
  const alpha = Math.min(0.18, 0.25 / overlap);
  normals.forEach((normal, pair) => plane.between(normal, truth[pair], alpha > 0.01 && { fill: "wrong", alpha }));
  drawBoundaries(plane, truth, { colour: "truth", alpha: 0.55, dash: [3, 3] });
  drawBoundaries(plane, normals, { colour, width: 1.3 });
  plane.rim();
}

/**
 * The pixels, pushed apart until they are about `gap` from each other, so that no letter hides another.
 * @type {(pixels: number[][], gap: number) => number[][]}
 */
export function apart(pixels, gap) {
  const places = pixels.map((pixel) => [...pixel]);
  for (let round = 0, crowded = true; crowded && round < 30; round += 1) {
    crowded = false;
    for (const [i, j] of pairsOf(places.length)) {
      const between = minus(places[j], places[i]);
      const length = Math.hypot(...between);
      if (length > gap - 0.5) continue;
      const push = direction(length > 0.01 ? angleOf(between) : i + j, (gap - length) / 2);
      [places[i], places[j]] = [minus(places[i], push), places[j].map((value, axis) => value + push[axis])];
      crowded = true;
    }
  }
  return places;
}

/**
 * The rows of a matrix as lettered arrows, named if they have names. With `moved` and `released` they can be
 * dragged: only where Python answers, unless that works `alone`.
 * @param {Plane} plane
 * @param {number[][]} rows
 * @param {{ moved?: (label: number, to: number[]) => void, released?: () => void, alone?: boolean, arrows?: boolean,
 *   named?: boolean }} [options]
 */
export function drawRows(plane, rows, { moved, released, alone, arrows = true, named = true } = {}) {
  const { pen } = plane;
  const radius = (rows.length > 12 ? 0.65 : 0.9) * pen.em;
  if (arrows)
    for (const row of rows) pen.line([plane.centre, plane.within(row)], { colour: "ink", width: 1.6, alpha: 0.75 });
  const tips = rows.map((row) => plane.within(row));
  const chips = apart(tips, 2 * radius);
  tips.forEach((tip, label) => {
    pen.line([tip, chips[label]], { colour: "ink" });
    pen.circle(tip, 2.2, { fill: "ink" });
  });
  rows.forEach((row, label) => {
    const [x, y] = chips[label];
    pen.chip(label, [x, y], radius, "ink");
    const name = pen.theme.names[label];
    if (name && named)
      pen.text(name, [x, y + (row[1] > 0 ? -1 : 1) * (radius + 0.65 * pen.em)], { size: 0.9, halo: true });
    const move = (/** @type {number[]} */ at) => moved?.(label, plane.from(plane.within(plane.from(at))));
    if (moved)
      pen.handle(`row-${label}`, [x, y], { label: name ?? `Row ${letter(label)}`, move, release: released, alone });
  });
}
