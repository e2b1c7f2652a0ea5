// With no features: one score for each label.
import { drawLeaderboard } from "../cafe/standings.js";

/** @type {Script<Py.LeaderboardPicture>} */
export default function dataLeaderboard(board) {
  const panel = board.panel({}, (pen) => drawLeaderboard(pen, board.data.standings));
  return ({ standings: { length } }) => {
    panel.node.style.minHeight = `${5 + length * (length > 10 ? 1.6 : 3)}em`;
  };
}
