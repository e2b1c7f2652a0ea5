// The customers whose first r places are wrong, one customer's two rankings, and a running estimate of their share.
/** @import { Pen } from "../../figures/web/pen.js" */
import { plural } from "../../figures/web/format.js";
import { wrap } from "../../figures/web/plane.js";
import { labelsOf } from "../../figures/web/theme.js";
import { dragHint, drawCustomer } from "../cafe/cafe.js";
import { nameOnRim } from "../cafe/labels.js";
import { Replay } from "../cones/replay.js";
import { boxUnder, discIn, nameFirst, runsWhere, shade, WRONG } from "./rankings.js";

const DEGREE = Math.PI / 180;
const WIDE_EMS = 52;
const STACKED_EMS = 7;
const MOST_BELOW_LIST = 5;

/** Whether two rankings, spelled as letters, differ in their first r places. @param {number} r */
export const differ = (r) => (/** @type {string} */ truth, /** @type {string} */ second) =>
  truth.slice(0, r) !== second.slice(0, r);

/**
 * The two rankings as columns with the drinks' names. The list is framed, and what is below it is faint.
 * @type {(pen: Pen, box: Box, orders: number[][], titles: string[], r: number) => void}
 */
function drawColumns(pen, box, orders, titles, r) {
  const { em } = pen;
  const places = Math.min(orders[0].length, r + MOST_BELOW_LIST);
  const [width, pitch] = [box.width / 2 - em, Math.min(3 * em, (box.height - 6 * em) / places)];
  const top = box.y + (box.height - places * pitch) / 2 + 1.6 * em;
  orders.forEach((order, which) => {
    const x = box.x + which * (width + em);
    pen.text(titles[which], [x + 0.5 * em, top - em], {
      align: "left",
      bold: true,
      colour: which ? "proper" : "truth",
    });
    order.slice(0, places).forEach((label, place) => {
      const [y, isWrong] = [top + (place + 0.5) * pitch, which && place < r && label !== orders[0][place]];
      if (isWrong) pen.box({ x, y: y - pitch / 2, width, height: pitch }, { fill: "wrong", alpha: 0.16 });
      pen.chip(label, [x + 1.6 * em, y], Math.min(0.95 * em, 0.45 * pitch));
      pen.text(pen.theme.names[label] ?? "", [x + 3 * em, y], { align: "left", size: 1.1 });
      if (isWrong) pen.text("✕", [x + width - em, y], { colour: "wrong", bold: true });
    });
    pen.box({ x, y: top + r * pitch, width, height: (places - r) * pitch }, { fill: "paper", alpha: 0.6 });
    pen.box({ x, y: top, width, height: r * pitch }, { colour: "ink", width: 1.5 });
  });
  const below = [box.x + 0.5 * em, top + places * pitch + 0.8 * em];
  if (r < places) pen.text("Places under the frame do not count.", below, { align: "left", colour: "muted" });
  pen.text(titles[2], [box.x + 0.5 * em, top - 3.2 * em], { align: "left", bold: true, size: 1.2 });
}

/**
 * The same as two rows of letters, for a narrow panel.
 * @type {(pen: Pen, box: Box, orders: number[][], titles: string[], r: number) => void}
 */
function drawRows(pen, box, orders, titles, r) {
  const { em } = pen;
  const places = Math.min(orders[0].length, r + MOST_BELOW_LIST);
  const pitch = Math.min(2.2 * em, (box.width - 6.5 * em) / places);
  const x = box.x + (box.width + 6 * em - places * pitch) / 2;
  pen.text(titles[2], [box.x + box.width / 2, box.y + em], { bold: true });
  orders.forEach((order, which) => {
    const [y, height] = [box.y + (2 + 2.4 * which) * em, 2.2 * em];
    pen.text(titles[which], [x - 0.5 * em, y + height / 2], { align: "right", colour: which ? "proper" : "truth" });
    order.slice(0, places).forEach((label, place) => {
      const isWrong = which && place < r && label !== orders[0][place];
      if (isWrong) pen.box({ x: x + place * pitch, y, width: pitch, height }, { fill: "wrong", alpha: 0.4 });
      pen.chip(label, [x + (place + 0.5) * pitch, y + height / 2], 0.4 * pitch);
    });
    pen.box({ x: x + r * pitch, y, width: (places - r) * pitch, height }, { fill: "paper", alpha: 0.6 });
    pen.box({ x, y, width: r * pitch, height }, { colour: "ink", width: 1.5 });
  });
}

/** @type {Script<Py.WrongLists>} */
export default function places(board) {
  /** @type {ReturnType<typeof runsWhere>} */
  let wrong = [];
  let bearing = 0;

  board.panel({ parent: board.column({ grow: 1.3, basis: 330 }), least: 26 }, (pen) => {
    const { rankings, r, customer } = board.data;
    const { em } = pen;
    const whole = boxUnder(pen, "Who gets a wrong list", rankings.note);
    const isWide = whole.width > WIDE_EMS * em;
    const box = isWide
      ? { ...whole, width: 0.55 * whole.width }
      : { ...whole, height: whole.height - STACKED_EMS * em };
    const sector = rankings.start.findIndex((start, at) => wrap(bearing - start) <= rankings.width[at]);
    const [truth, second] = rankings.orders.map((orders) => orders[Math.max(0, sector)]);
    const verdict = `This customer's list is ${differ(r)(truth, second) ? "wrong" : "right"}`;
    const [orders, titles] = [[truth, second].map(labelsOf), ["true list", `${rankings.second} list`, verdict]];
    const beside = { ...whole, x: box.width + em, width: Math.min(28 * em, whole.width - box.width - em) };
    if (isWide) drawColumns(pen, beside, orders, titles, r);
    else drawRows(pen, { ...whole, y: box.y + box.height }, orders, titles, r);

    const plane = discIn(pen, box);
    pen.circle(plane.centre, plane.radius, { fill: "ink", alpha: 0.04 });
    plane.rim();
    shade(plane, wrong, WRONG);
    plane.nameAxes();
    const right = runsWhere(rankings, (...both) => !differ(r)(...both));
    nameOnRim(plane, [...nameFirst(wrong, "wrong lists", "wrong"), ...nameFirst(right, "correct lists", "muted")]);
    if (!rankings.note) replay.drawInPlane(plane);
    const at = plane.polar(bearing, 0.72);
    const turning = plane.turning(
      () => bearing,
      (angle) => (bearing = angle),
    );
    const release = () => board.set({ customer: +(bearing / DEGREE).toFixed(3) });
    drawCustomer(pen, at);
    pen.handle("customer", at, { label: "The customer", ...turning, release, alone: true });
    if (customer === null && !board.held) dragHint(pen, at, "drag me");
    const lists = orders.map((order, which) => `${titles[which]}: ${order.slice(0, r).map(pen.theme.name).join(", ")}`);
    pen.describe(
      `The customers, with wrong lists in ${plural(wrong.length, "sector")}. ${verdict} (${lists.join("; ")}).`,
    );
  });
  const replay = new Replay(board);
  board.chart(1, { basis: 260 });
  return ({ rankings, r, customer }) => {
    wrong = runsWhere(rankings, differ(r));
    const [widest = { start: 1, width: 0 }] = wrong;
    bearing = customer === null ? widest.start + widest.width / 2 : customer * DEGREE;
    replay.update();
  };
}
