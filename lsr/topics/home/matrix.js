// Six arrows fitted to the learned lines, beside the true ones.
import { columns, crowdControl, drawLearnedDrinks, drawMatrix, glider, tastePlane } from "../cafe/cafe.js";
import { plural } from "../../figures/web/format.js";

/** @type {Script<Py.StoryMatrixPicture>} */
export default function matrix(board) {
  const [left, right] = columns(board);
  const glide = glider(board);
  let { place } = board.data;

  board.panel({ parent: left }, (pen) => {
    const { fits, truth, sizes, readouts } = board.data;
    const rows = fits[place].map((row, label) =>
      row.map((value, axis) => glide(`${label} ${axis}`, value, { slowness: 2 })),
    );
    drawLearnedDrinks(tastePlane(pen), rows, truth);
    const [error] = readouts[place].tiles.proper;
    pen.describe(
      `The arrows learned from ${plural(sizes[place], "customer")}, and the tips of the true ones. The error is ${error}.`,
    );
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
      "Moving or stretching all six together changes no ranking, so we draw them at the size of the true ones.";
    pen.paragraph(note, [0, top + 2.2 * em + height], Math.min(width, 20 * em), { colour: "muted", size: 0.93 });
  });

  return (data) => show((place = data.place));
}
