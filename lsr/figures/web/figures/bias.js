// Lopsided noise, the mean of y·x that it tilts, and the band that removes the tilt.
import { drawChart } from "../draw/chart.js";
import { angleOf, Plane, TURN } from "../draw/plane.js";

export default function bias(figure) {
  figure.panel({ height: 0.9 }, (pen) => {
    const { rates, truth, mean, name, flat } = figure.data;
    const legend = [
      { name: "darker: flipped more", mark: "area", colour: "wrong" },
      { name: "true normal", colour: "ink", dash: [3, 3] },
      { name: "mean of y·x", colour: "logistic" },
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
    pen.text("0°", plane.polar(0, 0.92), { colour: "muted", halo: true, size: 0.88 });
    pen.describe(`The plane, shaded by how often ${name} is flipped, with the true normal and the mean of y times x.`);
  });
  for (const place of [0, 1]) figure.panel({ height: 0.9 }, (pen) => drawChart(pen, figure.data.charts[place]));
}
