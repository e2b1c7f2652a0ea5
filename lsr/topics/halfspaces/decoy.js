// One pair when a share of the reports, perhaps more than half, comes from a decoy.
import { Plane } from "../../figures/web/plane.js";
import { rimMargin } from "../cafe/labels.js";
import { drawNamedLines, drawVerdicts } from "../cafe/verdicts.js";

/** @type {Script<Py.DecoyPicture>} */
export default function decoy(board) {
  board.panel({}, (pen) => {
    const { normals, labels, flat } = board.data;
    const [truth, other, learned] = normals;
    const title = `${labels.map(pen.theme.name).join(" or ")}? In the shade, truth and decoy disagree`;
    const box = pen.heading(flat ? title : `${title} (a slice)`);
    const plane = new Plane(pen, box, { reach: 3.1, margin: rimMargin(pen) });
    plane.rim({ fill: "ink", alpha: 0.035 });
    plane.between(truth, other, { fill: "noise", alpha: 0.16 });
    drawVerdicts(plane, board.data);
    drawNamedLines(plane, truth, [
      { normal: learned, text: "learned line", colour: "improper" },
      { normal: other, text: "decoy's line", colour: "noise", dash: [10, 8] },
    ]);
    if (flat) plane.nameAxes();
    const [fromTruth, fromDecoy] = board.tiles.map(({ text }) => text);
    pen.describe(`The learned line is ${fromTruth} from the true one, and ${fromDecoy} from the decoy's.`);
  });
}
