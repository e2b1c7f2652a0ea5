// Values in order, best first, each with its interval.
/** @import { Pen } from "../../figures/web/pen.js" */
import { short } from "../../figures/web/format.js";

/**
 * Those that are level with the best are filled in.
 * Returns a way to mark a value, and the y under it all.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Py.Standing[]} standings
 * @param {{ from?: number[], pitch?: number }} [options] The axis also holds the values in `from`.
 */
export function drawStandings(pen, box, standings, { from = [], pitch: most = 2.6 } = {}) {
  const { em } = pen;
  const known = standings.flatMap(({ value, low, high, text }) => [text === "?" ? null : value, low, high]);
  const ends = [...from, ...known.filter((each) => each !== null)];
  const [least, span] = [Math.min(...ends), Math.max(...ends) - Math.min(...ends) || 1];
  const names = Math.min(0.45 * box.width, Math.max(...standings.map(({ name }) => pen.measure(name, 1, true))));
  const [left, right] = [box.x + names + 1.2 * em, box.x + box.width - 3.8 * em];
  const pitch = Math.min(most * em, box.height / standings.length);
  const across = (/** @type {number} */ value) => left + ((value - least) / span) * (right - left);
  const bottom = box.y + pitch * standings.length;
  standings.forEach(({ name, value, low, high, text, level }, row) => {
    const [y, colour] = [box.y + (row + 0.5) * pitch, level ? "ink" : "muted"];
    const bar = [low === null ? left : across(low), high === null ? right : across(high)].map((x) => [x, y]);
    pen.line([[left, y], [right, y]], { colour: "faint" }); // prettier-ignore
    pen.line(bar, { colour, width: 2.2, dash: text === "?" ? [3, 4] : [] });
    if (text !== "?") pen.circle([across(value), y], 0.32 * em, { colour, width: 1.6, fill: level ? "ink" : "paper" });
    pen.text(name, [box.x, y], { align: "left", colour, bold: level, most: names + 1 });
    pen.text(text, [box.x + box.width - 2, y], { align: "right", colour, bold: level });
  });
  /** A dashed line at a value, named underneath. @type {(value: number, name: string, align?: string) => void} */
  const mark = (value, name, align) => {
    pen.line([[across(value), box.y], [across(value), bottom]], { colour: "muted", dash: [3, 3] }); // prettier-ignore
    pen.text(name, [across(value), bottom + 0.8 * em], { colour: "muted", size: 0.9, align });
  };
  return { mark, bottom: bottom + 2 * em };
}

/** @type {(pen: Pen, standings: Py.Standing[], from?: number[]) => void} */
export function drawLeaderboard(pen, standings, from = [0]) {
  const box = pen.heading("Leaderboard: Bradley-Terry scores, with 95% intervals");
  const rows = { ...box, height: box.height - 2 * pen.em };
  drawStandings(pen, rows, standings, { from, pitch: 3 }).mark(0, "average");
  const end = (/** @type {number | null} */ value) => (value === null ? "no limit" : short(value));
  const told = standings.map(({ name, text, low, high }) => `${name} ${text} (${end(low)} to ${end(high)})`);
  pen.describe(`${pen.title}. ${told.join("; ")}.`);
}
