// A customer to drag among reports on two drinks, with their gap marked on Bradley-Terry's two curves.
import { percent } from "../../figures/web/format.js";
import { joinNumbers } from "../../figures/web/link.js";
import { dot } from "../../figures/web/plane.js";
import { dragHint, drawCustomer, fixed, pointAt, tastePlane } from "../cafe/cafe.js";
import { drawReports, drawSides, drawTruth, nameSides } from "../cafe/reports.js";

/** @type {Script<Py.ComparisonPicture>} */
export default function comparison(board) {
  let { x } = board.data;
  let touched = false;
  const gap = () => dot(board.data.normal, x);

  board.panel({}, (pen) => {
    const { pair, normal, points } = board.data;
    const [first, second] = pair.map(pen.theme.name);
    const box = pen.heading("Each dot is one report", [
      { name: `chose ${first}`, colour: pair[0], mark: "dots" },
      { name: `chose ${second}`, colour: pair[1], mark: "dots", symbol: "diamond" },
    ]);
    const plane = tastePlane(pen, { below: box.y });
    drawSides(plane, normal, pair);
    drawReports(plane, board.data, points.length);
    drawTruth(plane, normal);
    nameSides(plane, normal, pair);
    const [at, foot] = [x, x.map((value, axis) => value - (gap() * normal[axis]) / dot(normal, normal))].map((point) =>
      plane.at(point),
    );
    pen.line([foot, at], { colour: "accent", width: 3 });
    drawCustomer(pen, at);
    if (!touched) dragHint(pen, at, "drag me");
    const move = (/** @type {number[]} */ pixel) => {
      [x, touched] = [pointAt(plane, pixel), true];
      const chance = 1 / (1 + Math.exp(-gap()));
      board.setNumber("gap", gap(), fixed(gap(), 2));
      board.setNumber("chance", chance, percent(chance));
      board.setNumber("loss", -Math.log(chance), fixed(-Math.log(chance), 2));
    };
    const release = () => board.set({ x: joinNumbers(x) });
    pen.handle("customer", at, { label: "The customer", move, release, alone: true });
    pen.describe(
      `${points.length} reports on ${first} and ${second}, most mixed near the line on which the two tie. The customer's gap is ${fixed(gap(), 2)}.`,
    );
  });
  for (const index of [0, 1]) board.chart(index, { cursor: gap });
  return (data) => (x = data.x);
}
