// Lemmas 16 to 18: where one drink is on the list, and which of its ties are walls.
import { plural } from "../../figures/web/format.js";
import { letter } from "../../figures/web/theme.js";
import { nameOnRim } from "../cafe/labels.js";
import { boxUnder, discIn, nameFirst, runsWhere, shade, WRONG } from "./rankings.js";

/** @type {Script<Py.DrinkWalls>} */
export default function faces(board) {
  board.panel({ grow: 1.2 }, (pen) => {
    const { rankings, ties, label, r } = board.data;
    const name = pen.theme.name(label);
    const plane = discIn(pen, boxUnder(pen, `${name}'s walls`, rankings.note));
    /** The drink's place, where all those below the list are alike. @param {string} order */
    const place = (order) => Math.min(r, order.indexOf(letter(label)));
    const listed = runsWhere(rankings, (truth) => place(truth) < r);
    const misplaced = runsWhere(rankings, (truth, second) => place(truth) !== place(second));
    plane.rim();
    shade(plane, listed, { fill: label, alpha: 0.3 });
    shade(plane, misplaced, WRONG);
    const [walls, lower] = [true, false].map((wanted) => ties.filter(({ is_wall }) => is_wall === wanted));
    for (const { bearing } of lower) plane.ray(bearing, { colour: "muted", dash: [2, 4] });
    for (const { bearing } of walls) plane.ray(bearing, { colour: "truth", width: 2.2 });
    plane.nameAxes();
    for (const { rival, bearing } of ties) pen.chip(rival, plane.polar(bearing, 0.68));
    nameOnRim(plane, [
      ...walls.slice(0, 1).map(({ bearing, rival }) => ({
        angle: bearing,
        text: `wall: tie with ${pen.theme.name(rival)}`,
        colour: "truth",
      })),
      ...nameFirst(listed, `${name} is on the list`, "ink"),
      ...nameFirst(misplaced, "wrong place", "wrong"),
      ...lower.slice(-1).map(({ bearing }) => ({ angle: bearing, text: "a tie below the list", colour: "muted" })),
    ]);
    const rivals = walls.map(({ rival }) => pen.theme.name(rival)).join(", ") || "no rival";
    const counts = `${plural(walls.length, "wall")} among its ${plural(ties.length, "tie")}`;
    pen.describe(`Where ${name} is on a list of ${r}. It has ${counts}, against ${rivals}.`);
  });
}
