// Step 3: the visitor places the line between two drinks, from reports that are sometimes wrong.
/** @import { Pen } from "../../figures/web/pen.js" */
import { columns, fixed, glider, dragHint, listed, ordinal, showReadout, tastePlane } from "../cafe/cafe.js";
import { angleOf, direction, dot, signed, wrap } from "../../figures/web/plane.js";
import {
  dotRadius,
  drawError,
  drawReports,
  drawSides,
  drawTruth,
  nameLines,
  nameSides,
  ringFlipped,
} from "../cafe/reports.js";
import { setText } from "../../figures/web/dom.js";
import { percent } from "../../figures/web/format.js";
import { range } from "../cafe/pairs.js";
import { labelsOf } from "../../figures/web/theme.js";

const DEGREE = Math.PI / 180;

/** @type {(reports: Py.PairReports, normal: number[]) => number[]} */
const misfits = ({ points, wins }, normal) =>
  range(points.length).filter((index) => dot(points[index], normal) > 0 !== Boolean(wins[index]));

/** @type {(data: Py.GuessPicture, line: number, checked: boolean) => Py.Readout} */
function readoutAt(data, line, checked) {
  const count = misfits(data.reports, direction(line * DEGREE)).length;
  const error = Math.abs(signed(line * DEGREE - angleOf(data.reports.truth))) / Math.PI;
  return {
    numbers: { misfits: count, error, checked: Number(checked) },
    tiles: { misfits: [String(count)], error: [checked ? percent(error) : "?", data.notes[Number(checked)]] },
    caption: data.captions[Number(checked)],
  };
}

/**
 * One customer's true and reported rankings side by side, with a thread for each drink.
 * @type {(pen: Pen, clean: number[], noisy: number[], pair: number[]) => void}
 */
function drawReport(pen, clean, noisy, pair) {
  const { em, theme, width } = pen;
  const pitch = Math.min(2.7 * em, (pen.height - 6.8 * em) / clean.length);
  const top = Math.max(0, (pen.height - 6.8 * em - clean.length * pitch) / 2);
  const [from, to] = [2.9 * em, Math.min(width - 8 * em, 11 * em)];
  const y = (/** @type {number} */ place) => top + 3.6 * em + (place + 0.5) * pitch;
  const muted = { colour: "muted", size: 0.93, align: "left" };
  pen.title = "One customer's report";
  pen.text("The customer in the square", [0, top + 0.7 * em], { align: "left", bold: true });
  pen.text("really prefers", [0, top + 2.7 * em], muted);
  pen.text("reports", [to - 0.8 * em, top + 2.7 * em], muted);
  clean.forEach((label, place) => {
    const [start, end, ours] = [y(place), y(noisy.indexOf(label)), pair.includes(label)];
    pen.text(ordinal(place), [0, start], muted);
    pen.line(
      [
        [from, start],
        [from + 1.3 * em, start],
        [to - 1.3 * em, end],
        [to, end],
      ],
      { colour: label, width: ours ? 4 : 1.5 },
    );
    for (const at of [
      [from, start],
      [to, end],
    ])
      pen.chip(label, at, (ours ? 0.85 : 0.62) * em);
    pen.text(theme.name(label), [to + 1.3 * em, end], ours ? { align: "left", bold: true } : muted);
  });
  const [winner, loser] = noisy.filter((label) => pair.includes(label));
  const slip = clean.indexOf(winner) > clean.indexOf(loser) ? ", by mistake" : "";
  const text = `${theme.name(winner)} before ${theme.name(loser)}${slip}.`;
  const below = pen.paragraph(text, [0, y(clean.length - 0.3)], width);
  pen.paragraph(pen.hint("Click another dot to see its report.", { alone: true }), [0, below + 2], width, muted);
  pen.describe(`One customer really prefers ${listed(theme, clean)}, and reports ${listed(theme, noisy)}. ${text}`);
}

