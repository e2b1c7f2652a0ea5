// Step 5's last part: six arrows fitted to the learned lines, over the true ones.
import { columns, crowdControl, drawDrinks, drawMatrix, drawSectors, glider, tastePlane } from "../../draw/cafe.js";

export default function matrix(figure) {
  const [left, right] = columns(figure);
  const glide = glider(figure);
  let place;

  figure.panel({ parent: left }, (pen) => {
    const { fits, truth } = figure.data;
    const legend = [
      { name: "learned", colour: 2 },
      { name: "true, never seen", colour: "truth", dash: [4, 3] },
    ];
    const plane = tastePlane(pen, legend);
    const rows = fits[place].map((row, label) =>
      row.map((value, axis) => glide(`${label} ${axis}`, value, { slowness: 2 })),
    );
    drawSectors(plane, rows);
    drawDrinks(plane, rows);
    for (const row of truth)
      pen.arrow(plane.centre, plane.at(row), { colour: "truth", width: 1.3, dash: [4, 3], alpha: 0.8 });
    pen.describe("The learned arrow of each drink, beside its true arrow.");
  });
  const show = crowdControl(figure, right, (chosen) => (place = chosen));

  figure.panel({ parent: right, least: 21 }, (pen) => {
    const { em, width } = pen;
    const top = Math.max(0, (pen.height - 23 * em) / 2);
    pen.title = "The learned matrix";
    pen.text(pen.title, [0, top + 0.7 * em], { align: "left", bold: true });
    const height = Math.min(17 * em, pen.height - top - 5 * em);
    drawMatrix(pen, { x: 0, y: top + 1.6 * em, width, height }, figure.data.fits[place]);
    const note = "Scaled and moved to lie over the true arrows, which changes no ranking.";
    pen.paragraph(note, [0, top + 2.2 * em + height], Math.min(width, 20 * em), { colour: "muted", size: 0.93 });
  });

  return (data) => show((place = data.place));
}
