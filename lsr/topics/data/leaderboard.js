// With no features: one score for each label.
import { short } from "../../figures/web/format.js";
import { drawStandings } from "./standings.js";

/** @type {Script<Py.LeaderboardPicture>} */
export default function dataLeaderboard(board) {
  const panel = board.panel({}, (pen) => {
    const { standings } = board.data;
    const box = pen.heading("Leaderboard: Bradley-Terry scores, with 95% intervals");
    const rows = { ...box, height: box.height - 2 * pen.em };
    drawStandings(pen, rows, standings, { from: [0], pitch: 3 }).mark(0, "average");
    const end = (/** @type {number | null} */ value) => (value === null ? "no limit" : short(value));
    const told = standings.map(({ name, text, low, high }) => `${name} ${text} (${end(low)} to ${end(high)})`);
    pen.describe(`${pen.title}. ${told.join("; ")}.`);
  });
  return ({ standings: { length } }) => {
    panel.node.style.minHeight = `${5 + length * (length > 10 ? 1.6 : 3)}em`;
  };
}
