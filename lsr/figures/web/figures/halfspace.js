// One pair's learner, played step by step.
import { drawChart } from "../draw/chart.js";
import { drawPairErrors } from "../draw/pair-grid.js";
import { angleOf, direction, Plane, signed } from "../draw/plane.js";
import { drawVerdicts, verdictLegend } from "../draw/verdicts.js";
import { percent } from "../format.js";
import { pairName, pairsOf, range } from "../pairs.js";

const VIEW = { reach: 3.1, margin: 4 };

function unpackBits(text) {
  const bytes = atob(text);
  return (index) => (bytes.charCodeAt(index >> 3) & (128 >> (index & 7))) !== 0;
}

export default function halfspace(figure) {
  figure
    .panel({ grow: 0.5, basis: 240, height: 0.9 }, (pen) => {
      pen.layer("grid", [figure.data], (inner) => drawPairErrors(inner, figure.data, (pair) => figure.set({ pair })));
    })
    .node.classList.add("second-on-phones");

  figure.panel({ grow: 1.2, basis: 360, height: 0.9 }, (pen) => {
    const { k, pair, truth, logistic, points } = figure.data;
    const { step, glide } = player;
    const before = player.steps[player.index - 1] ?? step;
    const labels = pairsOf(k)[pair];
    const legend = [
      ...verdictLegend(labels),
      { name: "flipped", mark: "ring", colour: "wrong" },
      { name: "learned", colour: "improper" },
      { name: "true", colour: "ink", dash: [3, 3] },
      ...(logistic ? [{ name: "logistic", colour: "logistic", dash: [8, 3] }] : []),
    ];
    const box = pen.heading(
      `The pair ${pairName(labels)}${points ? "" : ", in the plane of its true normal and w"}`,
      legend,
    );
    const plane = new Plane(pen, box, VIEW);
    const between = (from, to) => from + glide * (to - from);
    const angle = angleOf(before.normal) + glide * signed(angleOf(step.normal) - angleOf(before.normal));
    const width = between(...[before, step].map((each) => Math.min(each.width ?? Infinity, VIEW.reach)));
    const corner = ([along, across]) =>
      plane.at(direction(angle, along).map((value, axis) => value + direction(angle + Math.PI / 2, across)[axis]));
    plane.clip(() =>
      pen.shape(
        [
          [width, 4],
          [width, -4],
          [-width, -4],
          [-width, 4],
        ].map(corner),
        { fill: "improper", alpha: 0.11 },
      ),
    );
    plane.rim();
    const sample = { ...figure.data, points: points ?? step.points, labels };
    pen.layer("all", [sample.points], (inner) => drawVerdicts(new Plane(inner, box, VIEW), sample, undefined, 0.38));
    pen.layer("used", [sample.points, step.used], (inner) =>
      drawVerdicts(new Plane(inner, box, VIEW), sample, unpackBits(step.used)),
    );
    plane.boundary(truth, { colour: "ink", width: 1.6, dash: [4, 4] });
    if (logistic) plane.boundary(logistic, { colour: "logistic", width: 1.8, dash: [10, 4] });
    plane.boundary(direction(angle), { colour: "improper", width: 2.6 });
    pen.arrow(plane.centre, plane.polar(angle, 0.4), { colour: "improper", width: 2.6, head: 12 });
    pen.text("w", plane.polar(angle, 0.47), { colour: "improper", bold: true, halo: true, size: 1.15 });
    pen.describe(
      `The verdicts on ${pairName(labels)}, the band in use, and the learned boundary, whose error is ${percent(step.error)}.`,
    );
  });

  const column = figure.column({ grow: 1.2, basis: 360 });
  figure.panel({ parent: column, height: 0 }, (pen) => {
    const { steps, logisticError } = figure.data;
    pen.layer("chart", [steps, player.index], (inner) => {
      const errors = [...steps.map(({ error }) => error), logisticError].filter((error) => error > 0);
      const shown = steps.slice(0, player.index + 1).map(({ error }) => error);
      const [low, high] = [Math.min(...errors) / 1.5, Math.max(...errors) * 1.5];
      drawChart(inner, {
        title: "Error, step by step",
        x: { label: "Step", low: 1, high: Math.max(steps.length, 2) },
        y: {
          label: "Error",
          unit: "%",
          ...(high / low > 30 ? { log: true, low, high } : { low: 0, high: high / 1.35 }),
        },
        series: [
          { name: figure.data.learner, x: range(shown.length).map((at) => at + 1), y: shown, colour: "improper" },
          { name: "logistic regression", mark: "rule", y: [logisticError], colour: "logistic", dash: [8, 3] },
          { name: "", mark: "dots", x: [shown.length], y: shown.slice(-1), colour: "improper" },
        ],
      });
    });
  });
  const player = figure.player(column);

  return ({ steps, code }) =>
    player.load({ steps, code, identity: steps.map(({ error }) => error).join(), seconds: 0.55 });
}
