// What program (1) returns word for word, beside what it returns once its scale is fixed.
import { Plane } from "../draw/plane.js";
import { drawRows } from "../draw/ranker.js";

export default function literal(figure) {
  for (const [title, field] of [
    ["As printed", "printed"],
    ["With row differences kept away from zero", "fixed"],
  ]) {
    figure.panel({ height: 0.9 }, (pen) => {
      const { flat, [field]: rows } = figure.data;
      const box = pen.heading(`${title}: the rows of W${flat ? "" : " (first two coordinates)"}`, [
        { name: "length 1", colour: "faint" },
      ]);
      const plane = new Plane(pen, box);
      const collapsed = rows?.every((row) => Math.hypot(...row) < 0.005);
      const verdict = rows
        ? collapsed && `All ${rows.length} rows are here, at zero.`
        : "No matrix fits, and the solver says so.";
      plane.rim();
      if (rows) drawRows(plane, rows);
      if (verdict)
        pen.text(verdict, [plane.centre[0], plane.centre[1] + (rows ? 2.2 * pen.em : 0)], {
          colour: rows ? "wrong" : "proper",
          bold: true,
          size: 1.15,
        });
      pen.describe(`${title}. ${verdict || "The rows are spread apart."}`);
    });
  }
}
