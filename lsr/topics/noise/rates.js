// One pair's chance of a flip over the plane, the first rankings before and after noise, and flip rates.
import { angleOf, Plane } from "../../figures/web/plane.js";
import { short } from "../../figures/web/format.js";
import { pairsOf, runsOf } from "../cafe/pairs.js";
import { labelsOf } from "../../figures/web/theme.js";

const flips = (clean, noisy) =>
  pairsOf(clean.length).filter(([i, j]) => noisy.indexOf(clean[i]) > noisy.indexOf(clean[j])).length;

function drawRankings(pen, { clean, noisy }) {
  const { em } = pen;
  const k = clean[0].length;
  const box = pen.heading("Some of the rankings, best first", [
    { name: "moved by noise", mark: "ring", colour: "wrong" },
  ]);
  // Long rankings go one above the other, short ones side by side.
  const stacked = k > 8;
  const pitch = Math.min(2 * em, (box.width - (stacked ? 3.2 : 6) * em) / (stacked ? k : 2 * k));
  const noisyAt = stacked ? [0, pitch] : [k * pitch + 2.2 * em, 0];
  const rowHeight = noisyAt[1] + pitch + 1.1 * em;
  const countAt = noisyAt[0] + k * pitch + 1.7 * em;
  const head = (text, x, align = "left") =>
    pen.text(text, [x, box.y + 0.7 * em], { align, size: 0.93, colour: "muted" });
  head(stacked ? "clean above, noisy below" : "clean", 2);
  if (!stacked) head("noisy", noisyAt[0] + 2);
  pen.text("pairs", [countAt, box.y - 0.4 * em], { size: 0.93, colour: "muted" });
  head("flipped", countAt, "center");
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

function drawMap(pen, { pair, normal, sectors, chances, slice }) {
  const [first, second] = pair.map(pen.theme.name);
  const box = pen.heading(`The chance that ${first} and ${second} are flipped${slice}`, [
    { name: "stronger: more likely", mark: "area", colour: "wrong" },
    { name: "where they tie", colour: "truth", dash: [5, 4] },
  ]);
  const plane = new Plane(pen, box, { fixed: true });
  const arcs = sectors.start.map((start, at) => ({ start, width: sectors.width[at] }));
  const rings = chances.map((row) => runsOf(arcs, (_, at) => +row[at].toPrecision(9)));
  const spots = [];
  rings.forEach((runs, ring) => {
    for (const { start, width, value } of runs) {
      const [inner, outer] = [ring / rings.length, (ring + 1) / rings.length];
      plane.sector(start, width, { fill: "wrong", alpha: Math.min(0.9, 1.3 * value ** 0.7) }, inner, outer);
      const angle = start + width / 2;
      spots.push({ at: plane.polar(angle, inner + 0.66 * (outer - inner)), angle, width, value });
    }
  });
  plane.rim();
  plane.boundary(normal, { colour: "truth", width: 1.6, dash: [6, 5] });
  plane.nameAxes();
  const written = ({ value }) => short(+value.toPrecision(2), "%");
  const taken = pair.map((label, side) => {
    const [x, y] = plane.polar(angleOf(normal) + side * Math.PI, 0.34);
    pen.text(pen.theme.name(label), [x, y - 0.55 * pen.em], { bold: true, size: 0.93, halo: true });
    pen.text("truly ahead", [x, y + 0.55 * pen.em], { size: 0.87, halo: true });
    return [x, y];
  });
  const free = ([x, y]) => taken.every((at) => Math.abs(at[0] - x) > 3 * pen.em || Math.abs(at[1] - y) > 1.5 * pen.em);
  // Each chance is written once, in its widest sector, and further in if its neighbour is in the way.
  const widest = new Map(spots.toSorted((a, b) => a.width - b.width).map((spot) => [spot.value, spot]));
  for (const spot of rings.length === 1 ? widest.values() : []) {
    const roomy = [0.76, 0.62].filter((share) => share * spot.width * plane.radius > 1.3 * pen.em);
    const at = roomy.map((share) => plane.polar(spot.angle, share)).find(free);
    if (!at) continue;
    taken.push(at);
    pen.text(written(spot), at, { bold: true, size: 0.93, halo: true });
  }
  pen.spots(
    spots.map(({ at }) => at),
    (index) => [`η(x) = ${short(spots[index].value, "%")}`],
    0.3 * plane.radius,
  );
}

export default function noise(board) {
  board.panel({ basis: 330 }, (pen) => drawMap(pen, board.data));
  board.panel({ grow: 0.6, basis: 320 }, (pen) => drawRankings(pen, board.data));
  const charts = board.column({ grow: 1.6, basis: 340 });
  for (const index of [0, 1]) board.chart(index, { parent: charts, least: 13 });
}
