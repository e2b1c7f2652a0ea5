// The visitor paints where one pair is flipped. Logistic regression's limit follows the brush.
import { degrees } from "../../figures/web/format.js";
import { angleBetween, angleOf, direction, minus, Plane, signed, TURN, wrap } from "../../figures/web/plane.js";
import { dragHint, tag } from "../cafe/cafe.js";
import { rimMargin } from "../cafe/labels.js";
import { range } from "../cafe/pairs.js";
import { drawNamedLines, drawVerdicts, nameChoices, nameFlip } from "../cafe/verdicts.js";

const REACH = 2.7;
const BRUSH = 0.16;

/**
 * Each cell's pull that its flips take away. A sector's digit has a bit for each ring.
 * @type {(digits: number[], data: Py.AdversaryPicture) => number[][]}
 */
const lostPulls = (digits, { pulls, edges: { length: rings }, eta }) =>
  pulls.map((pull, cell) =>
    pull.map((part) => 2 * eta * part * ((digits[Math.floor(cell / rings)] >> (cell % rings)) & 1)),
  );

/** The same as `logistic_limit` in lsr/painted.py. @type {(digits: number[], data: Py.AdversaryPicture) => number} */
function logisticLimit(digits, data) {
  const left = lostPulls(digits, data).map((lost, cell) => minus(data.pulls[cell], lost));
  return signed(angleOf([0, 1].map((axis) => left.reduce((sum, pull) => sum + pull[axis], 0))));
}

/**
 * From the true line, an arrow each way round, as long as the flips' pull that way.
 * @type {(plane: Plane, digits: number[], data: Py.AdversaryPicture) => void}
 */
function drawPulls(plane, digits, data) {
  const total = (/** @type {number[][]} */ pulls, /** @type {number} */ way) =>
    pulls.reduce((sum, pull) => sum + Math.max(0, -way * pull[1]), 0);
  const sweepOf = (/** @type {number} */ way) => (0.7 * total(lostPulls(digits, data), way)) / total(data.pulls, way);
  const longer = sweepOf(1) > sweepOf(-1) ? 1 : -1;
  for (const way of [-1, 1]) {
    const sweep = sweepOf(way);
    if (sweep * plane.radius < 12) continue;
    const arc = range(9).map((step) =>
      plane.polar(angleOf(data.truth) - TURN / 4 + (way * sweep * (step + 1)) / 9, 0.93),
    );
    plane.pen.line(arc.slice(0, -1), { colour: "pull", width: 3 });
    plane.pen.arrow(arc[6], arc[8], { colour: "pull", width: 3, head: 12 });
    const beside = [arc[8][0] + 3.4 * plane.pen.em, arc[8][1]];
    if (way === longer) tag(plane.pen, "the flips pull", beside, { colour: "pull", bold: true });
  }
}

/**
 * The angle from the true line to logistic regression's, where it is wide enough to write in.
 * @type {(plane: Plane, truth: number[], normal: number[]) => void}
 */
function drawTilt(plane, truth, normal) {
  const [start, tilt] = [angleOf(truth) + TURN / 4, signed(angleOf(normal) - angleOf(truth))];
  if (Math.abs(tilt) < 0.15) return;
  plane.sector(start, tilt, { colour: "logistic", width: 2 }, 0.72, 0.72);
  tag(plane.pen, degrees(Math.abs(tilt)), plane.polar(start + tilt / 2, 0.85), { colour: "logistic", bold: true });
}

/** @type {Script<Py.AdversaryPicture>} */
export default function adversary(board) {
  /** @type {number[]} */
  let digits = [];
  /** @type {boolean | null} */
  let erasing = null;
  /** @type {number[] | null} */
  let brush = null;
  let [stroked, stale] = [false, false];

  /** @param {number[]} point */
  function cellAt(point) {
    const { truth, edges } = board.data;
    const sector = Math.floor((wrap(angleOf(point) - angleOf(truth)) / TURN) * digits.length) % digits.length;
    return [sector, 1 << edges.findLastIndex((edge) => edge <= Math.hypot(...point))];
  }

  /** A stroke that starts on paint rubs it out. @type {(point: number[], reach: number) => void} */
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

  /** @param {Plane} plane */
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
          { fill: "noise", alpha: 0.25 },
          shares[ring],
          shares[ring + 1],
        );
    });
  }

  board.panel({ grow: 1.15, basis: 330 }, (pen) => {
    const { data } = board;
    const { truth, learned, strip } = data;
    const count = data.points.length;
    const drawn =
      count < board.numbers.customers && pen.width > 30 * pen.em ? `. The first ${count} customers are drawn.` : "";
    const box = pen.heading(`Flips happen only in the paint${drawn}`);
    const view = { reach: REACH, margin: rimMargin(pen), fixed: true };
    const plane = new Plane(pen, box, view);
    plane.rim({ fill: "ink", alpha: 0.035 });
    drawPaint(plane);
    pen.layer("reports", [data], (inner) => drawVerdicts(new Plane(inner, box, view), data));
    if (learned && strip && !stale) {
      for (const side of [-1, 1])
        plane.strip(learned, side * strip, side * (strip + REACH), { fill: "paper", alpha: 0.7 });
      plane.strip(learned, -strip, strip, { colour: "improper", width: 1.2 });
      plane.between(learned, truth, { fill: "wrong", alpha: 0.18 });
    }
    // Under the brush, the line is where logistic regression would settle.
    const normal = stale ? direction(angleOf(truth) + logisticLimit(digits, data)) : data.logistic;
    drawNamedLines(plane, truth, [
      ...(learned && !stale ? [{ normal: learned, text: "strip learner", colour: "improper" }] : []),
      { normal, text: "logistic regression", colour: "logistic", dash: stale ? [8, 5] : [] },
    ]);
    drawTilt(plane, truth, normal);
    if (!learned) drawPulls(plane, digits, data);
    plane.nameAxes();
    nameFlip(plane, data);
    nameChoices(plane, truth, data.labels);
    const [theirs, ours] = [normal, learned ?? truth].map((each) => degrees(angleBetween(each, truth)));
    const learner = learned ? ` The strip learner is ${ours} off.` : "";
    pen.describe(`Customers, and the paint. Logistic regression is ${theirs} off the true line.${learner}`);
    if (!pen.live) return;

    /** @type {(to: number[], by: number[]) => void} */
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
    /** @type {typeof move} */
    const paint = (to, by) => {
      erasing = false;
      move(to, by);
    };
    const at = plane.at(brush ?? direction(angleOf(truth) + 0.9, REACH - 3 * BRUSH));
    if (!pen.handle("brush", at, { label: "The brush", move: paint, release })) return;
    pen.circle(at, BRUSH * plane.unit, { fill: "paper", colour: "accent", width: 3 });
    pen.text("+", at, { colour: "accent", bold: true, size: 1.2 });
    if (!brush && !strip) dragHint(pen, at, "drag to paint", [0, 2]);
  });
  board.root.addEventListener("pointerdown", () => (stroked = false), true);
  board.chart(0, { basis: 330 });

  return ({ paint }) => {
    digits = [...paint].map((digit) => parseInt(digit, 16));
    stale = false;
  };
}
