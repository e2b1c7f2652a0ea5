// The visitor paints where one pair is flipped. Logistic regression's limit follows the brush.
import { dragHint, REACH, tag, tastePlane } from "../cafe/cafe.js";
import { angleOf, direction, signed, TURN, wrap } from "../../figures/web/plane.js";
import { drawReports, drawTruth } from "../cafe/reports.js";
import { degrees } from "../../figures/web/format.js";
import { range } from "../cafe/pairs.js";

const BRUSH = 0.16;

const legendOf = (theme, { pair, massart, strip }) => [
  { name: `says ${theme.name(pair[0])}`, colour: pair[0], mark: "dots" },
  { name: `says ${theme.name(pair[1])}`, colour: pair[1], mark: "dots", symbol: "diamond" },
  { name: "flipped report", colour: "ink", mark: "ring" },
  { name: "paint: flips happen", colour: "wrong", mark: "area" },
  { name: "pull of the flips", colour: "wrong", mark: "arrow" },
  { name: "true line", colour: "truth", dash: [5, 4] },
  { name: "logistic regression", colour: "logistic" },
  ...(massart ? [{ name: "Massart learner", colour: "improper" }] : []),
  ...(strip ? [{ name: "the strip it listens to", colour: "improper", mark: "area", alpha: 0.2 }] : []),
];

/** At each end of the true line, an arrow each way round the rim, as long as the flips' pull that way. */
function drawPulls(plane, digits, { pulls, eta, truth }) {
  const turns = pulls.flatMap((rings, sector) =>
    rings.map((pull, ring) => ({ turn: -pull[1], painted: (digits[sector] >> ring) & 1 })),
  );
  const total = (cells) => cells.reduce((sum, { turn }) => sum + turn, 0);
  const share = 1 + 3 / plane.radius;
  // A gap and a tick at the true line keep the two arrows from reading as one with two heads.
  const gap = 6 / plane.radius;
  for (const end of [-0.25, 0.25])
    plane.ray(angleOf(truth) + end * TURN, { colour: "truth", width: 1.8 }, 1, 1 + 2 * gap);
  for (const way of [-1, 1]) {
    const cells = turns.filter(({ turn }) => way * turn > 0);
    const sweep = (2 * eta * total(cells.filter(({ painted }) => painted))) / total(cells);
    const head = Math.min(12, sweep * plane.radius);
    if (head < 1) continue;
    for (const end of [-0.25, 0.25]) {
      const at = (turned) => plane.polar(angleOf(truth) + end * TURN + way * (turned + gap), share);
      const neck = sweep - head / plane.radius;
      const style = { colour: "wrong", width: 3 };
      plane.pen.line(
        range(17).map((step) => at((step * neck) / 16)),
        style,
      );
      plane.pen.arrow(at(neck), at(sweep), { ...style, head });
    }
  }
}

/** The angle from the true line to logistic regression's, where it is wide enough to write in. */
function drawTilt(plane, truth, normal) {
  const [start, tilt] = [angleOf(truth) + TURN / 4, signed(angleOf(normal) - angleOf(truth))];
  if (Math.abs(tilt) < 0.15) return;
  plane.sector(start, tilt, { colour: "logistic", width: 2 }, 0.72, 0.72);
  tag(plane.pen, degrees(Math.abs(tilt)), plane.polar(start + tilt / 2, 0.85), { colour: "logistic", bold: true });
}

/** Tint the strip round the learner's line, and veil the customers outside it. */
function drawStrip(plane, normal, width) {
  plane.strip(normal, -width, width, { fill: "improper", alpha: 0.14 });
  for (const side of [-1, 1]) plane.strip(normal, side * width, side * (width + REACH), { fill: "paper", alpha: 0.7 });
}

/** The same as `logistic_limit` in lsr/painted.py. A sector's digit has a bit for each ring. */
function logisticLimit(digits, { pulls, eta }) {
  const mean = [0, 1].map((axis) =>
    pulls
      .flatMap((rings, sector) =>
        rings.map((pull, ring) => pull[axis] * (1 - 2 * eta * ((digits[sector] >> ring) & 1))),
      )
      .reduce((sum, part) => sum + part),
  );
  return Math.atan2(mean[1], mean[0]);
}

