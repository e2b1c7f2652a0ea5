// Uneven noise, and the line of the average pull, which it tilts.
import { percent } from "../../figures/web/format.js";
import { Plane, TURN } from "../../figures/web/plane.js";
import { tag } from "../cafe/cafe.js";
import { rimMargin } from "../cafe/labels.js";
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
    rates.forEach((rate, at) =>
      plane.sector(at * width, width, { fill: "noise", alpha: (0.45 * rate) / Math.max(0.25, most) }),
    );
    plane.rim();
    plane.between(truth, mean, { fill: "wrong", alpha: 0.6 });
    drawNamedLines(plane, truth, [{ normal: mean, text: "line of the average pull", colour: "logistic" }]);
    if (flat) plane.nameAxes();
    for (const rate of percent(least) === percent(most) ? [most] : [least, most])
      tag(pen, percent(rate), plane.polar((rates.indexOf(rate) + 0.5) * width, 0.62), { bold: true });
    pen.describe(`${title}: ${percent(least)} to ${percent(most)}. The line is ${board.tiles[0].text} off.`);
  });
}
