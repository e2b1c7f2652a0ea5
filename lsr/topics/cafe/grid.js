/** @import { Colour, Pen, TextStyle, TipLine } from "../../figures/web/pen.js" */
import { labelColour } from "../../figures/web/theme.js";

/** @typedef {{ strength: number, colour: Colour, text?: string, explain: TipLine[], chosen?: boolean }} Cell */

/**
 * A table of shaded cells in `box`. `rows` and `columns` are names, or label indices to show as chips.
 * `widest` and `tallest` bound a cell, in ems.
 * A cell's `strength` runs from 0 to 1.
 * @param {Pen} pen
 * @param {Box} box
 * @param {{ rows: (string | number)[], columns: (string | number)[], cell: (row: number, column: number) => Cell | null,
 *   pick?: (row: number, column: number) => void, widest?: number, tallest?: number }} table
 */
export function drawGrid(pen, box, { rows, columns, cell, pick, widest = 6, tallest = 3 }) {
  const { em } = pen;
  /** @param {(string | number)[]} list */
  const named = (list) => list.some((entry) => typeof entry === "string");
  /** @type {(list: (string | number)[], most: number) => number} */
  const room = (list, most) =>
    named(list) ? Math.min(most, Math.max(...list.map((name) => pen.measure(String(name), 0.88)))) + 8 : 1.7 * em;
  const left = box.x + room(rows, box.width / 3);
  const width = Math.min((box.x + box.width - left) / columns.length, widest * em);
  const upright = named(columns) && room(columns, Infinity) > width;
  const top = box.y + (upright ? room(columns, box.height / 4) : 1.7 * em);
  const height = Math.min((box.y + box.height - top) / rows.length, tallest * em);
  /** @type {(entry: string | number, at: number[], space: number, style: TextStyle) => unknown} */
  const head = (entry, at, space, style) => {
    if (typeof entry === "string")
      return space > 0.8 * em && pen.text(entry, at, { size: 0.88, colour: "muted", ...style });
    return space > 0.7 * em
      ? pen.chip(entry, at, Math.min(0.72 * em, space / 2))
      : pen.circle(at, space / 2, { fill: labelColour(entry) });
  };
  rows.forEach((entry, row) => {
    head(entry, [left - (named(rows) ? 5 : 0.9 * em), top + (row + 0.5) * height], height, {
      align: "right",
      most: left - box.x - 5,
    });
  });
  columns.forEach((entry, column) => {
    const style = upright ? { align: "left", turn: -Math.PI / 2, most: top - box.y - 5 } : {};
    head(entry, [left + (column + 0.5) * width, top - (upright ? 4 : 0.9 * em)], width, style);
  });
  const filled = rows.flatMap((_, row) =>
    columns.flatMap((__, column) => {
      const entry = cell(row, column);
      return entry ? [{ row, column, ...entry }] : [];
    }),
  );
  /** @param {{ row: number, column: number }} entry */
  const centre = ({ row, column }) => [left + (column + 0.5) * width, top + (row + 0.5) * height];
  for (const entry of filled) {
    const [x, y] = centre(entry);
    const square = { x: x - width / 2 + 0.5, y: y - height / 2 + 0.5, width: width - 1, height: height - 1 };
    pen.box(square, { fill: entry.colour, alpha: 0.06 + 0.54 * Math.min(1, entry.strength) });
    if (entry.chosen) pen.box(square, { colour: "ink", width: 2.5 });
    if (entry.text && height > em && pen.measure(entry.text, 0.85) < width - 3)
      pen.text(entry.text, [x, y], { size: 0.85 });
  }
  pen.spots(filled.map(centre), (index) => filled[index].explain, Math.hypot(width, height) / 2);
  if (pick) {
    pen.onClick(([x, y]) => {
      const hit = filled.find(
        ({ row, column }) => row === Math.floor((y - top) / height) && column === Math.floor((x - left) / width),
      );
      if (hit) pick(hit.row, hit.column);
    });
  }
}
