// Lopsided noise, the mean of y·x that it tilts, and the band that removes the tilt.
import { angleOf, Plane, TURN } from "../../figures/web/plane.js";

export default function bias(board) {
  board.panel({}, (pen) => {
    const { rates, truth, mean, name, flat } = board.data;
    const legend = [
      { name: "darker: flipped more", mark: "area", colour: "wrong" },
      { name: "true normal and line", colour: "ink", dash: [3, 3] },
      { name: "mean of y·x and its line", colour: "logistic" },
      { name: "wrong side", mark: "area", colour: "logistic" },
    ];
    const plane = new Plane(
      pen,
      pen.heading(`Where ${name} is flipped${flat ? "" : ", in the plane of the two arrows"}`, legend),
    );
    const most = Math.max(0.25, ...rates);
    rates.forEach((rate, at) =>
      plane.sector((at * TURN) / rates.length, TURN / rates.length, { fill: "wrong", alpha: (0.5 * rate) / most }),
    );
    plane.rim();
    plane.between(truth, mean, { fill: "logistic", alpha: 0.45 });
    for (const [normal, style] of [
      [truth, { colour: "ink", dash: [4, 4] }],
      [mean, { colour: "logistic" }],
    ]) {
      plane.boundary(normal, { ...style, width: 1.4 });
      pen.arrow(plane.centre, plane.polar(angleOf(normal), 0.97), { ...style, width: 2.4, head: 12 });
    }
    plane.nameAxes(["180°", "0°", "270°", "90°"]);
    pen.describe(`The plane, shaded by how often ${name} is flipped, with the true normal and the mean of y times x.`);
  });
}
