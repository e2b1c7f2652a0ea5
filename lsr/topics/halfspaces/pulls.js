// A dozen groups of customers with their pulls, and the same pulls laid head to tail.
import { angleOf, direction, dot, minus, Plane, TURN } from "../../figures/web/plane.js";
import { tag } from "../cafe/cafe.js";
import { rimMargin } from "../cafe/labels.js";
import { range } from "../cafe/pairs.js";
import { drawNamedLines } from "../cafe/verdicts.js";

/** @type {(u: number[], v: number[]) => number[]} */
const plus = (u, v) => u.map((value, axis) => value + v[axis]);

/** @type {Script<Py.PullsPicture>} */
export default function pulls(board) {
  const tilt = () => board.tiles[0].text;

  board.panel({ grow: 1.3, basis: 360 }, (pen) => {
    const { labels, truth, flips, clean, pulls: weakened } = board.data;
    const box = pen.heading(`Twelve groups${pen.hint(": click one to switch its flips")}`);
    const plane = new Plane(pen, box, { margin: rimMargin(pen), fixed: true });
    const [width, scale] = [TURN / flips.length, 0.36 / Math.hypot(...clean[0])];
    const starts = range(flips.length).map((group) => angleOf(truth) + group * width);
    plane.rim({ fill: "ink", alpha: 0.035 });
    starts.forEach((start, at) => flips[at] === "1" && plane.sector(start, width, { fill: "noise", alpha: 0.22 }));
    const text = pen.width - 2 * plane.radius > 12 * pen.em ? "logistic regression" : "logistic";
    drawNamedLines(plane, truth, [{ normal: weakened.reduce(plus), text, colour: "logistic" }]);
    starts.forEach((start, group) => {
      const outward = direction(start + width / 2);
      const side = Number(dot(outward, truth) < 0);
      const [home, radius] = [direction(start + width / 2, side ? 0.86 : 0.45), 0.8 * pen.em];
      const from = plus(home, direction(angleOf(clean[group]), radius / plane.unit));
      const tip = (/** @type {number[]} */ [x, y]) => plane.at(plus(from, [scale * x, scale * y]));
      pen.line([plane.at(from), tip(weakened[group])], { colour: "paper", width: 6 });
      pen.line([plane.at(from), tip(clean[group])], { colour: "pull", dash: [2, 3] });
      pen.arrow(plane.at(from), tip(weakened[group]), { colour: "pull", width: 3, head: 10 });
      pen.chip(labels[side], plane.at(home), radius);
      const click = () => board.set({ flips: [...flips].with(group, flips[group] === "1" ? "0" : "1").join("") });
      const label = `Group ${group + 1}, ${flips[group] === "1" ? "with" : "without"} flips`;
      pen.handle(`group-${group}`, plane.at(home), { label, click });
    });
    const sum = angleOf(weakened.reduce(plus));
    pen.arrow(plane.centre, plane.polar(sum, 0.25), { colour: "logistic", width: 3.5, head: 13 });
    tag(pen, "w", plane.polar(sum, 0.31), { colour: "logistic", bold: true });
    // Only the second drink's groups leave room near the centre.
    const noisy = starts.findLast((start, at) => flips[at] === "1" && dot(direction(start + width / 2), truth) < 0);
    if (noisy !== undefined) tag(pen, "flips", plane.polar(noisy + width / 2, 0.3), { colour: "noise", bold: true });
    pen.describe(`Twelve groups, of which ${board.numbers.noisy_groups} flip. The line is tilted by ${tilt()}.`);
  });

  board.panel({}, (pen) => {
    const { truth, flips, clean, pulls: weakened } = board.data;
    const whole = clean.reduce(plus);
    const box = pen.heading("The same pulls, laid head to tail");
    const plane = new Plane(pen, box, { reach: 0.56 * Math.hypot(...whole), margin: rimMargin(pen), fixed: true });
    const start = whole.map((value) => -value / 2);
    // In order of direction, the pulls without flips make half a circle.
    const order = range(flips.length).sort((a, b) => dot(minus(clean[a], clean[b]), [-truth[1], truth[0]]));
    const chain = (/** @type {number[][]} */ links) =>
      order
        .reduce((path, group) => [...path, plus(path[path.length - 1], links[group])], [start])
        .map((at) => plane.at(at));
    const [full, path] = [chain(clean), chain(weakened)];
    const [tail, head, trueHead] = [path[0], path[order.length], full[order.length]];
    pen.line(full, { colour: "pull", dash: [2, 3] });
    pen.arrow(tail, head, { colour: "logistic", width: 3.5, head: 15 });
    pen.arrow(tail, trueHead, { colour: "truth", width: 1.6, dash: [6, 5], head: 11 });
    order.forEach((_, link) => pen.arrow(path[link], path[link + 1], { colour: "pull", width: 3, head: 9 }));
    tag(pen, "their sum without flips", [trueHead[0] + 3 * pen.em, trueHead[1] + 1.5 * pen.em], { bold: true });
    const [text, middle] = ["their sum, w", plus(tail, head).map((value) => value / 2)];
    const left = dot(minus(head, tail), [tail[1] - trueHead[1], trueHead[0] - tail[0]]) > 1;
    const [x, style] = [middle[0] + (left ? -1.4 : 1.4) * pen.em, { colour: "logistic", bold: true, halo: true }];
    [text, `${tilt()} off`].forEach((words, row) =>
      pen.text(words, [x, middle[1] + 1.2 * row * pen.em], { ...style, align: left ? "right" : "left" }),
    );
    pen.describe(`Laid head to tail, the pulls add up to an arrow that is ${tilt()} from their sum without flips.`);
  });
}
