// Two ways to guess a stranger's ranking, as bars with their intervals, and one person's guess.
import { labelsOf } from "../../figures/web/theme.js";
import { classHeading } from "./marks.js";

/** @type {Script<Py.ClassGuess>} */
export default function guess(board) {
  board.panel({}, (pen) => {
    const [{ simulated, example }, { numbers, tiles }, { em }] = [board.data, board, pen];
    const box = classHeading(pen, simulated, "Pairs of drinks guessed in the right order");
    pen.describe([pen.title, ...tiles.map(({ label, text, note }) => `${label}: ${text} (${note})`)].join(". "));
    if (!example) return;
    const row = box.height / 11;
    const across = (/** @type {number} */ share) => 1 + share * (box.width - 2);
    tiles.forEach(({ name, label, text }, at) => {
      const [y, fill] = [box.y + (1.2 + 2.8 * at) * row, at ? "muted" : "proper"];
      const [low, high] = [numbers[`${name}_low`], numbers[`${name}_high`]].map(across);
      pen.text(`${label}: ${text}`, [0, y - 0.45 * row], { align: "left", size: Math.min(1.4, box.width / 21 / em) });
      pen.box({ x: 1, y, width: across(1) - 1, height: 1.3 * row }, { colour: "faint" });
      pen.box({ x: 1, y, width: across(numbers[name]) - 1, height: 1.3 * row }, { fill, alpha: 0.6 });
      pen.box({ x: low, y: y + 0.65 * row - 1, width: high - low, height: 2 }, { fill: "ink" });
      for (const x of [low, high]) pen.box({ x: x - 1, y: y + 0.4 * row, width: 2, height: row / 2 }, { fill: "ink" });
      pen.box({ x: across(0.5), y, width: 0, height: 1.3 * row }, { colour: "ink", dash: [4, 4] });
    });
    const small = { colour: "muted" };
    pen.text("a coin gets 50%", [across(0.5), box.y + 5.3 * row + 0.8 * em], small);
    pen.text("⊢⊣ 95% interval", [box.width, box.y + 5.3 * row + 0.8 * em], { ...small, align: "right", size: 0.85 });
    pen.text("A typical person, favourite first", [0, box.y + 7.5 * row], { align: "left", bold: true });
    const pitch = Math.min(8 * em, (box.width - 4 * em) / 6);
    example.forEach((order, at) => {
      const y = box.y + (8.5 + 1.5 * at) * row;
      pen.text(at ? "guess" : "said", [0, y], { ...small, align: "left" });
      labelsOf(order).forEach((label, place) => {
        const x = 4 * em + (place + 0.5) * pitch;
        pen.chip(label, [x, y], 0.85 * em);
        if (pitch > 6 * em) pen.text(pen.theme.name(label), [x, y + 1.5 * em], { size: 0.9 });
      });
    });
  });
}
