// A customer in the taste plane, the verdicts there, and their repair.
import { angleOf, direction, dot, minus, Plane, signed, TURN, wrap } from "../../figures/web/plane.js";
import { arcsAt, cyclicRuns, onTriangle, orderAt, pairName, pairsOf, range, sectorsOf } from "../cafe/pairs.js";
import { percent, plural } from "../../figures/web/format.js";
import { joinNumbers } from "../../figures/web/link.js";
import { labelsOf } from "../../figures/web/theme.js";
import { drawCustomer, dragHint } from "../cafe/cafe.js";
import { nameOnRim, rimMargin } from "../cafe/labels.js";
import { drawBoundaries, drawCycles } from "../cafe/ranker.js";
import { drawTournament } from "../cafe/tournament.js";
import { backward, drawRepair } from "./repair.js";

const DEGREE = Math.PI / 180;
const MOST_MARKED = 40;
const PAST_CUSTOMER = 5 * DEGREE;

/** @type {(point: number[], ends: number[][]) => number} */
function distanceToSegment(point, [from, to]) {
  const [along, offset] = [minus(to, from), minus(point, from)];
  const share = Math.max(0, Math.min(1, dot(offset, along) / dot(along, along)));
  return Math.hypot(offset[0] - share * along[0], offset[1] - share * along[1]);
}

/** The same as `_first_cycle` in verdicts.py. @type {(arcs: number[][], name: (label: number) => string) => string} */
function firstCycle(arcs, name) {
  const sorted = arcs.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const won = new Set(arcs.map(String));
  for (const [first, second] of sorted) {
    const next = sorted.find(([winner, third]) => winner === second && won.has(String([third, first])));
    const [a, b, c] = [first, ...(next ?? [])].map(name);
    if (next) return `${a} beats ${b}, ${b} beats ${c}, and ${c} beats ${a}`;
  }
  return "";
}

