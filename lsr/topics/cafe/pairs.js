// The little mathematics that a drag needs in the browser. tests/topics/cafe/test_parity.py holds it to the library's.
import { angleBetween, angleOf, direction, dot, minus, TURN, wrap } from "../../figures/web/plane.js";
import { letter } from "../../figures/web/theme.js";

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * @typedef {{ start: number, width: number }} Arc
 * @typedef {Arc & { middle: number[] }} Sector
 */

/** @type {number[][][]} */
const PAIRS = [];

/**
 * [i, j] with i < j, in the library's order. The list is shared, because drags ask for it thousands of times.
 * @param {number} k
 */
export function pairsOf(k) {
  return (PAIRS[k] ??= range(k).flatMap((i) => range(k - i - 1).map((gap) => [i, i + gap + 1])));
}

/** @param {number[]} pair */
export const pairName = ([i, j]) => letter(i) + letter(j);

/** @param {number[][]} rows */
export const pairNormals = (rows) => pairsOf(rows.length).map(([i, j]) => minus(rows[i], rows[j]));

/**
 * The expected Kendall distance between two matrices, for Gaussian x: their mean pair angle over π.
 * @type {(truth: number[][], rows: number[][]) => number}
 */
export function kendallError(truth, rows) {
  const normals = pairNormals(truth);
  return (
    pairNormals(rows).reduce((sum, gap, pair) => sum + angleBetween(gap, normals[pair]), 0) / normals.length / Math.PI
  );
}

/** Labels by falling score at x. @type {(rows: number[][], x: number[]) => number[]} */
export function orderAt(rows, x) {
  const scores = rows.map((row) => dot(row, x));
  return range(rows.length).sort((a, b) => scores[b] - scores[a]);
}

/** The first of those, without the cost of sorting. @type {(rows: number[][], x: number[]) => number} */
export const favouriteAt = (rows, x) =>
  rows.reduce((best, row, label) => (dot(row, x) > dot(rows[best], x) ? label : best), 0);

/**
 * The arcs [winner, loser] at x, one for each pair.
 * @type {(k: number, normals: number[][], x: number[]) => number[][]}
 */
export const arcsAt = (k, normals, x) =>
  pairsOf(k).map(([i, j], pair) => (dot(normals[pair], x) > 0 ? [i, j] : [j, i]));

/**
 * For each arc, whether it lies on a directed triangle. A tournament has a cycle only if some arc does.
 * @type {(k: number, arcs: number[][]) => boolean[]}
 */
export function onTriangle(k, arcs) {
  const beaten = new Uint32Array(k);
  const beating = new Uint32Array(k);
  for (const [winner, loser] of arcs) {
    beaten[winner] |= 1 << loser;
    beating[loser] |= 1 << winner;
  }
  return arcs.map(([winner, loser]) => (beaten[loser] & beating[winner]) !== 0);
}

/**
 * The sectors { start, width, middle } into which the normals' boundaries cut the plane.
 * @type {(normals: number[][]) => Sector[]}
 */
export function sectorsOf(normals) {
  const cuts = normals.flatMap((normal) => [0.25, 0.75].map((turns) => wrap(angleOf(normal) + turns * TURN)));
  return cuts
    .sort((a, b) => a - b)
    .map((start, index) => ({ start, width: (cuts[index + 1] ?? cuts[0] + TURN) - start }))
    .filter(({ width }) => width > 1e-12)
    .map((sector) => ({ ...sector, middle: direction(sector.start + sector.width / 2) }));
}

/**
 * Join neighbouring sectors on which `valueOf` agrees, giving { start, width, value }.
 * @template {Arc} Part
 * @template Value
 * @param {Part[]} sectors
 * @param {(sector: Part, index: number) => Value} valueOf
 */
export function runsOf(sectors, valueOf) {
  /** @type {(Arc & { value: Value })[]} */
  const runs = [];
  sectors.forEach((sector, index) => {
    const [value, last] = [valueOf(sector, index), runs.at(-1)];
    if (last && last.value === value) last.width += sector.width;
    else runs.push({ start: sector.start, width: sector.width, value });
  });
  const last = runs[runs.length - 1];
  if (runs.length > 1 && runs[0].value === last.value) last.width += runs.splice(0, 1)[0].width;
  return runs;
}

/**
 * The runs of sectors whose tournament has a cycle. Only the win counts 0 to k − 1 mean that it has none.
 * @type {(k: number, normals: number[][]) => Arc[]}
 */
export function cyclicRuns(k, normals) {
  const pairs = pairsOf(k);
  /** @param {Sector} sector */
  const cyclic = ({ middle: [x, y] }) => {
    const wins = new Uint8Array(k);
    normals.forEach((normal, pair) => (wins[pairs[pair][normal[0] * x + normal[1] * y > 0 ? 0 : 1]] += 1));
    return new Set(wins).size < k;
  };
  return runsOf(sectorsOf(normals), cyclic).filter(({ value }) => value);
}
