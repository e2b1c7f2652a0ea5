// One row's tournament, and its ranking in the file and by each ranker.
/** @import { Pen } from "../../figures/web/pen.js" */
import { drawTournament } from "../cafe/tournament.js";
import { onTriangle, range } from "../cafe/pairs.js";

/** Unranked labels are left out. @param {(number | null)[]} ranks */
const bestFirst = (ranks) =>
  range(ranks.length)
    .filter((label) => ranks[label] !== null)
    .sort((a, b) => Number(ranks[a]) - Number(ranks[b]));

/** @type {(pen: Pen, data: Py.DataRowPicture) => void} */
function drawArcs(pen, { labels, total, arcs, rankings }) {
  const k = labels.length;
  const repaired = rankings[1].ranks.map(Number);
  const wrong = (/** @type {number} */ index) => repaired[arcs[index][0]] > repaired[arcs[index][1]];
  const title = `The lines' verdicts${k < total ? ` on the top ${k} of ${total} labels` : ""}: winner → loser`;
  const box = pen.heading(arcs.some((_, index) => wrong(index)) ? `${title}. The repair reverses the dashed.` : title);
  drawTournament(pen, box, { k, arcs, wrong, names: labels });
  const cyclic = onTriangle(k, arcs);
  const onCycles = arcs
    .filter((_, index) => cyclic[index])
    .map((arc) => arc.map((label) => labels[label]).join(" beats "));
  pen.describe(
    `${title}. ${onCycles.length ? `On a cycle: ${onCycles.slice(0, 12).join(", ")}.` : "It has no cycle."}`,
  );
}

/** A line for each ranker, with its labels from best to worst. @type {(pen: Pen, data: Py.DataRowPicture) => void} */
function drawRankings(pen, { labels, row, line, edited, rankings }) {
  const { em } = pen;
  const title = `Row ${row} (line ${line} of the file)${edited ? ", with your edits" : ""}: best first`;
  const box = pen.heading(title);
  const pitch = Math.min(7 * em, box.height / rankings.length);
  const step = Math.min(7.5 * em, box.width / labels.length);
  const radius = Math.min(0.8 * em, 0.42 * step);
  const spots = rankings.flatMap(({ name, ranks }, at) => {
    const [y, order] = [box.y + at * pitch + 2.5 * em, bestFirst(ranks)];
    pen.text(name, [0, y - 1.6 * em], { align: "left", colour: "muted", bold: at === 0 });
    return order.map((label, place) => {
      const x = (place + 0.5) * step;
      if (place && ranks[label] === ranks[order[place - 1]]) pen.text("=", [x - step / 2, y], { bold: true });
      pen.chip(label, [x, y], radius);
      if (step > 4 * em && pitch > 5.2 * em)
        pen.text(labels[label], [x, y + 1.45 * em], { size: 0.87, most: step - 4 });
      return { at: [x, y], lines: [labels[label], `${name}: rank ${ranks[label]}`] };
    });
  });
  pen.spots(
    spots.map(({ at }) => at),
    (index) => spots[index].lines,
  );
  const spelled = rankings.map(({ name, ranks }) => {
    return `${name}: ${bestFirst(ranks).map((label) => ` ${ranks[label]} ${labels[label]}`)}`;
  });
  pen.describe(`${title}. ${spelled.join(". ")}.`);
}

/** @type {Script<Py.DataRowPicture>} */
export default function dataRow(board) {
  board.panel({ basis: 340 }, (pen) => drawArcs(pen, board.data));
  board.panel({ grow: 1.3, basis: 380 }, (pen) => drawRankings(pen, board.data));
}
