// Step 5: a learned line for every pair, the verdicts that they give one customer, and their repair.
import { columns, drawCustomer, drawOrder, invite, pointAt, showState, tastePlane } from "../../draw/cafe.js";
import { angleOf, direction, dot, TURN, wrap } from "../../draw/plane.js";
import { drawCycles } from "../../draw/ranker.js";
import { joinNumbers } from "../../link.js";
import { arcsAt, pairsOf, runsOf } from "../../pairs.js";

const K = 6;
const PAIRS = pairsOf(K);
const same = ([a, b], [c, d]) => a === c && b === d;

/** On each side of a line, the drink that wins there. They stand on the half of it that is nearer to x. */
function nameLine(plane, normal, pair, x, share) {
  const along = angleOf(normal) + TURN / 4;
  const [across, down] = plane.polar(dot(direction(along), x) > 0 ? along : along + Math.PI, share);
  const radius = 0.62 * plane.pen.em;
  pair.forEach((label, side) => {
    const [right, up] = direction(angleOf(normal) + side * Math.PI, radius + 1.5);
    plane.pen.chip(label, [across + right, down - up], radius);
  });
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

export default function pairs(figure) {
  const [left, right] = columns(figure);
  let x;
  let touched = false;
  const sectorHere = () =>
    figure.data.sectors.reduce((a, b) => (wrap(angleOf(x) - b.start) < wrap(angleOf(x) - a.start) ? b : a));

  /** The lines to point out: those of the customer's cycle, or else the nearest. */
  function litPairs() {
    const [cycle] = sectorHere().cycles;
    const distances = figure.data.normals.map((normal) => Math.abs(dot(normal, x)));
    if (!cycle) return [distances.indexOf(Math.min(...distances))];
    return PAIRS.flatMap((pair, index) => (pair.every((label) => cycle.includes(label)) ? [index] : []));
  }

  figure.panel({ parent: left }, (pen) => {
    const { normals, sectors, part } = figure.data;
    const legend = [{ name: "learned lines", colour: "improper" }];
    if (part !== "pairs") legend.push({ name: "contradiction", colour: "cycle", mark: "area" });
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
    lit.forEach((pair, turn) => nameLine(plane, normals[pair], PAIRS[pair], x, 0.62 - 0.15 * turn));
    const at = plane.at(x);
    drawCustomer(pen, at, 0.85 * pen.em);
    if (!touched) invite(pen, at, "drag me");
    const move = (pixel) => {
      [x, touched] = [pointAt(plane, pixel, 3), true];
      showState(figure, sectorHere().state);
    };
    const release = () => figure.set({ x: joinNumbers(x) });
    pen.handle("customer", at, { label: "A new customer", move, release, alone: true });
    pen.describe(`The taste plane with ${normals.length} learned lines, one for each pair of drinks.`);
  });

  figure.panel({ parent: right, least: 28 }, (pen) => {
    const { em, width } = pen;
    const { normals, part } = figure.data;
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
    if (cycles.length)
      legend.push(repaired ? { name: "reversed", colour: "proper" } : { name: "a cycle", colour: "cycle" });
    else legend.push({ name: "nearest line", colour: "improper" });
    const box = pen.heading("The lines' verdicts on this customer", legend);
    const height = Math.min(box.height - 4.2 * em, width + em);
    const top = box.y + (box.height - 4.2 * em - height) / 2;
    drawVerdicts(pen, { ...box, y: top, height }, arcsAt(K, normals, direction(start + span / 2)), styleOf);
    const y = top + height + 1.6 * em;
    if (cycles.length && !repaired)
      pen.text("No ranking fits", [width / 2, y], { colour: "cycle", bold: true, size: 1.2 });
    else drawOrder(pen, order, { x: 0, y, width });
    pen.describe(state.caption);
  });

  return (data) => (x = data.x);
}
