// The thin shell whose mass, over its width, defines surface area.
import { Plane } from "../../figures/web/plane.js";
import { cut } from "./sphere.js";

const REACH = 3;
// A third coordinate of 1 turns normal·x ≥ δ into a cut through the origin, which `cut` can make.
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

export default function shell(board) {
  board.panel({}, (pen) => {
    const { normals, width, flat } = board.data;
    const title = flat ? "The shell, in the plane" : "The shell, in a 2-D slice through the cone's axis";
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
    if (flat) plane.nameAxes();
    pen.describe(`${title}: a band just inside the boundary, where the Gaussian is densest near the origin.`);
  });
}
