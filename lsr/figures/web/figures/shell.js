// The thin shell whose mass, over its width, defines surface area; and the areas face by face.
import { drawChart } from "../draw/chart.js";
import { Plane } from "../draw/plane.js";
import { cut } from "../draw/sphere.js";

const REACH = 3;
// In these coordinates, normal·x ≥ δ is a cut through the origin like any other.
const SQUARE = [
  [-4, -4, 1],
  [4, -4, 1],
  [4, 4, 1],
  [-4, 4, 1],
];
const LEGEND = [
  { name: "the shell", mark: "area", colour: "wrong" },
  { name: "Gaussian density", mark: "area", colour: "improper" },
];

export default function shell(figure) {
  figure.panel({ height: 0.8 }, (pen) => {
    const { normals, width, title } = figure.data;
    const plane = new Plane(pen, pen.heading(title, LEGEND), { reach: REACH });
    const density = pen.context.createRadialGradient(...plane.centre, 0, ...plane.centre, plane.radius);
    for (let step = 0; step <= 20; step += 1) {
      density.addColorStop(step / 20, `rgb(74 155 224 / ${0.5 * Math.exp(-(((REACH * step) / 20) ** 2) / 2)})`);
    }
    pen.circle(plane.centre, plane.radius, { fill: density, colour: "faint" });
    const deeperThan = (depth) =>
      cut(
        SQUARE,
        normals.map((normal) => [...normal, -depth]),
      ).map(({ at }) => plane.at(at));
    const [outer, inner] = [deeperThan(0), deeperThan(width).reverse()];
    plane.clip(() => {
      pen.shape([...outer, ...outer.slice(0, 1), ...inner, ...inner.slice(0, 1)], { fill: "wrong", alpha: 0.6 });
      pen.shape(outer, { colour: "ink", width: 1.6 });
    });
    pen.describe(`${title}: a band just inside the boundary, where the Gaussian is densest near the origin.`);
  });
  for (const place of [0, 1]) figure.panel({ height: 0.8 }, (pen) => drawChart(pen, figure.data.charts[place]));
}
