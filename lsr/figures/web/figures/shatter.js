// Theorem 9: choose a subset of the points, and see the matrix that swaps the top two on exactly those.
import { angleOf, direction, dot, minus, Plane } from "../draw/plane.js";
import { short } from "../format.js";
import { range } from "../pairs.js";
import { labelsOf, letter } from "../theme.js";

const LEGEND = [
  { name: "point, kept", mark: "ring", colour: "ink" },
  { name: "swapped", mark: "dots", colour: "improper" },
  { name: "direction of its two rows", colour: "muted" },
];

export default function shatter(figure) {
  let bits;
  const pairCount = () => figure.data.plane.length;
  const inBlock = (pair) => Math.floor(figure.data.focus / pairCount()) * pairCount() + pair;

  function pointButton(pen, id, point, at, radius) {
    const chosen = bits[point];
    if (point === figure.data.focus) pen.circle(at, radius + 3.5, { colour: "improper", width: 1.5, dash: [3, 2] });
    pen.circle(at, radius, { fill: chosen ? "improper" : "paper", colour: "ink", width: 1.4 });
    pen.text(String(point + 1), at, { colour: chosen ? "paper" : "ink", bold: true, size: radius / pen.em });
    const click = () => {
      bits[point] = 1 - bits[point];
      figure.set({ swapped: bits.join(""), point: point + 1 });
      figure.redraw();
    };
    pen.handle(`${id}-${point + 1}`, at, {
      label: `Point ${point + 1}, ${chosen ? "swapped" : "kept"}: press to change`,
      click,
    });
  }

  const column = figure.column({ grow: 1.1 });
  figure.panel({ parent: column, height: 0 }, (pen) => {
    const { plane: points, rows, focus, blocks, placement } = figure.data;
    const first = 2 * Math.floor(focus / pairCount()) + 1;
    const box = pen.heading(`Click the points${blocks > 1 ? ` (coordinates ${first} and ${first + 1})` : ""}`, LEGEND);
    // The staggered points need only the upper half of the circle.
    const half = Math.min(box.height - 40, box.width / 2 - 16);
    const upper = { x: box.x, y: box.y + (box.height - half) / 2 - 16, width: box.width, height: 2 * half + 32 };
    const plane = new Plane(pen, placement === "even" ? box : upper, { margin: 16 });
    plane.sector(0, (placement === "even" ? 2 : 1) * Math.PI, { colour: "faint" }, 1, 1);
    const radius = Math.min(0.95 * pen.em, (0.65 * plane.radius) / points.length);
    points.forEach((point, pair) => {
      const bearing = angleOf(rows[2 * pair]);
      pen.line([plane.centre, plane.at(point)], { colour: "muted", dash: [2, 3] });
      pen.line([plane.centre, plane.polar(bearing, 0.8)], { colour: "muted" });
      for (const side of [0, 1])
        pen.chip(2 * pair + side, plane.polar(bearing, 0.8 - (2 * side * radius) / plane.radius), radius);
      pointButton(pen, "point", inBlock(pair), plane.at(point), 0.9 * pen.em);
    });
    if (rows.length % 2) pen.chip(rows.length - 1, plane.centre, radius);
    const chosen = range(bits.length)
      .filter((point) => bits[point])
      .map((point) => point + 1);
    pen.describe(`${bits.length} points, each with two rows beside it. Swapped: ${chosen.join(", ") || "none"}.`);
  }).node.style.minHeight = "17em";

  const grid = figure.panel({ parent: column, height: 0 }, (pen) => {
    const { blocks } = figure.data;
    const box = pen.heading(`All ${bits.length} points: a row for each two coordinates`);
    const pitch = Math.min(36, (box.width - 4 * pen.em) / pairCount());
    for (const block of range(blocks)) {
      const y = box.y + 32 * block + 16;
      pen.text(`${2 * block + 1}, ${2 * block + 2}`, [0, y], { align: "left", colour: "muted" });
      for (const pair of range(pairCount())) {
        pointButton(pen, "cell", block * pairCount() + pair, [4 * pen.em + (pair + 0.5) * pitch, y], 0.8 * pen.em);
      }
    }
  });

  figure.panel({ grow: 0.7, basis: 260 }, (pen) => {
    const { plane: points, rows, otherRows, focus } = figure.data;
    const pair = focus % pairCount();
    const legend = [
      { name: "now", colour: "ink" },
      { name: "if you click it", colour: "muted", dash: [3, 3] },
    ];
    const box = pen.heading(`Magnified: the two rows at point ${focus + 1}`, legend);
    const [up, across] = [points[pair], direction(angleOf(points[pair]) - Math.PI / 2)];
    const reach = (two) => [across, up].map((axis) => dot(minus(two[2 * pair], two[2 * pair + 1]), axis) / 2);
    const [now, other] = [reach(rows), reach(otherRows)];
    const centre = [box.x + box.width / 2, box.y + 0.5 * box.height];
    const wide = (0.36 * box.width) / Math.abs(now[0]);
    // True to scale where the tilt can be seen, and stretched upward where it cannot.
    const tall = Math.max(wide, 24 / Math.min(Math.abs(now[1]), Math.abs(other[1])));
    const ends = ([x, y]) => [1, -1].map((side) => [centre[0] + side * x * wide, centre[1] - side * y * tall]);
    pen.arrow(centre, [centre[0], box.y + 1.8 * pen.em], { colour: "improper", width: 2 });
    pen.text(`toward point ${focus + 1}: higher score`, [centre[0], box.y + pen.em], {
      colour: "improper",
      size: 0.93,
    });
    pen.line(
      [
        [box.x, centre[1]],
        [box.x + box.width, centre[1]],
      ],
      { colour: "faint" },
    );
    pen.line(ends(other), { colour: "muted", dash: [3, 3] });
    pen.dots(ends(other), 5, { fill: "paper", colour: "muted" });
    pen.line(ends(now), { colour: "ink", width: 2 });
    ends(now).forEach((at, side) => pen.chip(2 * pair + side, at, 1.05 * pen.em, "ink"));
    const [ahead, behind] = [2 * pair + Number(now[1] < 0), 2 * pair + Number(now[1] > 0)].map(letter);
    const stretch = tall > 1.05 * wide ? ` Heights are stretched ${short(+(tall / wide).toPrecision(2))} times.` : "";
    const [lead, gap] = [Math.abs(now[1]), Math.hypot(...now)].map((half) => short(2 * half));
    const text = `${ahead} beats ${behind} by ${lead}. The rows are ${gap} apart.${stretch}`;
    pen.paragraph(text, [box.x, box.y + box.height - 4 * pen.em], box.width, { size: 0.93 });
    pen.describe(`At point ${focus + 1}, ${text}`);
  });

  figure.panel({ grow: 1.1 }, (pen) => {
    const { orders, strays, swapped } = figure.data;
    const legend = [
      { name: "swapped, as asked", mark: "area", colour: "improper" },
      { name: "moved, but must not", mark: "ring", colour: "wrong" },
    ];
    const box = pen.heading("How this one matrix ranks each point, best first", legend);
    const pitch = Math.min(3.2 * pen.em, (box.width - 2.6 * pen.em) / orders[0].length, box.height / pairCount());
    const step = Math.min(1.6 * pitch, box.height / pairCount());
    const shown = range(pairCount()).map(inBlock);
    shown.forEach((point, row) => {
      const [left, y] = [2.4 * pen.em, box.y + (row + 0.5) * step];
      pen.text(String(point + 1), [1.7 * pen.em, y], { align: "right", bold: true, colour: "muted" });
      const topTwo = { x: left - 2, y: y - pitch / 2 - 1, width: 2 * pitch + 3, height: pitch + 2 };
      if (swapped[point]) pen.box(topTwo, { fill: "improper", alpha: 0.55 });
      labelsOf(orders[point]).forEach((label, place) => {
        const at = [left + (place + 0.5) * pitch, y];
        pen.chip(label, at, 0.42 * pitch);
        if (strays[point][place]) pen.circle(at, 0.46 * pitch, { colour: "wrong", width: 2.4 });
      });
    });
    const tell = (point) =>
      `point ${point + 1}: ${orders[point]}${strays[point].some(Boolean) ? " (lower places moved)" : ""}`;
    pen.describe(`Rankings, best first. ${shown.map(tell).join("; ")}.`);
  });

  return ({ swapped, blocks }) => {
    bits = [...swapped];
    grid.node.hidden = blocks < 2;
    Object.assign(grid.node.style, { flex: "none", minHeight: `calc(${32 * blocks}px + 2em)` });
  };
}
