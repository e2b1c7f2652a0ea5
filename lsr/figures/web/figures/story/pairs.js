// Step 5: a learned line for every pair, the verdicts that they give one customer, and their repair.
import { columns, drawCustomer, drawOrder, invite, pointAt, showState, tastePlane } from "../../draw/cafe.js";
import { angleOf, direction, TURN, wrap } from "../../draw/plane.js";
import { drawCycles } from "../../draw/ranker.js";
import { joinNumbers } from "../../link.js";
import { arcsAt, pairsOf, runsOf } from "../../pairs.js";

const K = 6;
const same = ([a, b], [c, d]) => a === c && b === d;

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

  figure.panel({ parent: left }, (pen) => {
    const { normals, sectors, part, customers } = figure.data;
    const legend = [{ name: `${normals.length} lines, learned from ${customers} customers`, colour: "improper" }];
    if (part !== "pairs") legend.push({ name: "contradiction", colour: "cycle", mark: "area" });
    const plane = tastePlane(pen, pen.heading("", legend));
    const here = sectorHere();
    const blamed = part === "pairs" ? [] : (here.cycles[0] ?? []);
    const tangled = runsOf(sectors, ({ cycles }) => cycles.length > 0).filter(({ value }) => value);
    if (part !== "pairs") drawCycles(plane, tangled);
    if (!blamed.length) plane.sector(here.start, here.width, { fill: "ink", alpha: 0.1 });
    pairsOf(K).forEach((pair, index) => {
      const lit = pair.every((label) => blamed.includes(label));
      plane.boundary(normals[index], {
        colour: "improper",
        width: lit ? 2.2 : 1.2,
        alpha: blamed.length && !lit ? 0.3 : 0.9,
      });
      // Near the rim, each side of a line has the colour of the drink that wins there.
      const angle = angleOf(normals[index]);
      for (const end of [-1, 1])
        pair.forEach((label, side) => {
          const out = plane.polar(angle + (end * Math.PI) / 2, 0.965 - 0.045 * (index % 3));
          const across = direction(-angle, side ? -4.2 : 4.2);
          if (lit || !blamed.length) pen.circle([out[0] + across[0], out[1] + across[1]], 3.6, { fill: label });
        });
    });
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

  figure.panel({ parent: right }, (pen) => {
    const { em, width } = pen;
    const { normals, part } = figure.data;
    const { cycles, order, overruled, state, start, width: span } = sectorHere();
    const [a, b, c] = cycles[0] ?? [];
    const repaired = part === "repair";
    const styleOf = (arc) => {
      if (repaired && overruled.some((other) => same(arc, other)))
        return { arc: arc.toReversed(), colour: "proper", width: 4 };
      if (
        [
          [a, b],
          [b, c],
          [c, a],
        ].some((other) => same(arc, other))
      )
        return { arc, colour: "cycle", width: repaired ? 2.2 : 3.2 };
      return { arc, colour: "muted", width: 1.2, alpha: cycles.length ? 0.4 : 0.85 };
    };
    const legend = [{ name: "winner → loser", colour: "muted" }];
    if (cycles.length)
      legend.push(repaired ? { name: "reversed", colour: "proper" } : { name: "a cycle", colour: "cycle" });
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