/** @type {Script<Py.GuessPicture>} */
export default function guess(board) {
  const [left, right] = columns(board);
  const glide = glider(board);
  let { line, checked } = board.data;
  let [picked, crowd, touched] = [0, "", false];
  const changed = () => {
    showReadout(board, readoutAt(board.data, line, checked));
    setText(check, checked ? "Hide the true line" : "Check my line");
    board.redraw();
  };

  board.panel({ parent: left }, (pen) => {
    const { reports } = board.data;
    const { points, pair, truth } = reports;
    const plane = tastePlane(pen);
    const normal = direction(line * DEGREE);
    const pixels = points.map((point) => plane.within(point));
    const arrived = glide(`arrival${crowd}`, 1, { start: 0, slowness: 2.5 }) * (points.length + 3);
    const radius = dotRadius(pen, points.length);
    drawSides(plane, normal, pair);
    if (checked) drawError(plane, truth, normal);
    plane.boundary(normal, { colour: "accent", width: checked ? 5 : 3 });
    if (checked) drawTruth(plane, truth);
    nameSides(plane, normal, pair);
    drawReports(plane, reports, points.length, (index) => Math.min(1, (arrived - index) / 3));
    if (checked) ringFlipped(plane, reports, points.length);
    if (checked) nameLines(plane, truth, normal, "your line", "accent");
    const side = radius + 5;
    pen.box(
      { x: pixels[picked][0] - side, y: pixels[picked][1] - side, width: 2 * side, height: 2 * side },
      { colour: "ink", width: 1.5 },
    );
    [90, -90].forEach((offset, end) => {
      const at = plane.polar((line + offset) * DEGREE, 0.92);
      const turnTo = (/** @type {number} */ angle) => {
        [line, touched] = [+(wrap(angle - offset * DEGREE) / DEGREE).toFixed(1), true];
        changed();
      };
      pen.circle(at, 0.6 * pen.em, { fill: "paper", colour: "accent", width: 4 });
      if (!touched && !checked && !end) dragHint(pen, at, "turn me");
      const turning = plane.turning(() => (line + offset) * DEGREE, turnTo);
      pen.handle(`line-${end}`, at, {
        label: end ? "Your line's other end" : "Your line",
        ...turning,
        release: () => board.set({ line }),
        alone: true,
      });
    });
    const pick = (/** @type {number[]} */ [x, y]) => {
      const distances = pixels.map((pixel) => Math.hypot(pixel[0] - x, pixel[1] - y));
      picked = distances.indexOf(Math.min(...distances));
      board.redraw();
    };
    pen.onClick(pick, { alone: true });
    const [first, second] = pair.map(pen.theme.name);
    const { tiles } = readoutAt(board.data, line, checked);
    const [sweet, hot] = normal.map((value) => fixed(value, 2));
    pen.describe(
      `${points.length} customers, marked by whether they put ${first} or ${second} higher. ${first}'s side of your line faces sweet ${sweet}, hot ${hot}. Reports against it: ${tiles.misfits[0]}.${checked ? ` Its error is ${tiles.error[0]}.` : ""}`,
    );
  });

  const toggle = () => {
    checked = !checked;
    changed();
    board.set({ line, checked: checked ? 1 : null });
  };
  const [check] = board.buttons({ check: toggle }, right);
  check.className = "action";

  board.panel({ parent: right, least: 21 }, (pen) => {
    const { clean, noisy, reports } = board.data;
    drawReport(pen, labelsOf(clean[picked]), labelsOf(noisy[picked]), reports.pair);
  });

  return (data) => {
    ({ line, checked } = data);
    setText(check, checked ? "Hide the true line" : "Check my line");
    const { points, pair, flipped } = data.reports;
    if (crowd === String([points[0], pair])) return;
    crowd = String([points[0], pair]);
    // The first report shown is the mildest that has this pair the wrong way round.
    const moves = (/** @type {number} */ index) =>
      [...data.clean[index]].filter((drink, place) => drink !== data.noisy[index][place]).length;
    picked = flipped.toSorted((a, b) => moves(a) - moves(b))[0] ?? 0;
  };
}
