// What program (1) returns word for word, beside what it returns once its scale is fixed.
import { Plane } from "../../figures/web/plane.js";
import { drawRows } from "../cafe/ranker.js";

const PANELS = /** @type {const} */ ([
  ["As printed", "printed", "The solver gave no arrows."],
  ["With the arrows kept apart", "fixed", "No distinct arrows fit."],
]);

/** @type {Script<Py.LiteralPicture>} */
export default function literal(board) {
  for (const [title, field, none] of PANELS) {
    board.panel({}, (pen) => {
      const { flat, together, [field]: rows } = board.data;
      const plane = new Plane(pen, pen.heading(`${title}${flat ? "" : " (first two entries)"}`));
      const collapsed = rows && together && field === "printed";
      const verdict = rows ? collapsed && `All ${rows.length} arrows end at this point.` : none;
      plane.rim({ fill: "ink", alpha: 0.035 });
      if (collapsed) pen.circle(plane.within(rows[0]), 0.5 * pen.em, { fill: "ink" });
      else if (rows) drawRows(plane, rows, { named: false });
      if (verdict) pen.text(verdict, plane.polar(-Math.PI / 2, rows ? 0.2 : 0), { bold: true, halo: true });
      pen.describe(`${title}. ${verdict || "The arrows of the solver's answer."}`);
    });
  }
}
