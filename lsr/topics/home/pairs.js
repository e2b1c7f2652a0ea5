// Step 5: a learned line for every pair, the verdicts that they give one customer, and their repair.
/** @import { Pen, Style } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
import {
  columns,
  drawCustomer,
  drawOrder,
  dragHint,
  fixed,
  nameRay,
  pointAt,
  showReadout,
  tag,
  tastePlane,
} from "../cafe/cafe.js";
import { angleOf, direction, dot, minus, TURN, wrap } from "../../figures/web/plane.js";
import { joinNumbers } from "../../figures/web/link.js";
import { arcsAt, orderAt, pairsOf, runsOf } from "../cafe/pairs.js";

const K = 6;
const PAIRS = pairsOf(K);
/** @type {(one: number[], other: number[]) => boolean} */
const same = ([a, b], [c, d]) => a === c && b === d;

/**
 * At one end of each lit line, the drink that wins on either side: outside the rim, where there is room.
 * @type {(plane: Plane, normals: number[][], lit: number[], x: number[]) => void}
 */
function nameLines(plane, normals, lit, x) {
  const { pen } = plane;
  const radius = 0.58 * pen.em;
  const outside = 1 + (0.95 * pen.em) / plane.radius;
  const taken = [0, 1, 2, 3].map((quarter) => plane.polar((quarter * TURN) / 4, outside)); // the axes' names
  const free = (/** @type {number[]} */ [angle, share]) =>
    taken.every((at) => Math.hypot(...minus(at, plane.polar(angle, share))) > 2.6 * pen.em);
  for (const pair of lit) {
    const facing = angleOf(normals[pair]);
    const near = facing + (Math.sign(dot(direction(facing + TURN / 4), x) || 1) * TURN) / 4;
    const spots = [[near, outside], ...[outside, 0.85, 0.6, 0.35].map((share) => [near + Math.PI, share])];
    const [angle, share] = spots.find(free) ?? spots[spots.length - 1];
    const [across, down] = plane.polar(angle, share);
    taken.push([across, down]);
    if (share > 1) plane.ray(angle, { colour: "improper", width: 2.6 }, 1, share + radius / plane.radius);
    PAIRS[pair].forEach((label, side) => {
      const [right, up] = direction(facing + side * Math.PI, radius + 2);
      pen.chip(label, [across + right, down - up], radius);
    });
  }
}

/**
 * Cyclic sectors are hatched, to tell them from a drink's colour, and capped so that the thinnest shows.
 * @type {(plane: Plane, runs: { start: number, width: number }[]) => void}
 */
function drawCycles(plane, runs) {
  const pixel = 1 / plane.radius;
  for (const { start, width } of runs) {
    plane.sector(start, width, { fill: "cycle", alpha: 0.25 });
    for (let out = 1; out > 0.05; out -= 6 * pixel)
      plane.sector(start, width, { fill: "cycle" }, out - 1.6 * pixel, out);
    const cap = Math.max(width, 8 * pixel);
    plane.sector(start + (width - cap) / 2, cap, { fill: "cycle" }, 1, 1 + 4 * pixel);
  }
}

/**
 * The repaired ranking over the true one, and how many of the `arcs` were wrong before and after.
 * @type {(pen: Pen, y: number, outcome: { arcs: number[][], order: number[], truth: number[], mended: boolean }) => void}
 */
function drawOutcome(pen, y, { arcs, order, truth, mended }) {
  const { em, width } = pen;
  const pitch = Math.min(2.6 * em, (width - 5 * em) / K);
  const left = (width - 4.5 * em - K * pitch) / 2;
  [order, truth].forEach((ranking, row) => {
    const down = y + 1.8 * row * em;
    pen.text(row ? "true" : mended ? "repaired" : "learned", [left, down], { align: "left", bold: true, size: 0.93 });
    ranking.forEach((label, place) => pen.chip(label, [left + 4.5 * em + (place + 0.5) * pitch, down], 0.75 * em));
  });
  const wrong = (/** @type {number[][]} */ pairs) =>
    pairs.filter(([winner, loser]) => truth.indexOf(winner) > truth.indexOf(loser)).length;
  const after = wrong(PAIRS.map((places) => places.map((place) => order[place])));
  const text = mended ? `${wrong(arcs)} before the repair, ${after} after` : `${after} of ${PAIRS.length}`;
  pen.text(`Wrong verdicts: ${text}`, [width / 2, y + 3.5 * em], { colour: "muted", size: 0.93 });
}

/**
 * The drinks round a circle, with an arrow from each pair's winner to its loser.
 * @type {(pen: Pen, box: Box, arcs: (Style & { arc: number[], width: number, word?: string })[]) => void}
 */
