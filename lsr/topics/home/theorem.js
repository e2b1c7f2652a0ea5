// Step 6: the whole story run many times, against an error that the visitor chooses.
import { dragHint, showReadout, tag } from "../cafe/cafe.js";
import { fallingAxes } from "./falling.js";
import { plural, short } from "../../figures/web/format.js";

/** @type {Script<Py.RunsPicture>} */
export default function theorem(board) {
  board.root.classList.add("cafe");
  let { data } = board;
  let { place } = data;
  let touched = false;

  board.panel({}, (pen) => {
    const { sizes, runs, targets, readouts } = data;
    const { needed } = readouts[place].numbers;
    const box = pen.heading(`Error of the learned arrows, in ${plural(runs.length, "run")}`);
    const { at, errorAt, left, right, top, bottom } = fallingAxes(pen, box, sizes, [0.0002, 0.2]);
    const y = at(sizes[0], targets[place])[1];
    const [from, to] = [at(sizes[0], 0.015), at(64 * sizes[0], 0.015 / 64)];
    const along = { colour: "muted", size: 0.93, turn: Math.atan2(to[1] - from[1], to[0] - from[0]) };
    pen.line([from, to], { colour: "muted", width: 1.5, dash: [2, 4] });
    pen.text(
      "twice the customers, half the error",
      [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 + 1.2 * pen.em],
      along,
    );
    if (needed) {
      const x = at(needed, 1)[0];
      pen.line(
        [
          [x, top + 0.8 * pen.em],
          [x, bottom],
        ],
        { colour: "proper", width: 1.5, dash: [5, 4] },
      );
      tag(pen, `${short(needed)} were enough`, [x, top], { colour: "proper", bold: true });
    }
    for (const errors of runs) {
      const points = errors.map((error, index) => at(sizes[index], error));
      pen.line(points, { colour: "proper", width: 1.3, alpha: 0.5 });
      pen.dots(points, 2.2, { fill: "proper", alpha: 0.7 });
    }
    const knob = [right - 2 * pen.em, y];
    pen.line(
      [
        [left, y],
        [right, y],
      ],
      { colour: "accent", width: 2.5 },
    );
    pen.circle(knob, 0.6 * pen.em, { fill: "paper", colour: "accent", width: 4 });
    const label = { colour: "accent", bold: true, align: "right", halo: true };
    pen.text(`you accept ${short(targets[place], "%")}`, [knob[0] - 1.9 * pen.em, y - 0.9 * pen.em], label);
    if (!touched) dragHint(pen, knob, "drag me");
    const choose = (/** @type {number} */ index) => {
      [place, touched] = [Math.max(0, Math.min(targets.length - 1, index)), true];
      showReadout(board, readouts[place]);
    };
    const move = (/** @type {number[]} */ pixel) => {
      const distances = targets.map((target) => Math.abs(Math.log(target / errorAt(pixel[1]))));
      choose(distances.indexOf(Math.min(...distances)));
    };
    const turn = (/** @type {number} */ by) => choose(place + Math.sign(by));
    const release = () => board.set({ target: targets[place] });
    pen.handle("target", knob, { label: "The error you accept", move, turn, release, alone: true });
    const { target, needed: enough } = readouts[place].tiles;
    pen.describe(
      `The errors of ${plural(runs.length, "run")}, as customers are added. Customers that were enough for ${target[0]}: ${enough[0]}.`,
    );
  });

  return (fresh) => {
    // After a drag Python sends the same runs again, a few at a time. The fuller picture stays meanwhile.
    const kept = data.targets.indexOf(fresh.targets[fresh.place]);
    const repeated = kept >= 0 && data.method === fresh.method && fresh.runs.length < data.runs.length;
    [data, place] = repeated ? [data, kept] : [fresh, fresh.place];
    if (repeated) showReadout(board, data.readouts[place]);
  };
}