export default function adversary(board) {
  let digits;
  let erasing = null;
  let stroked = false;
  let stale = false;
  let brush = null;

  function cellAt(point) {
    const { truth, edges } = board.data;
    const sector = Math.floor((wrap(angleOf(point) - angleOf(truth)) / TURN) * digits.length) % digits.length;
    return [sector, 1 << edges.findLastIndex((edge) => edge <= Math.hypot(...point))];
  }

  /** A stroke that starts on paint rubs it out. */
  function dab(point, reach) {
    if (Math.hypot(...point) > REACH + BRUSH) return;
    const [first, bit] = cellAt(point);
    erasing ??= Boolean(digits[first] & bit);
    for (const step of range(9)) {
      const offset = direction((step * TURN) / 8, step && reach);
      const [sector, ring] = cellAt([point[0] + offset[0], point[1] + offset[1]]);
      digits[sector] = erasing ? digits[sector] & ~ring : digits[sector] | ring;
    }
    const limit = Math.abs(logisticLimit(digits, board.data));
    board.setNumber("limit_tilt", (limit * 180) / Math.PI, degrees(limit));
    stale = true;
  }

  function release() {
    erasing = null;
    board.set({ paint: digits.map((digit) => digit.toString(16)).join("") });
  }

  function drawPaint(plane) {
    const { truth, edges } = board.data;
    const shares = [...edges.map((edge) => edge / REACH), 1];
    const width = TURN / digits.length;
    edges.forEach((_, ring) => {
      const cells = digits.map((digit) => (digit >> ring) & 1).join("");
      for (const { 0: run, index } of cells.matchAll(/1+/g))
        plane.sector(
          angleOf(truth) + index * width,
          run.length * width,
          { fill: "wrong", alpha: 0.27 },
          shares[ring],
          shares[ring + 1],
        );
    });
  }

  board.panel({ grow: 1.15, basis: 330 }, (pen) => {
    const { truth, fits, pair, points, wins, massart, strip } = board.data;
    const plane = tastePlane(pen, legendOf(pen.theme, board.data));
    drawPaint(plane);
    drawReports(plane, board.data, points.length);
    for (const index of board.data.flipped)
      pen.circle(plane.within(points[index]), 3.6, { fill: pair[1 - wins[index]], colour: "ink" });
    if (stale) {
      const normal = direction(angleOf(truth) + logisticLimit(digits, board.data));
      plane.boundary(normal, { colour: "logistic", width: 3, dash: [8, 5] });
    } else {
      if (strip) drawStrip(plane, fits[1], strip);
      plane.boundary(fits[0], { colour: "paper", width: 7 });
      if (massart) plane.boundary(fits[1], { colour: "improper", width: 7 });
      plane.boundary(fits[0], { colour: "logistic", width: 4.5 });
      drawTilt(plane, truth, fits[0]);
    }
    drawTruth(plane, truth);
    drawPulls(plane, digits, board.data);
    pen.describe(
      "Customers in the taste plane, the painted cells, the pull of the flips, and the true and learned lines.",
    );
    if (!pen.live) return;

    const move = (to, by) => {
      const steps = Math.ceil(Math.hypot(...by) / 4);
      for (const back of range(steps + 1).reverse())
        dab(plane.from(to.map((value, axis) => value - (by[axis] * back) / (steps || 1))), BRUSH);
      [brush, stroked] = [plane.from(plane.within(plane.from(to))), true];
    };
    pen.onDrag({ move, release });
    // The browser also reports a click at the end of a stroke.
    pen.onClick((pixel) => {
      if (!stroked && Math.hypot(...plane.from(pixel)) <= REACH) {
        dab(plane.from(pixel), 0);
        release();
        board.redraw();
      }
    });
    // The brush rests on the paint that it left, so a stroke that starts from it must not rub out.
    const paint = (to, by) => {
      erasing = false;
      move(to, by);
    };
    const at = plane.at(brush ?? direction(angleOf(truth) - 0.6, REACH - 2 * BRUSH));
    if (!pen.handle("brush", at, { label: "The brush", move: paint, release })) return;
    pen.circle(at, BRUSH * plane.unit, { fill: "paper", colour: "accent", width: 3 });
    pen.text("+", at, { colour: "accent", bold: true, size: 1.2 });
    if (!brush) dragHint(pen, at, "drag to paint", [7, 1.6]);
  });
  board.root.addEventListener("pointerdown", () => (stroked = false), true);
  board.chart(0, { basis: 330 });

  return ({ paint }) => {
    digits = [...paint].map((digit) => parseInt(digit, 16));
    stale = false;
  };
}
