// One pair's learner, played step by step.
import { drawPairErrors } from "./pair-grid.js";
import { angleOf, direction, Plane, signed } from "../../figures/web/plane.js";
import { drawVerdicts, verdictLegend } from "../cafe/verdicts.js";
import { percent } from "../../figures/web/format.js";
import { pairName, pairsOf } from "../cafe/pairs.js";

const VIEW = { reach: 3.1, margin: 4 };

function unpackBits(text) {
  const bytes = atob(text);
  return (index) => (bytes.charCodeAt(index >> 3) & (128 >> (index & 7))) !== 0;
}

export default function halfspace(board) {
  board
    .panel({ grow: 0.5, basis: 240 }, (pen) => {
      pen.layer("grid", [board.data], (inner) => drawPairErrors(inner, board.data, (pair) => board.set({ pair })));
    })
    .node.classList.add("second-on-phones");

  board.panel({ grow: 1.2, basis: 360 }, (pen) => {
    const { k, pair, truth, logistic, points } = board.data;
    const { step, glide } = player;
    const before = player.steps[player.index - 1] ?? step;
    const labels = pairsOf(k)[pair];
    const legend = [
      ...verdictLegend(pen.theme, labels),
      { name: "flipped", mark: "ring", colour: "wrong" },
      { name: "band in use", mark: "area", colour: "improper", alpha: 0.15 },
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
    plane.strip(direction(angle), -width, width, { fill: "improper", alpha: 0.11 });
    plane.rim();
    plane.between(truth, direction(angle));
    const sample = { ...board.data, points: points ?? step.points, labels };
    pen.layer("all", [sample.points], (inner) => drawVerdicts(new Plane(inner, box, VIEW), sample, undefined, 0.38));
    pen.layer("used", [sample.points, step.used], (inner) =>
      drawVerdicts(new Plane(inner, box, VIEW), sample, unpackBits(step.used)),
    );
    plane.boundary(truth, { colour: "ink", width: 1.6, dash: [4, 4] });
    plane.boundary(direction(angle), { colour: "improper", width: 2.6 });
    if (logistic) plane.boundary(logistic, { colour: "logistic", width: 1.8, dash: [10, 4] });
    if (points) plane.nameAxes();
    pen.arrow(plane.centre, plane.polar(angle, 0.4), { colour: "improper", width: 2.6, head: 12 });
    pen.text("w", plane.polar(angle, 0.47), { colour: "improper", bold: true, halo: true, size: 1.15 });
    pen.describe(
      `The verdicts on ${pairName(labels)}, the band in use, and the learned boundary, whose error is ${percent(step.error)}.`,
    );
  });

  const column = board.column({ grow: 1.2, basis: 360 });
  board.chart(0, { parent: column, cursor: () => player.index + 1, veil: true, least: 13 });
  const player = board.player(column);

  return ({ steps, code }) =>
    player.load({ steps, code, identity: steps.map(({ error }) => error).join(), seconds: 0.55 });
}
