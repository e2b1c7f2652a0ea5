// One pair's chance of a flip over the plane, the first reports, and flip rates.
/** @import { Pen } from "../../figures/web/pen.js" */
import { short } from "../../figures/web/format.js";
import { angleOf, Plane } from "../../figures/web/plane.js";
import { rimMargin } from "../cafe/labels.js";
import { runsOf } from "../cafe/pairs.js";
import { drawNamedLines } from "../cafe/verdicts.js";
import { drawReportStrands } from "./reports.js";

/** @type {(pen: Pen, data: Py.RatesPicture) => void} */
function drawMap(pen, { labels, normal, starts, widths, chances, flat }) {
  const title = `The chance that ${labels.map(pen.theme.name).join(" and ")} are flipped`;
  const box = pen.heading(flat ? title : `${title}, in a slice through all tastes`);
  const plane = new Plane(pen, box, { fixed: true, margin: rimMargin(pen) });
  const arcs = starts.map((start, at) => ({ start, width: widths[at] }));
  const spots = chances.flatMap((row, ring) =>
    runsOf(arcs, (_, at) => +row[at].toPrecision(9)).map(({ start, width, value }) => {
      const [inner, outer, angle] = [ring / chances.length, (ring + 1) / chances.length, start + width / 2];
      plane.sector(start, width, { fill: "noise", alpha: Math.min(0.8, 1.3 * value ** 0.7) }, inner, outer);
      return { at: plane.polar(angle, inner + 0.66 * (outer - inner)), angle, width, value };
    }),
  );
  plane.rim();
  drawNamedLines(plane, normal, []);
  plane.nameAxes();
  const taken = labels.map((label, side) => {
    const [x, y] = plane.polar(angleOf(normal) + side * Math.PI, 0.36);
    pen.text("truly prefer", [x, y - 0.55 * pen.em], { size: 0.9, halo: true });
    pen.text(pen.theme.name(label), [x, y + 0.55 * pen.em], { bold: true, halo: true });
    return [x, y];
  });
  /** @param {number[]} pixel */
  const free = ([x, y]) => taken.every((at) => Math.abs(at[0] - x) > 3 * pen.em || Math.abs(at[1] - y) > 1.5 * pen.em);
  // The widest sectors have their chances written first, and further in if a neighbour is in the way.
  for (const spot of chances.length === 1 ? spots.toSorted((a, b) => b.width - a.width) : []) {
    const roomy = [0.76, 0.62].filter((share) => share * spot.width * plane.radius > 1.6 * pen.em);
    const at = roomy.map((share) => plane.polar(spot.angle, share)).find(free);
    if (!at) continue;
    taken.push(at);
    pen.text(short(+spot.value.toPrecision(2), "%"), at, { bold: true, size: 0.93, halo: true });
  }
  const explain = (/** @type {number} */ index) => [`Chance of a flip: ${short(spots[index].value, "%")}`];
  const pixels = spots.map(({ at }) => at);
  pen.spots(pixels, explain, 0.3 * plane.radius);
  const [least, most] = [Math.min, Math.max].map((end) => short(end(...chances.flat()), "%"));
  pen.describe(`${title}, for every taste: from ${least} to ${most}.`);
}

/** @type {Script<Py.RatesPicture>} */
export default function rates(board) {
  let customer = 0;
  /** @param {number} chosen */
  function choose(chosen) {
    customer = chosen;
    board.set({ report: chosen + 1 });
    board.redraw();
  }
  board.panel({ basis: 330 }, (pen) => drawMap(pen, board.data));
  board.panel({ basis: 330 }, (pen) => drawReportStrands(pen, board.data, customer, choose));
  const charts = board.column({ basis: 340 });
  for (const index of [0, 1]) board.chart(index, { parent: charts, least: 13 });
  if (![0, 2, 3].some((panel) => board.shows(panel)))
    board.buttons({ "Next customer": () => choose((customer + 1) % board.data.clean.length) });
  return (data) => (customer = data.customer);
}
