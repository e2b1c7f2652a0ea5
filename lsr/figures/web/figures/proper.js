// The rows of W, and the cones that they must satisfy.
import { CONE_STYLES, drawConeGrid, stateOf } from "../draw/cones.js";
import { angleOf, direction, Plane, signed } from "../draw/plane.js";
import { drawRows } from "../draw/ranker.js";
import { joinRows } from "../link.js";
import { pairNormals, pairsOf } from "../pairs.js";
import { letter } from "../theme.js";

export default function proper(figure) {
  let rows;
  let focus = 0;
  const angles = () =>
    rows
      ? pairNormals(rows).map((gap, pair) => signed(angleOf(gap) - angleOf(figure.data.normals[pair])))
      : figure.data.angles;

  const plane = figure.panel({ height: 0.9 }, (pen) => {
    if (!rows) return;
    const { k, normals, halfAngle } = figure.data;
    const states = angles().map((angle) => stateOf(angle, halfAngle));
    const broken = states.filter((state) => state === "broken").length;
    const box = pen.heading(
      `The rows of W: ${broken ? `${broken} of ${states.length} cones broken` : "every cone is satisfied"}`,
      [{ name: `where each other row wants row ${letter(focus)}`, mark: "area", colour: "proper" }],
    );
    const reach = Math.max(Math.min(0.9, 2.1 / Math.sqrt(k)), ...figure.data.rows.map((row) => Math.hypot(...row)));
    const view = new Plane(pen, box, { reach, margin: 11 });
    view.rim();
    pairsOf(k).forEach(([i, j], pair) => {
      const style = CONE_STYLES[states[pair]];
      const other = i === focus ? j : j === focus ? i : null;
      if (other !== null) {
        const axis = angleOf(normals[pair]) + (i === focus ? 0 : Math.PI);
        const edge = (side) =>
          view.at(direction(axis + side * halfAngle, 9).map((value, at) => value + rows[other][at]));
        const fill = { fill: states[pair] === "broken" ? "wrong" : "proper", alpha: Math.min(0.2, 1.2 / k) };
        view.clip(() => pen.shape([view.at(rows[other]), edge(-1), edge(0), edge(1)], fill));
      }
      const line = [view.within(rows[i]), view.within(rows[j])];
      if (states[pair] !== "inside")
        pen.line(line, k > 10 ? { ...style, width: 1, alpha: 0.6 } : { ...style, width: 2 });
    });
    const moved = (label, point) => ([rows, focus] = [rows.with(label, point), label]);
    drawRows(view, rows, { arrows: false, moved, released: () => figure.set({ rows: joinRows(rows, 5) }) });
  });
  figure.panel({ height: 0.9, grow: 1.2 }, (pen) => drawConeGrid(pen, { ...figure.data, angles: angles() }));

  return (data) => {
    ({ rows } = data);
    focus = Math.min(focus, data.k - 1);
    plane.node.hidden = !rows;
  };
}
