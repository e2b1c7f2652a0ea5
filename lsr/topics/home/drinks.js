// Step 2: the drinks cut the plane into sectors, and written as numbers they are a matrix.
/** @import { Plane } from "../../figures/web/plane.js" */
/** @import { Theme } from "../../figures/web/theme.js" */
import {
  columns,
  drawCustomer,
  drawDrinks,
  drawMatrix,
  drawFavourites,
  drawOrder,
  dragHint,
  listed,
  nameRay,
  pointAt,
  showReadout,
  tastePlane,
  tipBefore,
} from "../cafe/cafe.js";
import { angleOf, minus, TURN, wrap } from "../../figures/web/plane.js";
import { percent } from "../../figures/web/format.js";
import { joinNumbers } from "../../figures/web/link.js";
import { orderAt, pairNormals, sectorsOf } from "../cafe/pairs.js";
import { drawBoundaries } from "../cafe/ranker.js";
import { letter } from "../../figures/web/theme.js";

const [BUBBLE_TEA, COCOA] = [1, 2];

/** @type {(theme: Theme, rows: number[][], x: number[]) => Py.Readout} */
function readoutAt(theme, rows, x) {
  const sectors = sectorsOf(pairNormals(rows));
  const shares = rows.map(() => 0);
  for (const { middle, width } of sectors) shares[orderAt(rows, middle)[0]] += width / TURN;
  /** @type {Record<string, number>} */
  const numbers = { rankings: sectors.length, cocoa_first: shares[COCOA] };
  shares.forEach((share, label) => (numbers[`first_${letter(label).toLowerCase()}`] = share));
  const tiles = { rankings: [String(sectors.length)], cocoa_first: [percent(shares[COCOA])] };
  return { numbers, tiles, caption: `Everyone in the customer's sector ranks: ${listed(theme, orderAt(rows, x))}.` };
}

/**
 * One pair's line, which is at right angles to the step from one tip to the other.
 * @type {(plane: Plane, rows: number[][]) => void}
 */
function drawTie(plane, rows) {
  const [from, to] = [rows[BUBBLE_TEA], rows[COCOA]];
  plane.pen.line([plane.within(from), plane.within(to)], { colour: "ink", width: 1.5, dash: [2, 4] });
  plane.boundary(minus(from, to), { colour: "truth", width: 2.2 });
  const place = { angle: angleOf(minus(to, from)) + TURN / 4, share: 0.72, side: -1 };
  nameRay(plane, "B and C tie", place, { bold: true });
}

/** @type {Script<Py.DrinksPicture>} */
export default function drinks(board) {
  const [left, right] = columns(board);
  let { rows, x } = board.data;
  let moved = -1;

  board.panel({ parent: left }, (pen) => {
    const plane = tastePlane(pen);
    const sectors = sectorsOf(pairNormals(rows));
    const here = sectors.find(({ start, width }) => wrap(angleOf(x) - start) <= width) ?? sectors[0];
    const favourites = drawFavourites(plane, rows);
    drawBoundaries(plane, pairNormals(rows), { colour: "ink", alpha: 0.18 });
    plane.sector(here.start, here.width, { fill: orderAt(rows, x)[0], alpha: 0.6 });
    drawTie(plane, rows);
    const chips = drawDrinks(plane, rows, { bold: moved });
    drawCustomer(pen, plane.at(x), 0.85 * pen.em);
    if (moved < 0) dragHint(pen, chips[COCOA], "drag me", [-3.7, 0.2]);
    const changed = () => showReadout(board, readoutAt(pen.theme, rows, x));
    chips.forEach((chip, label) => {
      const move = (/** @type {number[]} */ pixel) => {
        const row = tipBefore(plane, pixel);
        // Equal arrows would tie for every customer.
        if (!rows.some((other) => String(other) === String(row))) rows = rows.with(label, row);
        moved = label;
        changed();
      };
      const release = () => board.set({ drinks: joinNumbers(rows) });
      pen.handle(`drink-${label}`, chip, { label: pen.theme.name(label), move, release, alone: true });
    });
    const move = (/** @type {number[]} */ pixel) => {
      x = pointAt(plane, pixel);
      changed();
    };
    const release = () => board.set({ x: joinNumbers(x) });
    pen.handle("customer", plane.at(x), { label: "The customer", move, release, alone: true });
    pen.describe(
      `The taste plane in ${sectors.length} sectors. Going round, the favourite is ${listed(pen.theme, favourites)}.`,
    );
  });

  board.panel({ parent: right, least: 21 }, (pen) => {
    const { em, width } = pen;
    const top = Math.max(0, (pen.height - 26 * em) / 2);
    const tight = pen.height < 24 * em;
    const below = top + (tight ? 6.6 : 8) * em;
    pen.title = "The matrix";
    pen.text("The ranking in the customer's sector", [0, top + 0.7 * em], { align: "left", bold: true });
    drawOrder(pen, orderAt(rows, x), { x: 0, y: top + 2.9 * em, width: Math.min(width, 19 * em) });
    pen.text("The six arrows, written as numbers", [0, below], { align: "left", bold: true });
    drawMatrix(pen, { x: 0, y: below + 0.8 * em, width, height: pen.height - below - em }, rows, moved);
  });

  return (data) => ({ rows, x } = data);
}
