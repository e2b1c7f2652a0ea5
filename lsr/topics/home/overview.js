// The pipeline: the truth and its sample, the learned halfspaces, and the rankers as rings.
import { direction, Plane } from "../../figures/web/plane.js";
import { drawAgainstTruth, drawCycles, drawRanker, drawRows } from "../cafe/ranker.js";
import { plural } from "../../figures/web/format.js";
import { joinRows } from "../../figures/web/link.js";
import { cyclicRuns, pairNormals, range, runsOf } from "../cafe/pairs.js";
import { labelsOf, letter } from "../../figures/web/theme.js";

const REACH = 3.1;
const RINGS = [
  { name: "Truth", colour: "truth" },
  { name: "Repaired", colour: "improper" },
  { name: "Proper", colour: "proper" },
];
const HOLE = 0.3;

export default function overview(board) {
  let rows;
  const dragged = () => rows !== board.data.rows;

  function drawSample(plane) {
    const { points, noisy, clean } = board.data;
    const radius = points.length > 400 ? 1.8 : points.length > 100 ? 3 : 4.2;
    const pixels = points.map((point) => plane.within(point));
    for (const label of range(rows.length)) {
      const chosen = (changed) =>
        pixels.filter((_, at) => noisy[at][0] === letter(label) && (noisy[at] !== clean[at]) === changed);
      const style = points.length > 400 ? { fill: label } : { fill: label, colour: "muted", width: 0.8 };
      plane.pen.dots(chosen(false), radius, style);
      plane.pen.dots(chosen(true), radius, style, "triangle");
    }
  }

  board.panel({}, (pen) => {
    const { points, noisy, clean, preset, slice, n } = board.data;
    const shown =
      n > points.length ? `the first ${points.length.toLocaleString("en-US")} samples` : plural(n, "sample");
    const legend = [
      { name: "clean", mark: "dots", colour: "muted" },
      { name: "changed by noise", mark: "dots", symbol: "triangle", colour: "muted" },
      { name: "colour: first label", mark: "area", colour: 0 },
    ];
    const box = pen.heading(`1. The rows of W*${slice || ` and ${shown}`}`, legend.slice(slice ? 2 : 0));
    const plane = new Plane(pen, box, { reach: REACH, margin: 11 });
    const tops = drawRanker(plane, rows).map(({ value }) => letter(value));
    pen.layer("sample", [board.data], (inner) => drawSample(new Plane(inner, box, { reach: REACH, margin: 11 })));
    const moved = (label, point) => (rows = rows.with(label, point));
    const released = () => board.set({ w: (preset === "random" ? "" : `${preset}_`) + joinRows(rows) });
    plane.nameAxes();
    drawRows(plane, rows, { moved, released });
    const explain = (at) => [
      { text: "True", order: labelsOf(clean[at]) },
      { text: "Noisy", order: labelsOf(noisy[at]) },
    ];
    if (points.length && !dragged())
      pen.spots(
        points.map((point) => plane.within(point)),
        explain,
      );
    pen.describe(`The plane, cut into sectors by the rows of W*. Going round, the first label is ${tops.join(", ")}.`);
  });

  let cycles;
  board.panel({}, (pen) => {
    const { normals, slice } = board.data;
    const legend = [
      { name: "learned", colour: "improper" },
      { name: "true", colour: "muted", dash: [3, 3] },
      { name: "pairs form a cycle", mark: "area", colour: "cycle" },
    ];
    const box = pen.heading(`2. A halfspace for each pair${slice && " (same slice)"}`, legend);
    pen.layer("halfspaces", [board.data], (inner) => {
      const plane = new Plane(inner, box, { margin: 11 });
      drawAgainstTruth(plane, normals, pairNormals(board.data.rows), "improper");
      drawCycles(plane, cycles);
    });
    pen.describe(
      `${plural(normals.length, "learned boundary line")} against the true ones, with ${plural(cycles.length, "cyclic sector")}.`,
    );
  });

  let arcs;
  function drawRings(plane) {
    const { pen } = plane;
    const { rings } = board.data;
    const depth = (1 - HOLE) / RINGS.length;
    const places = rows.length > 8 ? 3 : rows.length;
    rings.forEach(({ orders, error }, ring) => {
      const outer = HOLE + (ring + 0.7) * depth;
      // The first place gets half of the ring, the others share the rest.
      const edge = (place) => outer - 0.7 * depth * (place && 0.5 + (0.5 * (place - 1)) / (places - 1));
      for (const place of range(places)) {
        for (const { start, width, value } of runsOf(arcs, (_, at) => orders[at][place])) {
          plane.sector(
            start,
            width,
            { fill: labelsOf(value)[0], alpha: place ? 0.75 : 1 },
            edge(place + 1),
            edge(place),
          );
          const middle = (edge(0) + edge(1)) / 2;
          if (place || width * middle * plane.radius < pen.em) continue;
          pen.text(value, plane.polar(start + width / 2, middle), { colour: "#10141a", bold: true, size: 0.85 });
        }
      }
      const worst = Math.max(...rings.flatMap((other) => other.error));
      for (const { start, width, value } of runsOf(arcs, (_, at) => error[at]).filter((run) => run.value)) {
        plane.sector(
          start,
          width,
          { fill: "wrong", colour: "wrong", width: 0.5 },
          outer + 0.008,
          outer + depth * (0.08 + (0.19 * value) / worst),
        );
      }
      const [x, y] = plane.centre;
      const name = [x, y + (1 - ring) * 1.25 * pen.em];
      pen.text(RINGS[ring].name, name, { colour: RINGS[ring].colour, bold: true, size: 0.88 });
      pen.circle(plane.centre, (outer - 0.7 * depth) * plane.radius - 1, { colour: RINGS[ring].colour, width: 2 });
    });
  }

  board.panel({}, (pen) => {
    const { rings, slice } = board.data;
    const stripes = rows.length > 8 ? "top three places, first outermost" : "stripes: the places, first outermost";
    const legend = [
      { name: "pairs wrong", mark: "area", colour: "wrong" },
      { name: stripes, mark: "area", colour: 0 },
    ];
    const box = pen.heading(`3. The ranking in each direction${slice && " (same slice)"}`, legend);
    pen.layer("rings", [board.data], (inner) => drawRings(new Plane(inner, box, { margin: 2 })));
    const plane = new Plane(pen, box, { margin: 2 });
    const explain = (at) => rings.map(({ orders }, ring) => ({ text: RINGS[ring].name, order: labelsOf(orders[at]) }));
    pen.spots(
      arcs.map(({ start, width }) => plane.at(direction(start + width / 2, 0.7))),
      explain,
      0.45 * plane.radius,
    );
    pen.describe(
      "Rings, from the inside out: the true, the repaired and the proper ranking. Red marks show where they differ.",
    );
  });

  return ({ sectors, normals, ...data }) => {
    rows = data.rows;
    arcs = sectors.start.map((start, at) => ({ start, width: sectors.width[at] }));
    cycles = cyclicRuns(rows.length, normals);
  };
}
