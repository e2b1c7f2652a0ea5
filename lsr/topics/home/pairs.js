// Step 5: a learned line for every pair, the verdicts that they give one customer, and their repair.
import { columns, drawCustomer, drawOrder, dragHint, pointAt, showReadout, tastePlane } from "../cafe/cafe.js";
import { angleOf, direction, dot, minus, TURN, wrap } from "../../figures/web/plane.js";
import { plural } from "../../figures/web/format.js";
import { joinNumbers } from "../../figures/web/link.js";
import { arcsAt, orderAt, pairsOf, runsOf } from "../cafe/pairs.js";

const K = 6;
const PAIRS = pairsOf(K);
const same = ([a, b], [c, d]) => a === c && b === d;

/** At one end of each lit line, the drink that wins on either side: outside the rim, where there is room. */
function nameLines(plane, normals, lit, x) {
  const { pen } = plane;
  const radius = 0.58 * pen.em;
  const outside = 1 + (0.95 * pen.em) / plane.radius;
  const taken = [0, 1, 2, 3].map((quarter) => plane.polar((quarter * TURN) / 4, outside)); // the axes' names
  const free = (spot) => taken.every((at) => Math.hypot(...minus(at, plane.polar(...spot))) > 2.6 * pen.em);
  for (const pair of lit) {
    const facing = angleOf(normals[pair]);
    const near = facing + (Math.sign(dot(direction(facing + TURN / 4), x) || 1) * TURN) / 4;
    const spots = [[near, outside], ...[outside, 0.85, 0.6, 0.35].map((share) => [near + Math.PI, share])];
    const [angle, share] = spots.find(free) ?? spots.at(-1);
    const [across, down] = plane.polar(angle, share);
    taken.push([across, down]);
    if (share > 1) plane.ray(angle, { colour: "improper", width: 2.6 }, 1, share + radius / plane.radius);
    PAIRS[pair].forEach((label, side) => {
      const [right, up] = direction(facing + side * Math.PI, radius + 2);
      pen.chip(label, [across + right, down - up], radius);
    });
  }
}

/** Cyclic sectors are hatched, to tell them from a drink's colour, and capped so that the thinnest shows. */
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

/** The repaired ranking over the true one, and how many of the `arcs` were wrong before and after. */
function drawOutcome(pen, y, { arcs, order, truth, mended }) {
  const { em, width } = pen;
  const pitch = Math.min(2.6 * em, (width - 5 * em) / K);
  const left = (width - 4.5 * em - K * pitch) / 2;
  [order, truth].forEach((ranking, row) => {
    const down = y + 1.8 * row * em;
    pen.text(row ? "true" : mended ? "repaired" : "learned", [left, down], { align: "left", bold: true, size: 0.93 });
    ranking.forEach((label, place) => pen.chip(label, [left + 4.5 * em + (place + 0.5) * pitch, down], 0.75 * em));
  });
  const wrong = (pairs) => pairs.filter(([winner, loser]) => truth.indexOf(winner) > truth.indexOf(loser)).length;
  const after = wrong(PAIRS.map((places) => places.map((place) => order[place])));
  const text = mended ? `${wrong(arcs)} before the repair, ${after} after` : `${after} of ${PAIRS.length}`;
  pen.text(`Wrong verdicts: ${text}`, [width / 2, y + 3.5 * em], { colour: "muted", size: 0.93 });
}

/** The drinks round a circle, with an arrow from each pair's winner to its loser. */
function drawVerdicts(pen, box, arcs, styleOf) {
  const { em } = pen;
  const radius = Math.min(box.width / 2 - 3.2 * em, box.height / 2 - 2.3 * em);
  const places = Array.from({ length: K }, (_, label) => {
    const [x, y] = direction(TURN / 4 - (label * TURN) / K, radius);
    return [box.x + box.width / 2 + x, box.y + box.height / 2 - y];
  });
  const styled = arcs.map(styleOf).sort((a, b) => a.width - b.width);
  for (const { arc, ...style } of styled) {
    const [from, to] = arc.map((label) => places[label]);
    const gap = (1.15 * em) / Math.hypot(to[0] - from[0], to[1] - from[1]);
    const along = (share) => from.map((value, axis) => value + (to[axis] - value) * share);
    pen.arrow(along(gap), along(1 - gap), { head: 7 + 2 * style.width, ...style });
  }
  places.forEach(([x, y], label) => {
    pen.chip(label, [x, y], 0.9 * em);
    const above = y < box.y + box.height / 2;
    const out = Math.round((x - box.x - box.width / 2) / radius) * 0.9 * em;
    pen.text(pen.theme.name(label), [x + out, y + (above ? -1.55 : 1.55) * em], { size: 0.87, halo: true });
  });
}

