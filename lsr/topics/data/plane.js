// The rows in the plane of two features, and how well each ranker predicts rows that it has not seen.
/** @import { Pen } from "../../figures/web/pen.js" */
import { drawCrowd } from "../cafe/crowd.js";
import { drawStandings } from "../cafe/standings.js";

const SMALL = { colour: "muted", size: 0.9 };

/** @type {(pen: Pen, data: Py.DataPlanePicture) => void} */
function drawPeople(pen, { who, credit, crowd }) {
  const title = `What ${who} put first (dots), and the learned favourite (shading)`;
  const box = pen.heading(title);
  const lines = Math.ceil(pen.measure(credit, 0.85) / (box.width - pen.em));
  const height = box.height - lines * 1.2 * pen.em;
  drawCrowd(pen, { ...box, height }, crowd);
  pen.paragraph(credit, [0, box.y + height], box.width, { ...SMALL, size: 0.85 });
  pen.describe(`${title}. ${pen.description}`);
}

/** @type {(pen: Pen, data: Py.DataPlanePicture) => void} */
function drawRankers(pen, { standings }) {
  const box = pen.heading("How well each method predicts new cases (tau)");
  if (!standings.length) return;
  const rows = { ...box, height: box.height - 6 * pen.em };
  const { mark, bottom } = drawStandings(pen, rows, standings, { from: [0], pitch: 3 });
  const [lower, higher] = standings[0].value > 0 ? ["right", "left"] : ["left", "right"];
  mark(0, " guessing ", lower);
  mark(standings[0].value, " best here ", higher);
  const key = "A perfect score is 1. A method is tied with the best if its bar, a 95% interval, touches that line.";
  pen.paragraph(key, [0, bottom], box.width, SMALL);
  const told = standings.map(({ name, text, level }) => `${name} ${text}${level ? "" : ", behind the best"}`);
  pen.describe(`${pen.title}. ${told.join("; ")}.`);
}

/** @type {Script<Py.DataPlanePicture>} */
export default function dataPlane(board) {
  const people = board.panel({ grow: 3, basis: 480 }, (pen) => drawPeople(pen, board.data));
  people.node.style.minHeight = "max(var(--stage), min(29em, 50vh))";
  board.panel({ basis: 320 }, (pen) => drawRankers(pen, board.data));
}