function drawVerdicts(pen, box, arcs) {
  const { em } = pen;
  const radius = Math.min(box.width / 2 - 3.2 * em, box.height / 2 - 2.3 * em);
  const places = Array.from({ length: K }, (_, label) => {
    const [x, y] = direction(TURN / 4 - (label * TURN) / K, radius);
    return [box.x + box.width / 2 + x, box.y + box.height / 2 - y];
  });
  for (const { arc, word, ...style } of arcs.toSorted((a, b) => a.width - b.width)) {
    const [from, to] = arc.map((label) => places[label]);
    const gap = (1.15 * em) / Math.hypot(to[0] - from[0], to[1] - from[1]);
    const along = (/** @type {number} */ share) => from.map((value, axis) => value + (to[axis] - value) * share);
    pen.arrow(along(gap), along(1 - gap), { head: 7 + 2 * style.width, ...style });
    const [x, y] = along(0.5);
    // The word stands on the side away from the centre, where no other arrow runs.
    const side = x < box.x + box.width / 2 - 1 ? -1 : 1;
    if (word) tag(pen, word, [x + side * 2.6 * em, y], { colour: style.colour, bold: true });
  }
  places.forEach(([x, y], label) => {
    pen.chip(label, [x, y], 0.9 * em);
    const above = y < box.y + box.height / 2;
    const out = Math.round((x - box.x - box.width / 2) / radius) * 0.9 * em;
    pen.text(pen.theme.name(label), [x + out, y + (above ? -1.55 : 1.55) * em], { size: 0.87, halo: true });
  });
}

/** @type {Script<Py.StoryPairsPicture>} */
export default function pairs(board) {
  const [left, right] = columns(board);
  let { x } = board.data;
  let touched = false;
  const sectorHere = () =>
    board.data.sectors.reduce((a, b) => (wrap(angleOf(x) - b.start) < wrap(angleOf(x) - a.start) ? b : a));

  const readoutHere = () => board.data.readouts[board.data.sectors.indexOf(sectorHere())];

  /** The lines to point out: those of the customer's cycle, or else the nearest. */
  function litPairs() {
    const [cycle] = sectorHere().cycles;
    const distances = board.data.normals.map((normal) => Math.abs(dot(normal, x)));
    if (!cycle) return [distances.indexOf(Math.min(...distances))];
    return PAIRS.flatMap((pair, index) => (pair.every((label) => cycle.includes(label)) ? [index] : []));
  }

  board.panel({ parent: left }, (pen) => {
    const { normals, sectors, part } = board.data;
    const plane = tastePlane(pen);
    const lit = litPairs();
    const tangled = runsOf(sectors, ({ cycles }) => cycles.length > 0).filter(({ value }) => value);
    if (part !== "pairs") drawCycles(plane, tangled);
    normals.forEach((normal, pair) =>
      plane.boundary(normal, {
        colour: "improper",
        ...(lit.includes(pair) ? { width: 2.6 } : { width: 1.2, alpha: 0.45 }),
      }),
    );
    nameLines(plane, normals, lit, x);
    const [widest] = tangled.toSorted((a, b) => b.width - a.width);
    if (part !== "pairs" && widest)
      nameRay(plane, "cycles", { angle: widest.start, share: 0.55, side: -1 }, { colour: "cycle", bold: true });
    const at = plane.at(x);
    drawCustomer(pen, at, 0.85 * pen.em);
    // The words stand to one side, clear of the customer's own sector.
    const [right, up] = direction(angleOf(x) - 0.33 * TURN);
    if (!touched) dragHint(pen, at, "drag me", [4.2 * right, -3.4 * up]);
    const move = (/** @type {number[]} */ pixel) => {
      [x, touched] = [pointAt(plane, pixel, 3), true];
      showReadout(board, readoutHere());
    };
    const release = () => board.set({ x: joinNumbers(x) });
    pen.handle("customer", at, { label: "A new customer", move, release, alone: true });
    const named = lit.map((pair) => PAIRS[pair].map(pen.theme.name).join(" and ")).join("; ");
    const which = lit.length > 1 ? "These lines contradict each other there" : "The nearest line is between";
    pen.describe(
      `${normals.length} learned lines, and a customer at sweet ${fixed(x[0], 2)}, hot ${fixed(x[1], 2)}. ${which}: ${named}.`,
    );
  });

  board.panel({ parent: right, least: 28 }, (pen) => {
    const { em, width } = pen;
    const { normals, part } = board.data;
    const { cycles, order, overruled, start, width: span } = sectorHere();
    const repaired = part === "repair";
    const lit = litPairs();
    const styleOf = (/** @type {number[]} */ arc, /** @type {number} */ pair) => {
      if (repaired && overruled.some((other) => same(arc, other)))
        return { arc: arc.toReversed(), colour: "cycle", width: 5, word: "reversed" };
      if (lit.includes(pair)) return { arc, colour: cycles.length ? "cycle" : "improper", width: repaired ? 2 : 3 };
      return { arc, colour: "muted", width: 1.2, alpha: cycles.length ? 0.4 : 0.7 };
    };
    const box = pen.heading("The verdicts here: winner → loser");
    const room = box.height - (repaired ? 5.4 : 4.2) * em;
    const height = Math.min(room, width + em);
    const top = box.y + (room - height) / 2;
    const arcs = arcsAt(K, normals, direction(start + span / 2));
    drawVerdicts(pen, { ...box, y: top, height }, arcs.map(styleOf));
    const y = top + height + 1.6 * em;
    if (repaired)
      drawOutcome(pen, y - 0.5 * em, { arcs, order, truth: orderAt(board.data.truth, x), mended: cycles.length > 0 });
    else if (cycles.length) pen.text("No ranking fits", [width / 2, y], { colour: "cycle", bold: true, size: 1.2 });
    else drawOrder(pen, order, { x: 0, y, width });
    pen.describe(readoutHere().caption);
  });

  return (data) => (x = data.x);
}
