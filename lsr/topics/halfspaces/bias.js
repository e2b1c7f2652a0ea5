// Uneven noise, and the line of the average pull, which it tilts.
import { percent } from "../../figures/web/format.js";
import { Plane, TURN } from "../../figures/web/plane.js";
import { tag } from "../cafe/cafe.js";
import { rimMargin } from "../cafe/labels.js";
import { runsOf } from "../cafe/pairs.js";
import { drawNamedLines } from "../cafe/verdicts.js";

/** @type {Script<Py.BiasPicture>} */
export default function bias(board) {
  board.panel({}, (pen) => {
    const { rates, truth, mean, labels, flat } = board.data;
    const title = `How often ${labels.map(pen.theme.name).join(" and ")} are flipped`;
    const plane = new Plane(pen, pen.heading(flat ? title : `${title}, in the plane of the tilt`), {
      margin: rimMargin(pen),
    });
    const [least, most, width] = [Math.min(...rates), Math.max(...rates), TURN / rates.length];
    const sectors = rates.map((_, at) => ({ start: at * width, width }));
    const runs = runsOf(sectors, (_, at) => percent(rates[at])).sort((a, b) => b.width - a.width);
    for (const run of runs)
      plane.sector(run.start, run.width, { fill: "noise", alpha: parseFloat(run.value) / Math.max(55, 220 * most) });
    plane.rim();
    plane.between(truth, mean, { fill: "wrong", alpha: 0.35 });
    drawNamedLines(plane, truth, [{ normal: mean, text: "line of the average pull", colour: "logistic" }]);
    if (flat) plane.nameAxes();
    for (const text of new Set([least, most].map(percent))) {
      const widest = runs.filter(({ value }) => value === text)[0];
      tag(pen, text, plane.polar(widest.start + widest.width / 2, 0.62), { bold: true });
    }
    pen.describe(`${title}: ${percent(least)} to ${percent(most)}. The line is ${board.tiles[0].text} off.`);
  });
}
