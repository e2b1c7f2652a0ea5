// The reader moves one arrow until its five lines lie close to the five learned ones.
import { dragHint, drawDrinks, fixed, nameRay, tastePlane, tipBefore } from "../cafe/cafe.js";
import { angleBetween, angleOf, dot, minus, signed, TURN } from "../../figures/web/plane.js";
import { degrees } from "../../figures/web/format.js";
import { joinNumbers } from "../../figures/web/link.js";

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
    // Half of each line is enough, and it is the half that has the two drinks' arrows beside it.
    const arcs = lines().map(({ label, learned, yours }, at) => {
      const end = dot(rows[label], [-learned[1], learned[0]]) > 0 ? TURN / 4 : -TURN / 4;
      const [from, to] = [angleOf(learned) + end, angleOf(yours) + end];
      plane.ray(from, { colour: "improper", width: 1.6 });
      plane.ray(to, { colour: "accent", width: 1.6, dash: [5, 4] });
      return { from, miss: signed(to - from), out: 0.98 - 0.04 * at };
    });
    const thickness = 3 / plane.radius;
    for (const { from, miss, out } of arcs)
      plane.sector(from, miss, { fill: "wrong" }, out - thickness, out + thickness);
    const [first] = arcs.toSorted((a, b) => Math.sin(a.from) - Math.sin(b.from));
    const side = Math.sign(first.miss) || 1;
    nameRay(plane, "learned", { angle: first.from, share: 0.75, side: -side }, { colour: "improper", bold: true });
    nameRay(plane, "yours", { angle: first.from + first.miss, share: 0.75, side }, { colour: "accent", bold: true });
    const chips = drawDrinks(plane, rows, { bold: drink, named: false });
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
      `${name}'s arrow is at sweet ${sweet}, hot ${hot}. Its five lines miss the learned ones by ${degrees(gap())} on average.`,
    );
  });

  return (data) => ({ rows } = data);
}
