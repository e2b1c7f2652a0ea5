// The same café three times, with the wedges between its true and its learned lines.
import { percent } from "../../figures/web/format.js";
import { Plane } from "../../figures/web/plane.js";
import { drawBoundaries } from "../cafe/ranker.js";

/** @type {Script<Py.ClosingInPicture>} */
export default function closingIn(board) {
  board.panel({}, (pen) => {
    const { truth, stages, note } = board.data;
    const box = pen.heading(`Shaded: tastes for which some learned line is wrong${note}`);
    const { em } = pen;
    // On a phone the discs stand in two rows.
    const columns = box.width < 1.4 * box.height ? 2 : stages.length;
    const [width, height] = [box.width / columns, box.height / Math.ceil(stages.length / columns)];
    stages.forEach(({ n, normals, error }, at) => {
      const [x, y] = [(at % columns) * width, box.y + Math.floor(at / columns) * height];
      const plane = new Plane(pen, { x, y, width, height: height - 2.8 * em }, { margin: 0.6 * em, fixed: true });
      drawBoundaries(plane, truth, { colour: "truth", alpha: 0.18 });
      const alpha = Math.min(0.5, 0.6 / (truth.length * error));
      normals.forEach((normal, pair) => plane.between(truth[pair], normal, { fill: "wrong", alpha }));
      plane.rim();
      if (!at && plane.radius > 5 * em) plane.nameAxes();
      const [middle, below] = [plane.centre[0], plane.centre[1] + plane.radius];
      pen.text(`${n.toLocaleString("en-US")} customers`, [middle, below + 1.1 * em], { bold: true });
      pen.text(`${percent(error)} of pairs wrong`, [middle, below + 2.4 * em], { colour: "wrong" });
    });
    const told = stages.map(({ n, error }) => `${percent(error)} after ${n} customers`);
    pen.describe(`Wedges between the true and the learned lines. The share of wrong pairs is ${told.join(", ")}.`);
  });
}
