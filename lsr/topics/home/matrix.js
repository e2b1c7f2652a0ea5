// Step 5's last part: six arrows fitted to the learned lines, over the true ones.
import { columns, crowdControl, drawDrinks, drawMatrix, drawSectors, glider, tastePlane } from "../cafe/cafe.js";
import { angleOf, direction, minus } from "../../figures/web/plane.js";
import { letter } from "../../figures/web/theme.js";

// The arrows' common length means nothing, and at full length their letters would reach the rim.
const shrunk = (row) => row.map((value) => 0.85 * value);
const LEGEND = [
  { name: "learned arrow", colour: "muted", mark: "arrow" },
  { name: "true arrow", colour: "truth", mark: "arrow", dash: [4, 3] },
  { name: "ends of the 15 learned lines", colour: "improper" },
];

export default function matrix(board) {
  const [left, right] = columns(board);
  const glide = glider(board);
  let place;

  board.panel({ parent: left }, (pen) => {
    const { fits, normals, truth } = board.data;
    const plane = tastePlane(pen, LEGEND);
    const rows = fits[place].map((row, label) =>
      row.map((value, axis) => glide(`${label} ${axis}`, value, { slowness: 2 })),
    );
    drawSectors(plane, rows);
    for (const normal of normals[place])
      for (const side of [-0.5, 0.5])
        plane.ray(angleOf(normal) + side * Math.PI, { colour: "improper", width: 2 }, 0.88, 1.02);
    const chips = drawDrinks(plane, rows.map(shrunk), { named: false });
    truth.map(shrunk).forEach((row, label) => {
      pen.arrow(plane.centre, plane.at(row), { colour: "truth", width: 1.3, dash: [4, 3], alpha: 0.8 });
      const at = plane.at(direction(angleOf(row), Math.hypot(...row) + (0.6 * pen.em) / plane.unit));
      if (Math.hypot(...minus(at, chips[label])) > 1.4 * pen.em)
        pen.text(letter(label), at, { size: 0.93, halo: true });
    });
    chips.forEach((at, label) => pen.chip(label, at));
    pen.describe("Each drink's learned and true arrows, and where the learned lines meet the rim.");
  });
  const show = crowdControl(board, right, (chosen) => (place = chosen));

  board.panel({ parent: right, least: 21 }, (pen) => {
    const { em, width } = pen;
    const top = Math.max(0, (pen.height - 23 * em) / 2);
    pen.title = "The learned matrix";
    pen.text(pen.title, [0, top + 0.7 * em], { align: "left", bold: true });
    const height = Math.min(17 * em, pen.height - top - 6.3 * em);
    drawMatrix(pen, { x: 0, y: top + 1.6 * em, width, height }, board.data.fits[place]);
    const note =
      "One shift or one stretch of all the arrows changes no ranking. For the picture, we chose those nearest the truth.";
    pen.paragraph(note, [0, top + 2.2 * em + height], Math.min(width, 20 * em), { colour: "muted", size: 0.93 });
  });

  return (data) => show((place = data.place));
}
