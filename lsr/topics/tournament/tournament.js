// A point in the plane, the tournament at that point, and its repair.
import { angleOf, direction, dot, minus, Plane, signed, TURN, wrap } from "../../figures/web/plane.js";
import { drawBoundaries, drawCycles } from "../cafe/ranker.js";
import { drawRepair, finished } from "./repair.js";
import { drawTournament, TOURNAMENT_LEGEND } from "../cafe/tournament.js";
import { percent, plural } from "../../figures/web/format.js";
import { joinNumbers } from "../../figures/web/link.js";
import { arcsAt, cyclicRuns, onTriangle, orderAt, pairName, pairsOf, range, sectorsOf } from "../cafe/pairs.js";
import { labelsOf, letter } from "../../figures/web/theme.js";

const DEGREE = Math.PI / 180;
const MOST_MARKED = 40;
const PAST_X = 5 * DEGREE;

function distanceToSegment(point, [from, to]) {
  const along = minus(to, from);
  const share = Math.max(0, Math.min(1, dot(minus(point, from), along) / dot(along, along)));
  return Math.hypot(
    ...minus(
      point,
      from.map((value, axis) => value + share * along[axis]),
    ),
  );
}

export default function tournament(board) {
  // What the hand has changed since the last data: the angle of x, the chosen pair, and the turns.
  let angle, pair, turns, normals, cycles, settled;
  const arcs = () => arcsAt(board.data.k, normals, direction(angle));
  /** The outcomes at x as hexadecimal bits, which is how Python names a tournament. */
  function outcomes() {
    const bytes = new Uint8Array(Math.ceil(normals.length / 8));
    arcs().forEach(([winner, loser], at) => (bytes[at >> 3] |= (winner < loser) << (7 - (at & 7))));
    return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** The ranking at x, looked up if there is a cycle; undefined for a cycle that the server has not seen. */
  function repaired() {
    const [{ k, orders, steps }, here, key] = [board.data, arcs(), outcomes()];
    const wins = (label) => here.filter(([winner]) => winner === label).length;
    if (key === settled) return steps.at(-1).groups.flat();
    return onTriangle(k, here).includes(true)
      ? orders[key] && labelsOf(orders[key])
      : range(k).sort((a, b) => wins(b) - wins(a));
  }

  function setTurn(which, turn) {
    const { learned, k, flat } = board.data;
    if (which !== undefined)
      turns = turn ? new Map(turns).set(which, turn) : new Map([...turns].filter(([other]) => other !== which));
    normals = learned.map((normal, at) => direction(angleOf(normal) + (turns.get(at) ?? 0)));
    cycles = cyclicRuns(k, normals);
    nextCycle.hidden = cycles.length === 0;
    if (which === undefined) return;
    const mass = cycles.reduce((sum, { width }) => sum + width, 0) / TURN;
    if (flat) board.setNumber("cyclic_mass", mass, percent(mass));
    board.say(`The picture now has ${plural(cycles.length, "cyclic sector")}.`);
  }

  function moveX(to) {
    angle = to;
    const order = repaired();
    const count = order ? finished(order, arcs()).reversed.length : NaN;
    board.setNumber("reversed", count, order ? String(count) : "?", "");
  }

  function commit() {
    const turn =
      joinNumbers(
        [...turns].map(([which, radians]) => [which, radians / DEGREE]),
        4,
      ) || null;
    board.set({ x: +(angle / DEGREE).toFixed(9), turn, pair: pairName(pairsOf(board.data.k)[pair]) });
    board.redraw();
  }

  /** Flip an arc by turning its halfspace just past x, or by turning it back if that flips it. */
  function flip(which) {
    const learned = angleOf(board.data.learned[which]);
    const facing = (normalAngle) => Math.cos(normalAngle - angle) > 0;
    const now = angleOf(normals[which]);
    const target = angle + Math.sign(signed(now - angle) || 1) * (TURN / 4 + (facing(now) ? PAST_X : -PAST_X));
    pair = which;
    setTurn(which, facing(learned) === facing(now) ? signed(target - learned) : 0);
    commit();
  }

  function goToNextCycle() {
    const ahead = cycles
      .map(({ start, width }) => ({ width, start, gap: wrap(start - angle) }))
      .sort((a, b) => a.gap - b.gap)[0];
    // A run's own middle may lie on a boundary, so use that of its widest sector.
    const inside = sectorsOf(normals).filter(({ start, width }) => wrap(start + width / 2 - ahead.start) < ahead.width);
    moveX(angleOf(inside.sort((a, b) => b.width - a.width)[0].middle));
    commit();
  }

  const left = board.column({ basis: 280 });
  board.panel({ parent: left }, (pen) => {
    const { k, title, learned } = board.data;
    const name = pairName(pairsOf(k)[pair]);
    const legend = [
      { name: "cycle", mark: "area", colour: "cycle" },
      { name: `boundary of ${name}`, colour: "improper" },
      { name: "others", colour: "muted" },
    ];
    const box = pen.heading(title, legend);
    const plane = new Plane(pen, box, { margin: 11 });
    pen.layer("others", [board.data, pair], (inner) => {
      const below = new Plane(inner, box, { margin: 11 });
      below.rim({ fill: "faint", alpha: 0.35 });
      drawBoundaries(below, normals.toSpliced(pair, 1), { colour: "ink", alpha: 0.3 });
    });
    drawCycles(plane, cycles);
    for (const { start, width } of cycles) plane.markError(start, width);
    plane.nameAxes();
    plane.boundary(normals[pair], { colour: "improper", width: 2.5 });
    const edge = () => angleOf(normals[pair]) + TURN / 4;
    const turnTo = (to) => setTurn(pair, signed(to - TURN / 4 - angleOf(learned[pair])));
    const offered = pen.handle("boundary", plane.polar(edge(), 0.95), {
      label: `Boundary of ${name}`,
      ...plane.turning(edge, turnTo),
      release: commit,
    });
    if (offered) pen.circle(plane.polar(edge(), 0.95), 7, { fill: "improper", colour: "paper", width: 2 });
    const at = plane.polar(angle, 0.68);
    plane.ray(angle, { colour: "ink", width: 1.8 });
    pen.circle(at, 0.85 * pen.em, { fill: "ink", colour: "paper", width: 2 });
    pen.text("x", [at[0], at[1] - 1], { colour: "paper", bold: true, size: 1.1 });
    const probe = plane.turning(() => angle, moveX);
    pen.handle("x", at, { label: "The point x", ...probe, release: commit, alone: true });
    pen.onClick((pixel) => commit(probe.move(pixel)), { alone: true });
    pen.describe(
      `${title}, with x at ${Math.round(angle / DEGREE)}°. It has ${plural(cycles.length, "cyclic sector")}.`,
    );
  });
  const [nextCycle] = board.buttons({ "Next cycle": goToNextCycle }, left);

  const middle = board.column({ basis: 280 });
  board.panel({ parent: middle }, (pen) => {
    const { k, rows } = board.data;
    const here = arcs();
    const truth = orderAt(rows, direction(angle));
    const wrong = (index) => truth.indexOf(here[index][0]) > truth.indexOf(here[index][1]);
    const cyclic = onTriangle(k, here);
    const order = repaired();
    const crowded = order && here.filter((_, index) => cyclic[index] || wrong(index)).length > MOST_MARKED;
    const shown = crowded && ((index) => order.indexOf(here[index][0]) > order.indexOf(here[index][1]));
    const box = pen.heading(`The tournament at x${crowded ? ": only the arcs to reverse" : ""}`, [
      ...TOURNAMENT_LEGEND,
      { name: "any dashed arc is wrong", colour: "muted", dash: [6, 3] },
    ]);
    const ends = drawTournament(pen, box, {
      k,
      arcs: here,
      wrong,
      shown,
      names: pen.theme.names.length ? pen.theme.names : undefined,
    });
    pen.onClick((pixel) => {
      const distances = ends.map((arc) => distanceToSegment(pixel, arc));
      if (Math.min(...distances) < 14) flip(distances.indexOf(Math.min(...distances)));
    });
    const list = (test) =>
      here
        .filter((_, index) => test(index))
        .map((arc) => arc.map(letter).join(" beats "))
        .join(", ") || "none";
    pen.describe(`Arcs on a 3-cycle: ${list((index) => cyclic[index])}. Wrong arcs: ${list(wrong)}.`);
  });
  const [flipChosen] = board.buttons({ Flip: () => flip(pair) }, middle);
  flipChosen.hidden = !board.live;

  const right = board.column({ grow: 1.3, basis: 350 });
  board.panel({ parent: right, least: 9 }, (pen) => {
    const { rows } = board.data;
    const box = pen.heading("The repair", [
      { name: "reversed arc", colour: "wrong" },
      ...(player.steps.some(({ pivot }) => pivot !== null) ? [{ name: "pivot", mark: "ring", colour: "accent" }] : []),
    ]);
    const [here, truth, key] = [arcs(), orderAt(rows, direction(angle)), outcomes()];
    const order = repaired();
    player.node.style.opacity = key === settled ? 1 : 0.35;
    if (key === settled)
      drawRepair(pen, box, { step: player.step, before: player.steps[player.index - 1], glide: player.glide, truth });
    else if (order) drawRepair(pen, box, { step: finished(order, here), truth });
    else
      pen.text(
        board.live ? "A new cycle: let go to repair it." : "This cycle's repair was not saved.",
        [box.width / 2, box.y + box.height / 2],
        { colour: "muted" },
      );
  });
  const player = board.player(right);

  return (data) => {
    ({ angle, pair } = data);
    turns = new Map(data.turns.map(([which, turn]) => [which, turn * DEGREE]));
    setTurn();
    settled = outcomes();
    flipChosen.textContent = `Flip the arc ${pairName(pairsOf(data.k)[pair])}`;
    player.load({ steps: data.steps, code: data.code, seconds: 1.8 });
  };
}
