// Step 6: the whole story run many times, against an error that the visitor chooses.
import { dragHint, showReadout, tag } from "../cafe/cafe.js";
import { fallingAxes } from "./falling.js";
import { plural, short } from "../../figures/web/format.js";

export default function theorem(board) {
  board.root.classList.add("cafe");
  let data, place;
  let touched = false;

  board.panel({}, (pen) => {
    const { sizes, runs, targets, states } = data;
    const { needed } = states[place].numbers;
    const legend = [
      { name: "one run of the whole story, with customers of its own", colour: "proper" },
      { name: "a guide to the slope: twice the customers, half the error", colour: "muted", dash: [2, 4] },
    ];
    const box = pen.heading("Error of the learned matrix", legend);
    const { at, errorAt, left, right, top, bottom } = fallingAxes(pen, box, sizes, [0.0002, 0.2]);
    const y = at(sizes[0], targets[place])[1];
    pen.line([at(sizes[0], 0.015), at(64 * sizes[0], 0.015 / 64)], { colour: "muted", width: 1.5, dash: [2, 4] });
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
      { colour: "wrong", width: 2.5 },
    );
    pen.circle(knob, 0.6 * pen.em, { fill: "paper", colour: "wrong", width: 4 });
    const label = { colour: "wrong", bold: true, align: "right", halo: true };
    pen.text(`you accept ${short(targets[place], "%")}`, [knob[0] - 1.9 * pen.em, y - 0.9 * pen.em], label);
    if (!touched) dragHint(pen, knob, "drag me");
    const choose = (index) => {
      [place, touched] = [Math.max(0, Math.min(targets.length - 1, index)), true];
      showReadout(board, states[place]);
    };
    const move = (pixel) => {
      const distances = targets.map((target) => Math.abs(Math.log(target / errorAt(pixel[1]))));
      choose(distances.indexOf(Math.min(...distances)));
    };
    const turn = (by) => choose(place + Math.sign(by));
    const release = () => board.set({ target: targets[place] });
    pen.handle("target", knob, { label: "The error you accept", move, turn, release, alone: true });
    pen.describe(`The errors of ${plural(runs.length, "run")}, from ${sizes[0]} to ${sizes.at(-1)} customers.`);
  });

  return (fresh) => {
    // After a drag Python sends the same runs again, a few at a time. The fuller picture stays meanwhile.
    const kept = data?.targets.indexOf(fresh.targets[fresh.place]) ?? -1;
    const repeated = kept >= 0 && String(data.method) === String(fresh.method) && fresh.runs.length < data.runs.length;
    [data, place] = repeated ? [data, kept] : [fresh, fresh.place];
    if (repeated) showReadout(board, data.states[place]);
  };
}
