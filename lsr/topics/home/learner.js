// Step 4: the learner places the same line, from more and more customers.
import { columns, crowdControl, glider, tag, tastePlane } from "../cafe/cafe.js";
import { fallingAxes } from "./falling.js";
import { angleOf, direction, signed } from "../../figures/web/plane.js";
import { drawError, drawReports, drawSides, drawTruth, nameLines, nameSides, ringFlipped } from "../cafe/reports.js";
import { percent, plural } from "../../figures/web/format.js";

/** @type {Script<Py.LearnerPicture>} */
export default function learner(board) {
  const [left, right] = columns(board);
  const glide = glider(board);
  let { place } = board.data;

  board.panel({ parent: left }, (pen) => {
    const { reports, normals, sizes, errors } = board.data;
    const { pair, truth } = reports;
    const plane = tastePlane(pen);
    const miss = glide("miss", signed(angleOf(normals[place]) - angleOf(truth)), { slowness: 2 });
    const normal = direction(angleOf(truth) + miss);
    const count = Math.round(sizes[0] * 2 ** glide("crowd", place, { slowness: 1.5 }));
    drawSides(plane, normal, pair);
    drawError(plane, truth, normal);
    drawReports(plane, reports, count);
    ringFlipped(plane, reports, count);
    plane.boundary(normal, { colour: "improper", width: 5 });
    drawTruth(plane, truth);
    nameSides(plane, normal, pair);
    nameLines(plane, truth, normal, "learned line", "improper");
    const customers = plural(sizes[place], "customer");
    pen.describe(`The reports of ${customers}. The learner's line has an error of ${percent(errors[place])}.`);
  });
  const show = crowdControl(board, right, (chosen) => (place = chosen));

  board.panel({ parent: right, least: 21 }, (pen) => {
    const { sizes, errors, yours } = board.data;
    const spare = Math.max(0, pen.height - 25 * pen.em) / 2;
    pen.title = "Error, as customers are added";
    pen.text(pen.title, [0, spare + 0.7 * pen.em], { align: "left", bold: true });
    const box = { x: 0, y: spare + 1.6 * pen.em, width: pen.width, height: pen.height - 2 * spare - 1.6 * pen.em };
    const { at } = fallingAxes(pen, box, sizes, [0.0001, Math.max(0.2, yours ?? 0, ...errors)]);
    const points = errors.slice(0, place + 1).map((error, index) => at(sizes[index], error));
    pen.line(points, { colour: "improper", width: 2.2 });
    pen.dots(points, 3.5, { fill: "improper" });
    pen.circle(points[place], 6, { fill: "improper", colour: "paper", width: 2 });
    tag(pen, percent(errors[place]), [points[place][0], points[place][1] + 1.2 * pen.em], {
      colour: "improper",
      bold: true,
    });
    if (yours !== null) {
      const [x, y] = at(sizes[0], yours);
      pen.dots([[x, y]], 5, { fill: "accent", colour: "paper" }, "diamond");
      pen.text(`you: ${percent(yours)}`, [x + 0.8 * pen.em, y - 0.5 * pen.em], {
        align: "left",
        size: 0.93,
        halo: true,
      });
    }
    pen.describe(
      `The learner's errors so far: ${points.map((_, index) => `${percent(errors[index])} from ${sizes[index]} customers`).join(", ")}.`,
    );
  });

  return (data) => show((place = data.place));
}
