// The data of a broken assumption, beside its error curves: points in the plane, or partial rankings.
import { Plane } from "../../figures/web/plane.js";
import { drawRanker } from "../cafe/ranker.js";
import { joinNumbers } from "../../figures/web/link.js";
import { range } from "../cafe/pairs.js";
import { labelsOf, letter } from "../../figures/web/theme.js";

const DAB_GAP = 0.2;

/** The favourite label of each cell, from rows of [label, length] runs. */
const cellsOf = (stripes) => stripes.map((row) => row.flatMap(([label, length]) => Array(length).fill(label)));

/** The pixel of the corner that is `across` and `down` cells from the top left of the disc's square. */
const corner = ({ centre, radius }, count, across, down) =>
  [across, down].map((cells, axis) => centre[axis] + radius * ((2 * cells) / count - 1));

function drawRegions(plane, stripes) {
  for (const label of new Set(stripes.flat().map(([each]) => each))) {
    const trace = (context) =>
      stripes.forEach((row, down) => {
        let across = 0;
        for (const [each, length] of row) {
          const side = (2 * plane.radius) / stripes.length;
          if (each === label) context.rect(...corner(plane, stripes.length, across, down), length * side, side);
          across += length;
        }
      });
    plane.pen.path(trace, { fill: label, alpha: 0.24 });
  }
}

function drawBorders(plane, { stripes, colour }) {
  const cells = cellsOf(stripes);
  const differs = (label, other) => other !== undefined && other !== label;
  const edges = cells.flatMap((row, down) =>
    row.flatMap((label, across) =>
      differs(label, row[across + 1]) || differs(label, cells[down + 1]?.[across])
        ? [corner(plane, cells.length, across + 1, down + 1)]
        : [],
    ),
  );
  plane.pen.dots(edges, 1.7, { fill: colour });
}

function drawData(plane, { rows, regions, region, learned, points, clean, noisy }) {
  const { pen } = plane;
  if (regions) plane.clip(() => drawRegions(plane, regions));
  else drawRanker(plane, rows);
  if (region)
    for (const side of [0, Math.PI])
      plane.sector(region[0] + side, region[1] - region[0], { colour: "wrong", width: 2.5, dash: [7, 3] });
  for (const label of range(rows.length)) {
    const chosen = (changed) =>
      points
        .filter((_, at) => noisy[at][0] === letter(label) && (noisy[at][0] !== clean[at][0]) === changed)
        .map((point) => plane.within(point));
    pen.dots(chosen(false), 2.5, { fill: label, colour: "muted", width: 0.4 });
    pen.dots(chosen(true), 3, { fill: label, colour: "ink", width: 0.7 }, "triangle");
  }
  if (learned) plane.clip(() => drawBorders(plane, learned));
  plane.rim();
  plane.nameAxes();
}

function drawRankings(pen, { clean, noisy, revealed, listed }) {
  const { em } = pen;
  const k = clean[0].length;
  const box = pen.heading("The first rankings, best label first");
  const pitch = Math.min(2 * em, (box.width - 2.4 * em) / (2 * k));
  const seenAt = k * pitch + 2.2 * em;
  const head = { align: "left", size: 0.93, colour: "muted" };
  pen.text("true", [2, box.y + 0.7 * em], head);
  pen.text("reported, with noise", [seenAt + 2, box.y + 0.7 * em], head);
  const rowHeight = pitch + 0.45 * em;
  const shown = clean.slice(0, Math.floor((box.height - 1.5 * em) / rowHeight));
  shown.forEach((truth, row) => {
    const y = box.y + 1.6 * em + row * rowHeight + pitch / 2;
    labelsOf(truth).forEach((label, place) => pen.chip(label, [(place + 0.5) * pitch, y], 0.42 * pitch));
    pen.arrow([k * pitch + 0.4 * em, y], [seenAt - 0.4 * em, y], { colour: "muted", head: 6 });
    labelsOf(noisy[row]).forEach((label, place) => {
      const at = [seenAt + (place + 0.5) * pitch, y];
      if (place < revealed) pen.chip(label, at, 0.42 * pitch);
      else if (listed === "top") pen.circle(at, 0.38 * pitch, { colour: "muted", dash: [2, 3] });
    });
  });
  const told = shown.map((truth, row) => `${truth} became ${noisy[row].slice(0, revealed)}`);
  pen.describe(`True and reported rankings: ${told.join("; ")}.`);
}

export default function lab(board) {
  let stroke = [];

  function offerBrush(plane, { dabs, most, reach }) {
    const move = (at) => {
      const point = plane.from(at);
      const near = ([x, y]) => Math.hypot(x - point[0], y - point[1]) < DAB_GAP;
      if (Math.hypot(...point) < reach && !stroke.some(near)) stroke.push(point);
    };
    // Past the limit the oldest dabs go, so that the brush never seems broken.
    const release = () =>
      stroke.length && board.set({ dabs: joinNumbers([...dabs, ...stroke.flat()].slice(-2 * most), 2) });
    plane.pen.onDrag({ move, release });
    plane.pen.onClick((at) => {
      move(at);
      release();
    });
    const pixels = stroke.map((point) => plane.at(point));
    plane.pen.dots(pixels, DAB_GAP * plane.unit, { fill: "ink", alpha: 0.25 });
  }

  board.panel({ grow: 1, basis: 340 }, (pen) => {
    const { data } = board;
    if (data.listed) return drawRankings(pen, data);
    const legend = [
      { name: "true favourite", mark: "area", colour: 0 },
      { name: "reported favourite", mark: "dots", colour: 0 },
      { name: "misreported", mark: "dots", symbol: "triangle", colour: "muted" },
    ];
    if (data.region) legend.push({ name: "the region", colour: "wrong", dash: [7, 3] });
    if (data.learned) legend.push({ name: `borders learned by ${data.learned.title}`, colour: data.learned.colour });
    const box = pen.heading(`The data of the first seed${data.dabs ? pen.hint(" (drag to paint)") : ""}`, legend);
    const place = { reach: data.reach, margin: 6 };
    pen.layer("data", [data], (inner) => drawData(new Plane(inner, box, place), data));
    const plane = new Plane(pen, box, place);
    pen.describe(`${data.points.length} points in the plane, over the regions of each true favourite.`);
    if (data.dabs && board.live) return offerBrush(plane, data);
    const explain = (at) => [
      { text: "True", order: labelsOf(data.clean[at]) },
      { text: "Reported", order: labelsOf(data.noisy[at]) },
    ];
    return pen.spots(
      data.points.map((point) => plane.within(point)),
      explain,
      8,
    );
  });
  board.chart(0, { grow: 2, basis: 380 });

  let painted;
  return ({ dabs }) => {
    if (String(dabs) !== painted) stroke = [];
    painted = String(dabs);
  };
}
