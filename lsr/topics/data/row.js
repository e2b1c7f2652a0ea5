// One row's tournament, and its ranking in the file and by each ranker.
import { drawTournament, TOURNAMENT_LEGEND } from "../cafe/tournament.js";
import { onTriangle, range } from "../cafe/pairs.js";

const bestFirst = (ranks) =>
  range(ranks.length).sort((a, b) => (ranks[a] ?? Infinity) - (ranks[b] ?? Infinity) || a - b);

function drawArcs(pen, { labels, total, arcs, rankings }) {
  const k = labels.length;
  const repaired = rankings[1].ranks;
  const wrong = (index) => repaired[arcs[index][0]] > repaired[arcs[index][1]];
  const title = `The pairs' tournament${k < total ? `, among the top ${k} of ${total} labels` : ""}`;
  const box = pen.heading(title, [
    ...TOURNAMENT_LEGEND,
    { name: "dashed: reversed by the repair", colour: "cycle", dash: [6, 3] },
  ]);
  // More names would overlap, and the rankings alongside say which letter is which.
  drawTournament(pen, box, { k, arcs, wrong, names: k <= 8 ? labels : undefined });
  const cyclic = onTriangle(k, arcs);
  const onCycles = arcs
    .filter((_, index) => cyclic[index])
    .map((arc) => arc.map((label) => labels[label]).join(" beats "));
  pen.describe(
    `${title}. ${onCycles.length ? `On a cycle: ${onCycles.slice(0, 12).join(", ")}.` : "It has no cycle."}`,
  );
}

function drawRankings(pen, { labels, row, line, edited, rankings }) {
  const { em } = pen;
  const title = `Rankings of row ${row} (line ${line} of the file)${edited ? ", predicted from your edits" : ""}`;
  const box = pen.heading(title);
  const width = box.width / rankings.length;
  const pitch = Math.min(2.6 * em, (box.height - 2 * em) / labels.length);
  const [radius, size] = [Math.min(0.85 * em, 0.48 * pitch), Math.min(1, pitch / em)];
  const spots = [];
  rankings.forEach(({ name, colour, ranks }, column) => {
    const left = column * width;
    pen.text(name, [left, box.y + 0.8 * em], { colour, align: "left", bold: true });
    bestFirst(ranks).forEach((label, place) => {
      const y = box.y + 2 * em + (place + 0.5) * pitch;
      const rank = ranks[label] ?? "–";
      pen.text(String(rank), [left + 0.5 * em, y], { colour: "muted", size: 0.9 * size });
      pen.chip(label, [left + 1.3 * em + radius, y], radius);
      pen.text(labels[label], [left + 1.6 * em + 2 * radius, y], {
        align: "left",
        size,
        most: width - 1.8 * em - 2 * radius,
      });
      spots.push({
        at: [left + width / 3, y],
        lines: [labels[label], `${name}: ${ranks[label] ? `rank ${rank}` : "unranked"}`],
      });
    });
  });
  pen.spots(
    spots.map(({ at }) => at),
    (index) => spots[index].lines,
    width / 2,
  );
  const spelled = ({ name, ranks }) =>
    `${name}: ${bestFirst(ranks)
      .map((label) => `${ranks[label] ?? "unranked"} ${labels[label]}`)
      .join(", ")}`;
  pen.describe(`${title}. ${rankings.map(spelled).join(". ")}.`);
}

export default function dataRow(board) {
  board.panel({ basis: 340 }, (pen) => drawArcs(pen, board.data));
  board.panel({ grow: 1.3, basis: 380 }, (pen) => drawRankings(pen, board.data));
}
