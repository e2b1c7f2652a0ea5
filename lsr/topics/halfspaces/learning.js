// One pair's learner, played step by step.
import { percent } from "../../figures/web/format.js";
import { angleOf, direction, Plane, signed } from "../../figures/web/plane.js";
import { tag } from "../cafe/cafe.js";
import { rimMargin } from "../cafe/labels.js";
import { pairsOf } from "../cafe/pairs.js";
import { drawNamedLines, drawStrip, drawVerdicts, nameChoices, nameFlip } from "../cafe/verdicts.js";
import { drawPairErrors } from "./pair-grid.js";

const REACH = 3.1;
const WHOLE_PLANE = 20; // even a soft strip this wide covers the picture

/** @param {string} text */
function unpackBits(text) {
  const bytes = atob(text);
  return (/** @type {number} */ index) => (bytes.charCodeAt(index >> 3) & (128 >> (index & 7))) !== 0;
}

/** @type {Script<Py.LearningPicture>} */
export default function learning(board) {
  board.panel({ grow: 0.5, basis: 240 }, (pen) => {
    pen.layer("grid", [board.data], (inner) => drawPairErrors(inner, board.data, (pair) => board.set({ pair })));
  });

  board.panel({ grow: 1.3, basis: 340 }, (pen) => {
    const { k, pair, truth, points, soft } = board.data;
    const { step, glide } = player;
    const before = player.steps[player.index - 1] ?? step;
    const labels = pairsOf(k)[pair];
    const title = `${labels.map(pen.theme.name).join(" or ")}?`;
    const box = pen.heading(points ? title : `${title} In the plane of the tilt`);
    const view = { reach: REACH, margin: rimMargin(pen) };
    const plane = new Plane(pen, box, view);
    const angle = angleOf(before.normal) + glide * signed(angleOf(step.normal) - angleOf(before.normal));
    const [was, now] = [before, step].map((each) => Math.min(each.width ?? Infinity, WHOLE_PLANE));
    const [normal, width] = [direction(angle), was * (now / was) ** glide];
    plane.rim({ fill: "ink", alpha: 0.035 });
    if (player.index) drawStrip(plane, normal, width, soft);
    plane.between(truth, normal, { fill: "wrong", alpha: 0.22 });
    const sample = { ...board.data, points: points ?? step.points ?? [], labels };
    pen.layer("all", [sample.points], (inner) => drawVerdicts(new Plane(inner, box, view), sample, undefined, 0.3));
    pen.layer("used", [sample.points, step.used], (inner) =>
      drawVerdicts(new Plane(inner, box, view), sample, unpackBits(step.used)),
    );
    drawNamedLines(plane, truth, [{ normal, text: "learned line", colour: "improper" }]);
    if (points) plane.nameAxes();
    if (!player.index) nameFlip(plane, sample);
    nameChoices(plane, truth, labels);
    pen.arrow(plane.centre, plane.polar(angle, 0.3), { colour: "improper", width: 2, head: 11 });
    tag(pen, "w", plane.polar(angle, 0.36), { colour: "improper", bold: true });
    pen.describe(`${title} The customers' choices, and the learned line, whose error is ${percent(step.error)}.`);
  });

  const column = board.column({ basis: 340 });
  board.chart(0, { parent: column, cursor: () => player.index + 1, veil: true, least: 13 });
  /** @type {import("../../figures/web/player.js").Player<Py.LearningFrame>} */
  const player = board.player(column);

  return ({ steps, code }) =>
    player.load({ steps, code, identity: steps.map(({ error }) => error).join(), seconds: 0.8 });
}
