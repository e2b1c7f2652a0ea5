// The thin shell whose mass, over its width, defines surface area.
import { angleOf, Plane } from "../../figures/web/plane.js";
import { nameOnRim, rimMargin } from "../cafe/labels.js";
import { range } from "../cafe/pairs.js";
import { cut, shadeDisc } from "./sphere.js";

const REACH = 3;
// A third coordinate of 1 turns normal·x ≥ δ into a cut through the origin, which `cut` can make.
const SQUARE = [
  [-4, -4, 1],
  [4, -4, 1],
  [4, 4, 1],
  [-4, 4, 1],
];

/** @type {Script<Py.ThinShell>} */
export default function shell(board) {
  board.panel({}, (pen) => {
    const { normals, width, flat } = board.data;
    const box = pen.heading(flat ? "Most customers are near the centre" : "A flat slice through the region");
    const plane = new Plane(pen, box, { reach: REACH, margin: rimMargin(pen) });
    const density = range(21).map((step) => 0.45 * Math.exp(-(((REACH * step) / 20) ** 2) / 2));
    shadeDisc(plane, plane.centre, density);
    plane.rim();
    const [outer, inner] = [0, width].map((depth) => {
      const cuts = normals.map((normal) => [...normal, -depth]);
      return cut(SQUARE, cuts).map(({ at }) => at);
    });
    const outline = [...outer, ...outer.slice(0, 1), ...inner.toReversed(), ...inner.slice(-1)];
    const [shell, region] = [outline, outer].map((corners) => corners.map((corner) => plane.at(corner)));
    plane.clip(() => {
      pen.shape(shell, { fill: "accent", alpha: 0.6 });
      pen.shape(region, { colour: "truth", width: 2 });
    });
    if (flat) plane.nameAxes();
    // A wall leaves the square at a corner that lies on it.
    const end = outer.find(
      ([a, b]) => Math.hypot(a, b) > REACH && normals.some(([u, v]) => Math.abs(a * u + b * v) < 1e-9),
    );
    if (end) nameOnRim(plane, [{ angle: angleOf(end), text: "the shell", colour: "accent" }]);
    pen.describe(
      `A shell of width ${width} just inside the region's walls. Most of its customers are near the centre.`,
    );
  });
}
