// The drinks' arrows, and the funnels that they must fit. Only their first two entries are drawn and moved.
/** @import { Pen } from "../../figures/web/pen.js" */
import { degrees, percent, plural } from "../../figures/web/format.js";
import { joinRows } from "../../figures/web/link.js";
import { angleBetween, angleOf, direction, minus, Plane, signed, TURN } from "../../figures/web/plane.js";
import { dragHint, tag } from "../cafe/cafe.js";
import { nameOnRim, rimMargin } from "../cafe/labels.js";
import { kendallError, pairNormals, pairsOf, range } from "../cafe/pairs.js";
import { apart } from "../cafe/ranker.js";
import { drawFunnelGrid, fits, funnelOutline, MISSED } from "./funnel-marks.js";

/** @type {Script<Py.FunnelsPicture>} */
export default function funnels(board) {
  let { rows } = board.data;
  let [focus, reach, touched] = [0, 1, false];
  /** @type {number[]} */
  let angles = [];
  const flat = () => rows[0].length === 2;
  const tips = () => rows.map((row) => row.slice(0, 2));
  const release = () => board.set({ rows: joinRows(tips(), 6), moved: focus + 1 });

  /** @param {number[][]} placed */
  function place(placed) {
    rows = placed;
    // In the plane an angle has a side, which shows which way to move.
    angles = pairNormals(rows).map((gap, pair) => {
      const normal = board.data.normals[pair];
      return flat() ? signed(angleOf(gap) - angleOf(normal)) : angleBetween(gap, normal);
    });
  }

  /** @type {(label: number, point: number[]) => void} */
  function moveArrow(label, point) {
    const { half_angle: halfAngle, truth, partner } = board.data;
    [focus, touched] = [label, true];
    place(rows.with(label, [...point, ...rows[label].slice(2)]));
    const [missed, error] = [angles.filter((angle) => !fits(angle, halfAngle)).length, kendallError(truth, rows)];
    const off = Math.abs(angles[partner - 1]);
    board.numbers = { ...board.numbers, pair_angle: off, pair_fits: Number(fits(off, halfAngle)) };
    board.setWords({ off_by: degrees(off) });
    board.setNumber("missed", missed, String(missed));
    board.setNumber("yours", error, percent(error));
  }

  /** Where one drink fits its funnel with another. @type {(plane: Plane, label: number, other: number) => number[][]} */
  function outline(plane, label, other) {
    const pair = pairsOf(rows.length).findIndex((two) => two.includes(label) && two.includes(other));
    const axis = board.data.normals[pair].map((value) => (label < other ? value : -value));
    return funnelOutline(plane, rows[label], rows[other], axis, board.data.half_angle);
  }

  /** @type {(pen: Pen, title: string) => Plane} */
  function disc(pen, title) {
    const box = pen.heading(flat() ? title : `${title} (a slice: two of the ${rows[0].length} features)`);
    const plane = new Plane(pen, box, { reach, margin: rimMargin(pen) });
    plane.rim({ fill: "ink", alpha: 0.035 });
    return plane;
  }

  /** @type {(plane: Plane, shown: number[], movable: number[], hint: string) => void} */
  function drawArrows(plane, shown, movable, hint) {
    const { pen } = plane;
    const radius = (shown.length > 12 ? 0.65 : 0.9) * pen.em;
    const ends = shown.map((label) => plane.within(rows[label].slice(0, 2)));
    const chips = apart(ends, 2 * radius);
    shown.forEach((label, at) => {
      const away = minus(ends[at], plane.centre);
      const tip = minus(ends[at], direction(angleOf(away), radius));
      if (Math.hypot(...away) > 2 * radius) pen.arrow(plane.centre, tip, { colour: label, width: 3, head: 13 });
    });
    shown.forEach((label, at) => {
      const [[x, y], name, side] = [chips[at], pen.theme.names[label], rows[label][1] > 0 ? -1 : 1];
      pen.chip(label, [x, y], radius);
      if (name) tag(pen, name, [x, y + side * (radius + 0.9 * pen.em)], { size: 0.93 });
      if (!movable.includes(label)) return;
      const move = (/** @type {number[]} */ to) => moveArrow(label, plane.from(plane.within(plane.from(to))));
      pen.handle(`row-${label}`, [x, y], {
        label: `The arrow of ${pen.theme.name(label)}`,
        move,
        release,
        alone: true,
      });
    });
    if (!touched && hint) dragHint(pen, chips[0], hint, [0, rows[0][1] > 0 ? 2.3 : -2.3]);
  }

  board.panel({}, (pen) => {
    const [k, name] = [rows.length, pen.theme.name(focus)];
    const plane = disc(pen, `${name} fits ${k > 2 ? `where all its ${k - 1} funnels overlap` : "in the funnel"}`);
    const outlines = range(k).flatMap((other) => (other === focus ? [] : [outline(plane, focus, other)]));
    /** @param {number[][][]} funnels */
    const fillOverlap = ([first, ...rest]) => {
      const trace = (/** @type {CanvasRenderingContext2D} */ context) =>
        first.forEach(([x, y]) => context.lineTo(x, y));
      if (rest.length) pen.clip(trace, () => fillOverlap(rest));
      else pen.shape(first, { fill: "improper", alpha: 0.5 });
    };
    plane.clip(() => {
      for (const each of outlines) pen.shape(each, { fill: "improper", alpha: Math.min(0.06, 0.4 / k) });
      for (const each of outlines) pen.shape(each, { colour: "improper", alpha: 0.3 });
      fillOverlap(outlines);
    });
    const missed = pairsOf(k).filter((_, pair) => !fits(angles[pair], board.data.half_angle));
    const ends = tips().map((tip) => plane.within(tip));
    for (const [i, j] of missed) pen.line([ends[i], ends[j]], { ...MISSED, width: 1.2, alpha: k > 10 ? 0.4 : 0.8 });
    drawArrows(plane, range(k), range(k), missed.length ? "drag me" : "");
    pen.describe(`${plural(k, "arrow")}, which miss ${plural(missed.length, "funnel")}.`);
  });
  board.panel({ grow: 0.6 }, (pen) => {
    drawFunnelGrid(pen, { k: rows.length, angles, halfAngle: board.data.half_angle, moving: focus });
  });
  board.chart(0);

  // One pair alone is a simpler form of the first panel, and is drawn only in its place.
  if (!board.shows(0))
    board.panel({}, (pen) => {
      const { partner, normals, half_angle: halfAngle } = board.data;
      const [normal, points, inside] = [normals[partner - 1], tips(), fits(angles[partner - 1], halfAngle)];
      const [plane, gap] = [disc(pen, "Two arrows, and their learned line"), minus(points[0], points[partner])];
      const funnel = outline(plane, 0, partner);
      plane.clip(() => pen.shape(funnel, { fill: "improper", colour: "improper", alpha: 0.16 }));
      plane.boundary(normal, { colour: "improper", width: 2.5 });
      plane.boundary(gap, { colour: "proper", width: 2.5 });
      pen.line([plane.within(points[0]), plane.within(points[partner])], { colour: "muted", dash: [2, 4] });
      plane.nameAxes();
      // The two lines are named at opposite ends, so that their names stay apart when they meet.
      const end = angleOf(normal) + (Math.sign(normal[1]) * TURN) / 4;
      nameOnRim(plane, [
        { angle: end, text: "the learned line", colour: "improper" },
        { angle: end + TURN / 2 + angleOf(gap) - angleOf(normal), text: "where the arrows tie", colour: "proper" },
      ]);
      const middle = plane.within(minus(points[partner], direction(angleOf(normal), -0.75 * reach)));
      const seen = funnel.filter((pixel) => Math.hypot(...minus(pixel, plane.centre)) < plane.radius);
      const centre = [0, 1].map((axis) => seen.reduce((sum, pixel) => sum + pixel[axis], 0) / seen.length);
      if (seen.length) tag(pen, "funnel", flat() ? middle : centre, { colour: "improper", bold: true });
      drawArrows(plane, [0, partner], [0], inside ? "" : "drag into the funnel");
      const [first, second] = [0, partner].map(pen.theme.name);
      pen.title = `${first} and ${second}`;
      pen.describe(
        `${pen.title} tie ${board.words.off_by} from the learned line, ${inside ? "in" : "out"}side the funnel.`,
      );
    });

  return (data) => {
    place(data.rows);
    focus = data.moved;
    // The rim moves in steps, so that it stays put while arrows are dragged inside it.
    const around = (/** @type {number} */ length) => 1.25 ** Math.ceil(Math.log(length) / Math.log(1.25) + 0.4);
    const longest = Math.max(...rows.map(([x, y]) => Math.hypot(x, y)));
    reach = around(longest > 1.001 * around(data.longest) ? longest : data.longest);
  };
}
