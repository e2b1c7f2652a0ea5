// Who was asked, and the leaderboard that their comparisons give.
import { drawDrinks, drawFavourites, REACH, tastePlane } from "../cafe/cafe.js";
import { drawLeaderboard } from "../cafe/standings.js";

// The axis stays still while the crowd moves.
const SCORES = [-1.6, 1.6];

/** @type {Script<Py.CrowdBoardPicture>} */
export default function leaderboard(board) {
  board.panel({}, (pen) => {
    const { rows, points } = board.data;
    const plane = tastePlane(pen, { below: pen.heading("Some of the customers who were asked").y });
    const pixels = points.filter((point) => Math.hypot(...point) < REACH).map((point) => plane.at(point));
    drawFavourites(plane, rows);
    pen.dots(pixels, 0.16 * pen.em, { fill: "ink", alpha: 0.55 });
    drawDrinks(plane, rows);
    pen.describe("The taste plane, with the six drinks' arrows and a cloud of customers.");
  });
  board.panel({}, (pen) => drawLeaderboard(pen, board.data.standings, SCORES));
}
