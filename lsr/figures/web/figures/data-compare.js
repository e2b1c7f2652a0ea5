// Each ranker's tau on held-out rows, and one ranker's error on each pair of labels.
import { drawChart } from "../draw/chart.js";
import { drawGrid } from "../draw/grid.js";
import { percent, plural } from "../format.js";
import { pairsOf } from "../pairs.js";

const fixed = (value) => value.toFixed(3).replace("-", "−");

function drawScores(pen, { scores, folds: [done, total] }) {
  const title = done < total ? `Tau on held-out rows: ${done} of ${total} folds so far` : "Tau on held-out rows";
  if (!scores.length) return pen.text("Fitting…", [pen.width / 2, pen.heading(title).height / 2], { colour: "muted" });
  const place = (index) => scores.length - 1 - index;
  const lowest = Math.min(0, ...scores.flatMap(({ taus }) => taus));
  const axes = {
    x: { label: "Kendall's tau; further right is better", low: lowest - 0.04, high: 1.04, unit: "" },
    y: { label: "", names: scores.map(({ name }) => name).reverse() },
  };
  const legend = [
    { name: "one fold", mark: "dots", colour: "muted", x: [], y: [] },
    { name: "mean ± standard deviation", mark: "both", symbol: "diamond", colour: "ink", x: [], y: [] },
    { name: "", mark: "rule", x: [0], colour: "faint" },
  ];
  const { x, y, plot } = drawChart(pen, { title, ...axes, series: legend });
  const said = scores.map(({ name, mean, spread }) => `${name}: ${fixed(mean)} ± ${fixed(spread)}`);
  scores.forEach(({ colour, taus, mean, spread }, index) => {
    const height = y(place(index));
    const ends = [mean - spread, mean + spread].map((tau) => [Math.max(plot.x, x(Math.min(tau, 1.04))), height]);
    pen.dots(
      taus.map((tau, fold) => [x(tau), height + 7 + 1.5 * (fold % 3)]),
      2.8,
      { fill: colour, alpha: 0.45 },
    );
    pen.line(ends, { colour, width: 3 });
    pen.dots([[x(mean), height]], 5.5, { fill: colour, colour: "paper" }, "diamond");
    pen.text(fixed(mean), [Math.min(x(mean), pen.width - 1.4 * pen.em), height - pen.em], {
      colour,
      bold: true,
      halo: true,
    });
  });
  pen.spots(
    scores.map(({ mean }, index) => [x(mean), y(place(index))]),
    (index) => [said[index]],
    30,
  );
  return pen.describe(`${title}. ${said.join(". ")}.`);
}

function drawErrors(pen, { labels, ranker, wrong, ordered }) {
  const title = `${ranker.name}: error by pair`;
  if (!wrong) return pen.heading(title);
  const pairs = pairsOf(labels.length);
  const errors = wrong.map((count, pair) => count / (ordered[pair] || 1));
  const worst = Math.max(...errors);
  const places = new Map(pairs.map((pair, index) => [String(pair), index]));
  const named = (pair) => pairs[pair].map((label) => labels[label]).join(" and ");
  const cell = (row, column) => {
    const pair = places.get(String([Math.min(row, column), Math.max(row, column)]));
    if (pair === undefined) return null;
    const explain = [named(pair), `wrong in ${wrong[pair]} of ${plural(ordered[pair], "held-out row")}`];
    const text = ordered[pair]
      ? `${(100 * errors[pair]).toFixed(labels.length > 7 ? 0 : 1)}${labels.length > 7 ? "" : "%"}`
      : "–";
    return { strength: errors[pair] / (worst || 1), colour: ranker.colour, text, explain };
  };
  const box = pen.heading(title, [
    { name: `darkest: ${percent(worst)} of rows wrong`, mark: "area", colour: ranker.colour },
  ]);
  drawGrid(pen, box, { rows: labels, columns: labels, cell, widest: 8, tallest: 6 });
  return pen.describe(`${title}. The hardest is ${named(errors.indexOf(worst))}, wrong in ${percent(worst)} of rows.`);
}

export default function dataCompare(figure) {
  figure.panel({ grow: 1.6, basis: 420, height: 0.88 }, (pen) => drawScores(pen, figure.data));
  figure.panel({ basis: 300, height: 0.88 }, (pen) => drawErrors(pen, figure.data));
}
