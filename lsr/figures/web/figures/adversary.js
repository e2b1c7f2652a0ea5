// The visitor paints where one pair is flipped. Logistic regression's limit follows the brush.
import { invite, REACH, tastePlane } from "../draw/cafe.js";
import { angleOf, direction, TURN, wrap } from "../draw/plane.js";
import { drawReports, nameSides } from "../draw/reports.js";
import { degrees } from "../format.js";
import { range } from "../pairs.js";

const BRUSH = 0.16;
const LEGEND = [
  { name: "paint", colour: "wrong", mark: "area" },
  { name: "flipped report", colour: "ink", mark: "ring" },
  { name: "true line", colour: "truth", dash: [5, 4] },
  { name: "logistic regression", colour: "logistic" },
  { name: "Massart learner", colour: "improper" },
];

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

export default function adversary(figure) {
  let digits;
  let erasing = null;
  let stroked = false;
  let stale = false;
  let brush = null;

  function cellAt(point) {
    const { truth, edges } = figure.data;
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
    const limit = Math.abs(logisticLimit(digits, figure.data));
    figure.setNumber("limit_tilt", (limit * 180) / Math.PI, degrees(limit));
    stale = true;
  }

  function release() {
    erasing = null;
    figure.set({ paint: digits.map((digit) => digit.toString(16)).join("") });
  }

  function drawPaint(plane) {
    const { truth, edges } = figure.data;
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

  figure.panel({ grow: 1.15, basis: 330 }, (pen) => {
    const { truth, fits, pair, points, wins } = figure.data;
    const plane = tastePlane(pen, LEGEND);
    drawPaint(plane);
    drawReports(plane, figure.data, points.length);
    for (const index of figure.data.flipped)
      pen.circle(plane.within(points[index]), 3.6, { fill: pair[1 - wins[index]], colour: "ink" });
    if (stale) {
      const normal = direction(angleOf(truth) + logisticLimit(digits, figure.data));
      plane.boundary(normal, { colour: "logistic", width: 3, dash: [8, 5] });
    } else {
      for (const normal of fits) plane.boundary(normal, { colour: "paper", width: 6 });
      plane.boundary(fits[0], { colour: "logistic", width: 3.5 });
      plane.boundary(fits[1], { colour: "improper", width: 3.5 });
    }
    plane.boundary(truth, { colour: "truth", width: 1.6, dash: [6, 5] });
    nameSides(plane, truth, pair);
    pen.describe("Customers in the taste plane, the painted cells, the true line and the two learners' lines.");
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
        figure.redraw();
      }
    });
    // The brush rests on the paint that it left, so a stroke that starts from it must not rub out.
    const paint = (to, by) => {
      erasing = false;
      move(to, by);
    };
    const at = plane.at(brush ?? direction(angleOf(truth) - TURN / 4 + 0.35, 2.2));
    if (!pen.handle("brush", at, { label: "The brush", move: paint, release })) return;
    pen.circle(at, BRUSH * plane.unit, { fill: "wrong", alpha: 0.45 });
    pen.circle(at, BRUSH * plane.unit, { colour: "wrong", width: 2 });
    if (!brush) invite(pen, at, "drag to paint");
  });
  figure.root.addEventListener("pointerdown", () => (stroked = false), true);
  figure.chart(0, { basis: 330, cursor: () => figure.data.customers });

  return ({ paint }) => {
    digits = [...paint].map((digit) => parseInt(digit, 16));
    stale = false;
  };
}