export default function pairs(board) {
  const [left, right] = columns(board);
  let x;
  let touched = false;
  const sectorHere = () =>
    board.data.sectors.reduce((a, b) => (wrap(angleOf(x) - b.start) < wrap(angleOf(x) - a.start) ? b : a));

  /** The lines to point out: those of the customer's cycle, or else the nearest. */
  function litPairs() {
    const [cycle] = sectorHere().cycles;
    const distances = board.data.normals.map((normal) => Math.abs(dot(normal, x)));
    if (!cycle) return [distances.indexOf(Math.min(...distances))];
    return PAIRS.flatMap((pair, index) => (pair.every((label) => cycle.includes(label)) ? [index] : []));
  }

  board.panel({ parent: left }, (pen) => {
    const { normals, sectors, part, customers } = board.data;
    const legend = [{ name: `lines learned from ${plural(customers, "customer")}`, colour: "improper" }];
    if (part !== "pairs") legend.push({ name: "a cycle", colour: "cycle", mark: "area" });
    const plane = tastePlane(pen, legend);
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
    const at = plane.at(x);
    drawCustomer(pen, at, 0.85 * pen.em);
    // The words stand to one side, clear of the customer's own sector.
    const [right, up] = direction(angleOf(x) - 0.33 * TURN);
    if (!touched) dragHint(pen, at, "drag me", [4.2 * right, -3.4 * up]);
    const move = (pixel) => {
      [x, touched] = [pointAt(plane, pixel, 3), true];
      showReadout(board, sectorHere().state);
    };
    const release = () => board.set({ x: joinNumbers(x) });
    pen.handle("customer", at, { label: "A new customer", move, release, alone: true });
    pen.describe(`The taste plane with ${normals.length} learned lines, one for each pair of drinks.`);
  });

  board.panel({ parent: right, least: 28 }, (pen) => {
    const { em, width } = pen;
    const { normals, part } = board.data;
    const { cycles, order, overruled, state, start, width: span } = sectorHere();
    const repaired = part === "repair";
    const lit = litPairs();
    const styleOf = (arc, pair) => {
      if (repaired && overruled.some((other) => same(arc, other)))
        return { arc: arc.toReversed(), colour: "proper", width: 4 };
      if (lit.includes(pair)) return { arc, colour: cycles.length ? "cycle" : "improper", width: 3 };
      return { arc, colour: "muted", width: 1.2, alpha: cycles.length ? 0.4 : 0.7 };
    };
    const legend = [{ name: "winner → loser", colour: "muted" }];
    legend.push(
      cycles.length
        ? { name: repaired ? "was in a cycle" : "a cycle", colour: "cycle" }
        : { name: "nearest line", colour: "improper" },
    );
    if (cycles.length && repaired) legend.push({ name: "reversed", colour: "proper" });
    const box = pen.heading("The lines' verdicts on this customer", legend);
    const room = box.height - (repaired ? 5.4 : 4.2) * em;
    const height = Math.min(room, width + em);
    const top = box.y + (room - height) / 2;
    const arcs = arcsAt(K, normals, direction(start + span / 2));
    drawVerdicts(pen, { ...box, y: top, height }, arcs, styleOf);
    const y = top + height + 1.6 * em;
    if (repaired)
      drawOutcome(pen, y - 0.5 * em, { arcs, order, truth: orderAt(board.data.truth, x), mended: cycles.length > 0 });
    else if (cycles.length) pen.text("No ranking fits", [width / 2, y], { colour: "cycle", bold: true, size: 1.2 });
    else drawOrder(pen, order, { x: 0, y, width });
    pen.describe(state.caption);
  });

  return (data) => (x = data.x);
}
