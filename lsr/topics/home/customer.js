// Step 1: one customer among the drinks, and the six scores in order.
/** @import { Plane } from "../../figures/web/plane.js" */
/** @import { Theme } from "../../figures/web/theme.js" */
import {
  columns,
  drawCustomer,
  drawDrinks,
  fixed,
  glider,
  dragHint,
  listed,
  ordinal,
  pointAt,
  showReadout,
  tastePlane,
} from "../cafe/cafe.js";
import { angleOf, direction, dot } from "../../figures/web/plane.js";
import { joinNumbers } from "../../figures/web/link.js";
import { orderAt } from "../cafe/pairs.js";
import { letter } from "../../figures/web/theme.js";

const TOP_SCORE = 6.2;

/** @type {(theme: Theme, rows: number[][], x: number[]) => Py.Readout} */
function readoutAt(theme, rows, x) {
  const order = orderAt(rows, x);
  /** @type {Record<string, number>} */
  const numbers = { favourite: order[0], sweet: x[0], hot: x[1] };
  rows.forEach((row, label) => {
    numbers[`score_${letter(label).toLowerCase()}`] = dot(row, x);
    numbers[`place_${letter(label).toLowerCase()}`] = order.indexOf(label) + 1;
  });
  return {
    numbers,
    tiles: { favourite: [theme.name(order[0])] },
    caption: `This customer's ranking: ${listed(theme, order)}.`,
  };
}

/**
 * The line through the customer, and on it how far each arrow reaches in that direction.
 * @type {(plane: Plane, rows: number[][], x: number[]) => void}
 */
function drawReach(plane, rows, x) {
  const along = direction(angleOf(x));
  for (const side of [0, Math.PI]) plane.ray(angleOf(x) + side, { colour: "ink", alpha: side ? 0.2 : 0.5, width: 1.5 });
  rows.forEach((row, label) => {
    const foot = plane.at(direction(angleOf(x), dot(row, along)));
    plane.pen.line([plane.at(row), foot], { colour: label, width: 1.3, dash: [2, 4], alpha: 0.9 });
    plane.pen.circle(foot, 4.5, { fill: label, colour: "paper" });
  });
}

/** @type {Script<Py.CustomerPicture>} */
export default function customer(board) {
  const [left, right] = columns(board);
  const glide = glider(board);
  let { x } = board.data;
  let touched = false;

  board.panel({ parent: left }, (pen) => {
    const { rows } = board.data;
    const plane = tastePlane(pen);
    const favourite = orderAt(rows, x)[0];
    const at = plane.at(x);
    drawReach(plane, rows, x);
    drawDrinks(plane, rows, { bold: favourite });
    drawCustomer(pen, at);
    if (!touched) dragHint(pen, at, "drag me");
    const move = (/** @type {number[]} */ pixel) => {
      [x, touched] = [pointAt(plane, pixel), true];
      showReadout(board, readoutAt(pen.theme, rows, x));
    };
    const release = () => board.set({ x: joinNumbers(x) });
    pen.handle("customer", at, { label: "The customer", move, release, alone: true });
    pen.onClick(
      (pixel) => {
        move(pixel);
        release();
        board.redraw();
      },
      { alone: true },
    );
    pen.describe(
      `The taste plane, with an arrow for each drink. The customer is at sweet ${fixed(x[0], 2)}, hot ${fixed(x[1], 2)}, and puts ${pen.theme.name(favourite)} first.`,
    );
  });

  board.panel({ parent: right, least: 21 }, (pen) => {
    const { em, theme } = pen;
    const { rows } = board.data;
    const order = orderAt(rows, x);
    const pitch = Math.min(3.1 * em, (pen.height - 7 * em) / rows.length);
    const top = (pen.height - rows.length * pitch - 7 * em) / 2 + 2.2 * em;
    const start = 11 * em;
    const half = (pen.width - start) / 2;
    const zero = start + half;
    const muted = { colour: "muted", size: 0.93 };
    pen.title = "The ranking";
    pen.text("Ranking", [0, top - em], { align: "left", bold: true });
    pen.text("Score", [zero, top - em], { bold: true });
    pen.line(
      [
        [zero, top],
        [zero, top + rows.length * pitch],
      ],
      { colour: "ink", alpha: 0.3 },
    );
    rows.forEach((_, place) => pen.text(ordinal(place), [0, top + (place + 0.5) * pitch], { ...muted, align: "left" }));
    for (const label of order.toReversed()) {
      const place = order.indexOf(label);
      const y = top + (glide(`place${label}`, place) + 0.5) * pitch;
      const score = dot(rows[label], x);
      const width = (glide(`score${label}`, score, { start: 0 }) / TOP_SCORE) * half;
      pen.box(
        { x: zero + Math.min(width, 0), y: y - 0.3 * pitch, width: Math.abs(width), height: 0.6 * pitch },
        { fill: label },
      );
      pen.chip(label, [2.9 * em, y]);
      pen.text(theme.name(label), [4.1 * em, y], { align: "left", bold: !place });
      pen.text(fixed(score, 1), [zero + (score < 0 ? 6 : -6), y], { ...muted, align: score < 0 ? "left" : "right" });
    }
    const best = rows[order[0]];
    const term = (/** @type {number} */ axis) =>
      [best[axis], x[axis]].map((value, at) => fixed(value, at + 1).replace(/^−.*/, "($&)")).join(" × ");
    const y = top + rows.length * pitch + 1.4 * em;
    const sum = `${term(0)} + ${term(1)} ≈ ${fixed(dot(best, x), 1)}`;
    /** @type {(point: number[], digits: number) => string} */
    const taste = ([sweet, hot], digits) => `sweet ${fixed(sweet, digits)}, hot ${fixed(hot, digits)}`;
    const working = [
      [theme.name(order[0]), taste(best, 1)],
      ["Customer", taste(x, 2)],
      ["Score", sum],
    ];
    const indent = Math.max(...working.map(([name]) => pen.measure(name, 0.93))) + 0.7 * em;
    working.forEach(([name, text], row) => {
      pen.text(name, [0, y + 1.35 * row * em], { ...muted, align: "left" });
      pen.text(text, [Math.min(indent, pen.width - pen.measure(text, 0.93)), y + 1.35 * row * em], {
        size: 0.93,
        align: "left",
      });
    });
    pen.describe(
      `Scores, best first: ${order.map((label) => `${theme.name(label)} ${fixed(dot(rows[label], x), 1)}`).join(", ")}.`,
    );
  });

  return (data) => (x = data.x);
}
