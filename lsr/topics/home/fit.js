// The reader moves one arrow to where the guides of its five learned lines nearly meet.
import { dragHint, drawDrinks, fixed, tastePlane, tipBefore } from "../cafe/cafe.js";
import { angleBetween, angleOf, direction, minus, signed } from "../../figures/web/plane.js";
import { degrees } from "../../figures/web/format.js";
import { joinNumbers } from "../../figures/web/link.js";

// The guides end outside the disc, and the arcs that show a miss stand this far from their drink's tip.
const [GUIDE, ARC] = [6, 0.9];

/** @type {Script<Py.FitPicture>} */
export default function fit(board) {
  board.root.classList.add("cafe");
  let { rows } = board.data;
  let touched = false;

  /** For each other drink: its label, the normal of the learned line, and that of the arrows' own line. */
  const lines = () => {
    const { drink, normals } = board.data;
    const others = [...rows.keys()].filter((label) => label !== drink);
    return others.map((label, at) => ({ label, learned: normals[at], yours: minus(rows[drink], rows[label]) }));
  };
  const gap = () => lines().reduce((sum, { learned, yours }) => sum + angleBetween(learned, yours), 0) / lines().length;

  board.panel({}, (pen) => {
    const { drink } = board.data;
    const plane = tastePlane(pen);
    const tip = plane.within(rows[drink]);
    const from = (/** @type {number} */ label, /** @type {number} */ angle, /** @type {number} */ length) =>
      plane.at(minus(rows[label], direction(angle, -length)));
    plane.clip(() => {
      for (const { label, learned, yours } of lines()) {
        const [start, along, miss] = [
          plane.at(rows[label]),
          angleOf(learned),
          signed(angleOf(yours) - angleOf(learned)),
        ];
        const arc = Array.from({ length: 13 }, (_, step) => from(label, along + (miss * step) / 12, ARC));
        pen.shape([start, ...arc], { fill: "wrong", alpha: 0.3 });
        pen.line([start, from(label, along, GUIDE)], { colour: label, width: 9, alpha: 0.4 });
        pen.line([start, tip], { colour: "accent", width: 1.3, dash: [3, 4] });
      }
    });
    const chips = drawDrinks(plane, rows, { bold: drink, named: false });
    const { label, learned } = lines().reduce((a, b) => (rows[a.label][1] > rows[b.label][1] ? a : b));
    const [x, y] = from(label, angleOf(learned), 2 * ARC);
    const turn = Math.atan(-learned[1] / learned[0]);
    pen.text(`guide from ${pen.theme.name(label)}`, [x, y - 1.1 * pen.em], { bold: true, halo: true, turn });
    if (!touched) dragHint(pen, chips[drink], "drag me");
    const move = (/** @type {number[]} */ pixel) => {
      [rows, touched] = [rows.with(drink, tipBefore(plane, pixel)), true];
      board.setNumber("gap", (gap() * 180) / Math.PI, degrees(gap()));
    };
    const release = () => board.set({ arrow: joinNumbers(rows[drink]) });
    const name = pen.theme.name(drink);
    pen.handle("arrow", chips[drink], { label: `${name}'s arrow`, move, release, alone: true });
    const [sweet, hot] = rows[drink].map((value) => fixed(value, 2));
    pen.describe(
      `${name}'s arrow is at sweet ${sweet}, hot ${hot}. It misses the five guides by ${degrees(gap())} on average.`,
    );
  });

  return (data) => ({ rows } = data);
}
