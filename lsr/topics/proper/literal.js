// What program (1) returns word for word, beside what it returns once its scale is fixed.
import { Plane } from "../../figures/web/plane.js";
import { drawRows } from "../cafe/ranker.js";

const PANELS = [
  ["As printed", "printed", "The solver gave no matrix."],
  ["With the rows kept apart", "fixed", "No matrix with distinct rows fits."],
];

export default function literal(board) {
  for (const [title, field, none] of PANELS) {
    board.panel({}, (pen) => {
      const { flat, together, [field]: rows } = board.data;
      const box = pen.heading(`${title}: the rows of W${flat ? "" : " (first two entries)"}`, [
        { name: "length 1", colour: "faint" },
      ]);
      const plane = new Plane(pen, box);
      const collapsed = rows && together && field === "printed";
      const verdict = rows ? collapsed && `All ${rows.length} rows are this one point.` : none;
      plane.rim();
      if (collapsed) pen.circle(plane.within(rows[0]), 0.5 * pen.em, { fill: "wrong" });
      else if (rows) drawRows(plane, rows, { named: false });
      const style = { colour: rows ? "wrong" : "proper", bold: true, size: 1.15, halo: true };
      if (verdict) pen.text(verdict, plane.polar(-Math.PI / 2, rows ? 0.2 : 0), style);
      pen.describe(`${title}. ${verdict || "The rows of the solver's answer."}`);
    });
  }
}
