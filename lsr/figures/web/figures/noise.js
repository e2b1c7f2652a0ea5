// The first few rankings before and after noise, beside two charts of flip rates.
import { pairsOf } from "../pairs.js";
import { labelsOf } from "../theme.js";

const flips = (clean, noisy) =>
  pairsOf(clean.length).filter(([i, j]) => noisy.indexOf(clean[i]) > noisy.indexOf(clean[j])).length;

function drawRankings(pen, { clean, noisy }) {
  const { em } = pen;
  const k = clean[0].length;
  const box = pen.heading("The first rankings, best label first", [
    { name: "moved by noise", mark: "ring", colour: "wrong" },
  ]);
  // Long rankings go one above the other, short ones side by side.
  const stacked = k > 8;
  const pitch = Math.min(2 * em, (box.width - (stacked ? 3.2 : 6) * em) / (stacked ? k : 2 * k));
  const noisyAt = stacked ? [0, pitch] : [k * pitch + 2.2 * em, 0];
  const rowHeight = noisyAt[1] + pitch + 0.45 * em * (stacked ? 2 : 1);
  const countAt = noisyAt[0] + k * pitch + 1.8 * em;
  const head = (text, x, align = "left") =>
    pen.text(text, [x, box.y + 0.7 * em], { align, size: 0.93, colour: "muted" });
  head(stacked ? "clean above, noisy below" : "clean", 2);
  if (!stacked) head("noisy", noisyAt[0] + 2);
  head("flips", countAt, "center");
  const shown = clean.slice(0, Math.floor((box.height - 1.5 * em) / rowHeight));
  shown.forEach((truth, row) => {
    const y = box.y + 1.6 * em + row * rowHeight + pitch / 2;
    labelsOf(truth).forEach((label, place) => pen.chip(label, [(place + 0.5) * pitch, y], 0.42 * pitch));
    labelsOf(noisy[row]).forEach((label, place) => {
      const at = [noisyAt[0] + (place + 0.5) * pitch, y + noisyAt[1]];
      pen.chip(label, at, 0.42 * pitch);
      if (truth[place] !== noisy[row][place]) pen.circle(at, 0.46 * pitch, { colour: "wrong", width: 2 });
    });
    if (!stacked) pen.arrow([k * pitch + 0.4 * em, y], [noisyAt[0] - 0.4 * em, y], { colour: "muted", head: 6 });
    const count = flips(truth, noisy[row]);
    pen.text(String(count), [countAt, y + noisyAt[1] / 2], { bold: count > 0, colour: count ? "wrong" : "muted" });
  });
  pen.describe(`Clean and noisy rankings: ${shown.map((truth, row) => `${truth} became ${noisy[row]}`).join("; ")}.`);
}

export default function noise(figure) {
  figure.panel({ grow: 1.2, basis: 340 }, (pen) => drawRankings(pen, figure.data));
  figure.chart(0, { grow: 2, basis: 340 });
  figure.chart(1, { grow: 0.6, basis: 260 });
}