/** @type {Script<Py.TournamentPicture>} */
export default function tournament(board) {
  // The hand changes these before Python answers. `settled` are the verdicts that the player's steps are about.
  let { angle, pair, learned: normals } = board.data;
  let [k, settled, touched] = [0, "", false];
  let cycles = cyclicRuns(board.data.rows.length, normals);
  /** @type {Map<number, number>} */
  let turns = new Map();
  const arcs = () => arcsAt(k, normals, direction(angle));

  /** The verdicts as hexadecimal bits, which is how Python names them. */
  function outcomes() {
    const bytes = new Uint8Array(Math.ceil(normals.length / 8));
    arcs().forEach(([winner, loser], at) => (bytes[at >> 3] |= Number(winner < loser) << (7 - (at & 7))));
    return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** The customer's ranking, looked up if there is a cycle; null for a cycle that Python has not seen. */
  function repaired() {
    const [{ orders, steps }, here, key] = [board.data, arcs(), outcomes()];
    const wins = range(k).map((label) => here.filter(([winner]) => winner === label).length);
    if (key === settled) return steps[steps.length - 1].groups.flat();
    if (new Set(wins).size === k) return range(k).sort((a, b) => wins[b] - wins[a]);
    return orders[key] ? labelsOf(orders[key]) : null;
  }

  function placeLines() {
    normals = board.data.learned.map((normal, at) => direction(angleOf(normal) + (turns.get(at) ?? 0)));
    cycles = cyclicRuns(k, normals);
    nextCycle.hidden = cycles.length === 0 || !board.shows(0);
  }

  /** @type {(which: number, turn: number) => void} */
  function turnLine(which, turn) {
    pair = which;
    if (turn) turns.set(which, turn);
    else turns.delete(which);
    placeLines();
    const mass = cycles.reduce((sum, { width }) => sum + width, 0) / TURN;
    if (board.data.flat) board.setNumber("cyclic_mass", mass, percent(mass));
    board.say(`The picture now has ${plural(cycles.length, "sector")} with a cycle.`);
    moveCustomer(angle);
  }

  /** @param {number} to */
  function moveCustomer(to) {
    [angle, touched] = [to, true];
    const [order, here, { name }] = [repaired(), arcs(), board.theme];
    const count = order ? backward(order, here).length : NaN;
    board.setNumber("reversed", count, order ? String(count) : "?", "");
    board.setWords({ cycle: count !== 0 ? firstCycle(here, name) : "", ranking: order?.map(name).join(", ") ?? "" });
  }

  function commit() {
    const inDegrees = [...turns].map(([which, radians]) => [which, radians / DEGREE]);
    /** @type {Query} */
    const turned = pair !== null && turns.size ? { pair: pairName(pairsOf(k)[pair]) } : {};
    board.set({ x: +(angle / DEGREE).toFixed(9), turn: joinNumbers(inDegrees, 4) || null, ...turned });
    board.redraw();
  }

  /** Reverse a verdict by turning its line just past the customer, or back if that does it. @param {number} which */
  function reverse(which) {
    const [learned, now] = [board.data.learned[which], normals[which]].map(angleOf);
    const [faced, faces] = [learned, now].map((normal) => Math.cos(normal - angle) > 0);
    const target = angle + Math.sign(signed(now - angle) || 1) * (TURN / 4 + (faces ? 1 : -1) * PAST_CUSTOMER);
    turnLine(which, faced === faces ? signed(target - learned) : 0);
    commit();
  }

  function goToNextCycle() {
    const [ahead] = cycles.toSorted((a, b) => wrap(a.start - angle) - wrap(b.start - angle));
    // A run's own middle may lie on a line, so use that of its widest sector.
    const inside = sectorsOf(normals).filter(({ start, width }) => wrap(start + width / 2 - ahead.start) < ahead.width);
    moveCustomer(angleOf(inside.sort((a, b) => b.width - a.width)[0].middle));
    commit();
  }

  /** Returns the angle of the line's handle. @type {(plane: Plane, which: number) => number} */
  function drawTurnable(plane, which) {
    const edge = () => angleOf(normals[which]) + TURN / 4;
    const turning = plane.turning(edge, (to) => {
      turnLine(which, signed(to - TURN / 4 - angleOf(board.data.learned[which])));
    });
    const at = plane.polar(edge(), 0.9);
    plane.boundary(normals[which], { colour: "improper", width: 2.5 });
    if (plane.pen.handle("boundary", at, { label: "The line to turn", ...turning, release: commit })) {
      plane.pen.circle(at, 8, { fill: "accent", colour: "paper", width: 2 });
      if (!touched) dragHint(plane.pen, at, "turn this line", [0, at[1] > plane.centre[1] ? -2.3 : 2.3]);
    }
    return edge();
  }

  board.panel({}, (pen) => {
    const box = pen.heading(board.data.flat ? "All tastes, and a line for each pair" : "A slice through all tastes");
    const plane = new Plane(pen, box, { margin: rimMargin(pen) });
    pen.layer("lines", [board.data, pair], (inner) => {
      const below = new Plane(inner, box, { margin: rimMargin(pen) });
      below.rim({ fill: "ink", alpha: 0.035 });
      drawBoundaries(below, pair === null ? normals : normals.toSpliced(pair, 1), { colour: "improper", alpha: 0.35 });
    });
    drawCycles(plane, cycles);
    for (const { start, width } of cycles) plane.markError(start, width);
    plane.nameAxes();
    // Cycles come in opposite twos, and the one across from where the customer starts has room for a name.
    const [widest] = cycles
      .filter(({ start }) => Math.cos(start - board.data.angle) < 0)
      .sort((a, b) => b.width - a.width);
    const names = widest ? [{ angle: widest.start + widest.width / 2, text: "cycles here", colour: "cycle" }] : [];
    if (pair !== null) {
      const text = pairsOf(k)[pair].map(pen.theme.name).join(" or ");
      names.push({ angle: drawTurnable(plane, pair) + TURN / 2, text, colour: "improper" });
    }
    nameOnRim(plane, names);
    const at = plane.polar(angle, 0.68);
    plane.ray(angle, { colour: "ink", width: 1.2 }, 0, 0.68);
    drawCustomer(pen, at);
    if (!touched && pair === null) dragHint(pen, at, "drag the customer");
    const customer = plane.turning(() => angle, moveCustomer);
    pen.handle("x", at, { label: "The customer", ...customer, release: commit, alone: true });
    /** @param {number[]} pixel */
    const jump = (pixel) => {
      customer.move(pixel);
      commit();
    };
    pen.onClick(jump, { alone: true });
    const where = `The customer is at ${Math.round(wrap(angle) / DEGREE)}°, ${board.words.cycle ? "in one" : "in none"}`;
    pen.describe(`${plural(normals.length, "line")}, and ${plural(cycles.length, "sector")} with a cycle. ${where}.`);
  });

  board.panel({}, (pen) => {
    const [here, order, truth] = [arcs(), repaired(), orderAt(board.data.rows, direction(angle))];
    // Which verdicts are wrong matters only beside the repair, which cannot see that.
    const wrong = board.shows(2) ? backward(truth, here) : [];
    const crowded = order && onTriangle(k, here).filter(Boolean).length + wrong.length > MOST_MARKED;
    const reversed = crowded ? backward(order, here) : [];
    const title = crowded ? "The verdicts to reverse" : "This customer's verdicts";
    const ends = drawTournament(
      pen,
      pen.heading(`${title}: winner → loser${wrong.length ? ", dashed if wrong" : ""}`),
      {
        k,
        arcs: here,
        wrong: (index) => wrong.includes(here[index]),
        shown: crowded ? (index) => reversed.includes(here[index]) : undefined,
        names: pen.theme.names.length ? pen.theme.names : undefined,
      },
    );
    pen.onClick((pixel) => {
      const distances = ends.map((arc) => distanceToSegment(pixel, arc));
      if (Math.min(...distances) < 14) reverse(distances.indexOf(Math.min(...distances)));
    });
    pen.describe(
      board.words.cycle ? `A cycle: ${board.words.cycle}.` : `No cycle. The order is ${board.words.ranking}.`,
    );
  });
  const [nextCycle, reverseChosen] = board.buttons({
    "Next cycle": goToNextCycle,
    "Reverse this pair's verdict": () => reverse(pair ?? 0),
  });

  const column = board.column({ grow: 1.3, basis: 350 });
  board.panel({ parent: column, least: 16 }, (pen) => {
    const [order, current] = [repaired(), outcomes() === settled];
    const earlier = player.steps[player.index - 1]?.groups.flat();
    const waiting = board.live ? "A new cycle: let go to repair it." : "This cycle's repair was not saved.";
    player.node.style.opacity = current ? "" : "0.35";
    if (current) drawRepair(pen, player.step, arcs(), { earlier, glide: player.glide });
    else if (order) drawRepair(pen, { groups: order.map((label) => [label]) }, arcs());
    else pen.text(waiting, [pen.width / 2, pen.height / 2], { colour: "muted" });
  });
  /** @type {import("../../figures/web/player.js").Player<Py.RepairFrame>} */
  const player = board.player(column);

  return (data) => {
    [k, angle, pair] = [data.rows.length, data.angle, data.pair];
    turns = new Map(data.turns.map(([which, turn]) => [which, turn * DEGREE]));
    placeLines();
    settled = outcomes();
    reverseChosen.hidden = !board.live || pair === null || !board.shows(1) || !board.shows(0);
    player.load({ steps: data.steps, code: data.code, seconds: 2.2 });
  };
}
