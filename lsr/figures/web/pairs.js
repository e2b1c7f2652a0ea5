// The little mathematics that a drag needs in the browser. tests/browser/test_parity.py holds it to the library's.
import { angleOf, direction, dot, minus, TURN, wrap } from "./draw/plane.js";
import { letter } from "./theme.js";

export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** [i, j] with i < j, in the library's order. */
export const pairsOf = (k) =>
  range(k).flatMap((i) =>
    range(k)
      .slice(i + 1)
      .map((j) => [i, j]),
  );

export const pairName = ([i, j]) => letter(i) + letter(j);

export const pairNormals = (rows) => pairsOf(rows.length).map(([i, j]) => minus(rows[i], rows[j]));

/** Labels by falling score at x. */
export function orderAt(rows, x) {
  const scores = rows.map((row) => dot(row, x));
  return range(rows.length).sort((a, b) => scores[b] - scores[a]);
}

/** The arcs [winner, loser] at x, one for each pair. */
export const arcsAt = (k, normals, x) =>
  pairsOf(k).map(([i, j], pair) => (dot(normals[pair], x) > 0 ? [i, j] : [j, i]));

/** For each arc, whether it lies on a directed triangle. A tournament has a cycle only if some arc does. */
export function onTriangle(k, arcs) {
  const beaten = new Uint32Array(k);
  const beating = new Uint32Array(k);
  for (const [winner, loser] of arcs) {
    beaten[winner] |= 1 << loser;
    beating[loser] |= 1 << winner;
  }
  return arcs.map(([winner, loser]) => (beaten[loser] & beating[winner]) !== 0);
}

/** The sectors { start, width, middle } into which the normals' boundaries cut the plane. */
export function sectorsOf(normals) {
  const cuts = normals.flatMap((normal) => [0.25, 0.75].map((turns) => wrap(angleOf(normal) + turns * TURN)));
  return cuts
    .sort((a, b) => a - b)
    .map((start, index) => ({ start, width: (cuts[index + 1] ?? cuts[0] + TURN) - start }))
    .filter(({ width }) => width > 1e-12)
    .map((sector) => ({ ...sector, middle: direction(sector.start + sector.width / 2) }));
}

/** Join neighbouring sectors on which `valueOf` agrees, giving { start, width, value }. */
export function runsOf(sectors, valueOf) {
  const runs = [];
  sectors.forEach((sector, index) => {
    const value = valueOf(sector, index);
    if (runs.length && runs.at(-1).value === value) runs.at(-1).width += sector.width;
    else runs.push({ start: sector.start, width: sector.width, value });
  });
  if (runs.length > 1 && runs[0].value === runs.at(-1).value) runs.at(-1).width += runs.shift().width;
  return runs;
}

export function cyclicRuns(k, normals) {
  const cyclic = ({ middle }) => onTriangle(k, arcsAt(k, normals, middle)).includes(true);
  return runsOf(sectorsOf(normals), cyclic).filter(({ value }) => value);
}
