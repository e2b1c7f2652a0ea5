// The café picture for real people: a dot for each place in the plane, the learned arrows, and the favourites' regions.
/** @import { Pen, Style } from "../../figures/web/pen.js" */
import { percent, short } from "../../figures/web/format.js";
import { dot, minus, TURN } from "../../figures/web/plane.js";
import { letter } from "../../figures/web/theme.js";
import { apart } from "./ranker.js";

// With more labels than this, only those that have a region get an arrow.
const MOST_ARROWS = 8;

/** The labels at a point, best first, as the fit ranks them. @type {(crowd: Py.Crowd, point: number[]) => number[]} */
export function fittedOrder({ arrows, offsets }, point) {
  const scores = arrows.map((arrow, label) => dot(arrow, point) + offsets[label]);
  return [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
}

/** The rectangle of the plane, with its axes drawn. */
export class CrowdPlane {
  /**
   * @param {Pen} pen
   * @param {Box} box
   * @param {Py.Crowd} crowd
   */
  constructor(pen, box, crowd) {
    const [{ em }, { across, up }] = [pen, crowd];
    const widest = Math.min(5 * em, Math.max(0, ...up.ticks.map(([, text]) => pen.measure(text, 0.9))));
    const [left, below] = [widest + 2 * em, (across.ticks.length ? 2.9 : 1.6) * em];
    this.pen = pen;
    this.crowd = crowd;
    this.box = { x: box.x + left, y: box.y + 2, width: box.width - left - 2, height: box.height - below - 2 };
    /** Pixels to a unit of each feature. */
    this.unit = [this.box.width / (across.high - across.low), -this.box.height / (up.high - up.low)];
    const { x, y, width, height } = this.box;
    const small = { colour: "muted", size: 0.9 };
    pen.box(this.box, { colour: "faint" });
    const most = width / across.ticks.length;
    for (const [value, text] of across.ticks)
      pen.text(text, [this.at([value, 0])[0], y + height + 0.8 * em], { ...small, most });
    for (const [value, text] of up.ticks)
      pen.text(text, [x - 0.4 * em, this.at([0, value])[1]], { ...small, align: "right", most: widest + 1 });
    const [low, high, down, top] = pen.theme.axes;
    const names = low ? [`← ${low}   ·   ${high} →`, `← ${down}   ·   ${top} →`] : [across.name, up.name];
    pen.text(names[0], [x + width / 2, y + height + below - 0.7 * em], { colour: "muted", most: width });
    pen.text(names[1], [box.x + 0.7 * em, y + height / 2], { colour: "muted", turn: -Math.PI / 2, most: height });
  }

  /** The pixel of a point of the plane. @param {number[]} point */
  at([x, y]) {
    const { across, up } = this.crowd;
    return [this.box.x + (x - across.low) * this.unit[0], this.box.y + (y - up.high) * this.unit[1]];
  }

  /** @param {() => void} draw */
  clip(draw) {
    const { x, y, width, height } = this.box;
    this.pen.clip((context) => context.rect(x, y, width, height), draw);
  }

  /** The line on which normal·x + offset is 0. @type {(normal: number[], offset: number, style: Style) => void} */
  line(normal, offset, style) {
    const { centre } = this.crowd;
    const slope = normal.map((value, axis) => value / this.unit[axis]);
    const [length, far] = [Math.hypot(...slope), this.box.width + this.box.height];
    if (!length) return;
    const [[x, y], away] = [this.at(centre), (dot(normal, centre) + offset) / length];
    const [u, v] = slope.map((value) => value / length);
    const ends = [-far, far].map((along) => [x - away * u - along * v, y - away * v + along * u]);
    this.clip(() => this.pen.line(ends, style));
  }
}

/** Each dot is a pie of first choices, whose area counts its people. @param {CrowdPlane} plane */
function drawDots(plane) {
  const { pen, box, crowd } = plane;
  const pixels = crowd.dots.map(({ at }) => plane.at(at));
  const sizes = crowd.dots.map(({ people }) => people);
  const everyone = sizes.reduce((sum, size) => sum + size, 0);
  // All dots together cover a tenth of the picture at most.
  const fitting = Math.sqrt((0.1 * box.width * box.height) / Math.PI / everyone);
  const cap = Math.min(box.height / 17, box.width / 17) / Math.sqrt(Math.max(...sizes));
  const roots = sizes.map(Math.sqrt);
  const touching = pixels.map(([x, y], i) =>
    Math.min(...pixels.map(([u, v], j) => (i === j ? Infinity : Math.hypot(u - x, v - y) / (roots[i] + roots[j])))),
  );
  // Half of the dots stay clear of their neighbours, unless the smallest would then be hard to see.
  const [clear, smallest] = [touching.sort((a, b) => a - b)[sizes.length >> 1], pen.em / Math.min(...roots)];
  const scale = Math.min(fitting, cap, 0.5 * smallest, Math.max(clear, 0.22 * smallest));
  const radii = roots.map((root) => Math.max(1.5, scale * root));
  for (const index of [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a])) {
    const [[x, y], radius, { firsts, people }] = [pixels[index], radii[index], crowd.dots[index]];
    let start = -TURN / 4;
    if (radius > 3) pen.circle([x, y], radius + 1, { fill: "paper" });
    for (const [label, count] of firsts) {
      const [from, to] = [start, (start += (TURN * count) / people)];
      /** @param {CanvasRenderingContext2D} context */
      const slice = (context) => {
        context.moveTo(x, y);
        context.arc(x, y, radius, from, to);
      };
      if (firsts.length > 1) pen.path(slice, { fill: label });
      else pen.circle([x, y], radius, { fill: label });
    }
  }
  /** @param {number} index */
  const explain = (index) => {
    const { at, people, firsts } = crowd.dots[index];
    const where = [crowd.across, crowd.up].flatMap(({ name }, axis) => (name ? [`${name} ${short(at[axis])}`] : []));
    const liked = firsts.toSorted((a, b) => b[1] - a[1]).slice(0, 6);
    return [
      [`${short(people)} here`, ...where].join(", "),
      ...liked.map(([label, count]) => `${percent(count / people)} put ${pen.theme.name(label)} first`),
      ...(crowd.arrows.length ? [{ text: "The fit says ", order: fittedOrder(crowd, at).slice(0, 12) }] : []),
    ];
  };
  pen.spots(pixels, explain, 24);
  return pixels.map((pixel, index) => [...pixel, radii[index]]);
}

/**
 * Each arrow points the way in which its label gains fastest on the screen, so that a border is square to the
 * difference of two arrows. Their common length is free, and is chosen to keep their letters off the dots.
 * Returns the circles that they cover.
 * @param {CrowdPlane} plane
 * @param {number[][]} taken Circles, as x, y and radius.
 */
function drawArrows(plane, taken) {
  const { pen, box, crowd } = plane;
  const [centre, radius] = [plane.at(crowd.centre), 0.75 * pen.em];
  const favourites = crowd.regions.map(({ label }) => label);
  const labels = crowd.arrows.length > MOST_ARROWS ? favourites : [...crowd.arrows.keys()];
  const slopes = labels.map((label) => crowd.arrows[label].map((value, axis) => value / plane.unit[axis]));
  const room = (/** @type {number[]} */ [x, y]) =>
    Math.min(
      (0.3 * Math.max(box.width, box.height)) / Math.hypot(x, y),
      Math.max(pen.em, (x > 0 ? box.x + box.width - centre[0] : centre[0] - box.x) - 3 * radius) / Math.abs(x),
      Math.max(pen.em, (y > 0 ? box.y + box.height - centre[1] : centre[1] - box.y) - 3 * radius) / Math.abs(y),
    );
  const longest = Math.min(...slopes.map(room));
  if (!Number.isFinite(longest)) return [];
  /** @type {(scale: number, beyond?: number) => number[][]} */
  const tips = (scale, beyond = 0) =>
    slopes.map((slope) => centre.map((at, axis) => at + slope[axis] * (scale + beyond / (Math.hypot(...slope) || 1))));
  const scales = [1, 0.94, 0.88, 0.82, 0.76, 0.7].map((share) => share * longest);
  const covers = scales.map((scale) =>
    tips(scale, radius)
      .flatMap(([x, y]) => taken.map(([u, v, r]) => r * Math.max(0, radius + r - Math.hypot(u - x, v - y))))
      .reduce((sum, cover) => sum + cover, 0),
  );
  const scale = scales[covers.indexOf(Math.min(...covers))];
  for (const tip of tips(scale)) pen.arrow(centre, tip, { colour: "ink", width: 3.6, head: 15, alpha: 0.7 });
  tips(scale, -1.5).forEach((tip, at) => pen.arrow(centre, tip, { colour: labels[at], width: 2.2, head: 12.5 }));
  const chips = apart(tips(scale, radius + 1), 2 * radius);
  chips.forEach(([x, y], at) => {
    pen.chip(labels[at], [x, y], radius, "ink");
    const below = y + (y < centre[1] ? -1.9 : 1.9) * radius;
    if (!favourites.includes(labels[at]))
      pen.text(pen.theme.name(labels[at]), [x, below], { size: 0.9, halo: true, most: 7 * pen.em });
  });
  return [...chips, ...tips(0.7 * scale), ...tips(0.35 * scale)].map((pixel) => [...pixel, 1.6 * radius]);
}

/**
 * Write each region's name inside it, where it covers least.
 * @param {CrowdPlane} plane
 * @param {number[][]} taken Circles, as x, y and radius.
 */
function nameRegions(plane, taken) {
  const { pen, box, crowd } = plane;
  const { em } = pen;
  for (const { label, corners } of crowd.regions) {
    const outline = corners.map((corner) => plane.at(corner));
    const middle = [0, 1].map((axis) => outline.reduce((sum, pixel) => sum + pixel[axis], 0) / outline.length);
    const name = [...new Set([letter(label), pen.theme.name(label)])].join(": ");
    const half = Math.min(pen.measure(name, 1, true), 10 * em) / 2;
    /** How far a pixel is inside the region. @param {number[]} pixel */
    const depth = (pixel) =>
      Math.min(
        ...outline.map((corner, at) => {
          const [x, y] = minus(outline[(at + 1) % outline.length], corner);
          return x || y ? dot([y, -x], minus(pixel, corner)) / Math.hypot(x, y) : Infinity;
        }),
      );
    /** @param {number[]} pixel */
    const cost = ([x, y]) => {
      const covered = taken.filter(([u, v, r]) => Math.abs(u - x) < half + r && Math.abs(v - y) < 0.8 * em + r);
      const outside = [-half, half].map((side) => Math.max(0, 0.7 * em - depth([x + side, y])));
      const off = Math.hypot(x - middle[0], y - middle[1]);
      return covered.reduce((sum, [, , r]) => sum + r * r, 0) + 20 * (outside[0] + outside[1]) + off / 8;
    };
    const places = [];
    for (let x = box.x + half + 3; x < box.x + box.width - half; x += em)
      for (let y = box.y + em; y < box.y + box.height - 0.9 * em; y += em / 2)
        if (depth([x, y]) > 0) places.push([x, y]);
    if (!places.length) continue;
    const costs = places.map(cost);
    const [x, y] = places[costs.indexOf(Math.min(...costs))];
    pen.text(name, [x, y], { bold: true, halo: true, most: 10 * em });
    for (const side of [-0.6, 0, 0.6]) taken.push([x + side * half, y, 1.5 * em]);
  }
}

/**
 * The whole picture in `box`. A crowd with no fit has only its dots. `under(plane)` draws beneath them.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Py.Crowd} crowd
 * @param {(plane: CrowdPlane) => void} [under]
 */
export function drawCrowd(pen, box, crowd, under) {
  const plane = new CrowdPlane(pen, box, crowd);
  const outlines = crowd.regions.map(({ corners }) => corners.map((corner) => plane.at(corner)));
  outlines.forEach((outline, at) => pen.shape(outline, { fill: crowd.regions[at].label, alpha: 0.2 }));
  for (const outline of outlines) pen.shape(outline, { colour: "muted", alpha: 0.6 });
  under?.(plane);
  const dots = drawDots(plane);
  nameRegions(plane, [...dots, ...drawArrows(plane, dots)]);
  const { across, up, arrows, regions } = crowd;
  const told = regions.map(({ label }) => {
    const ways = [across, up].flatMap(({ name }, axis) =>
      name ? [`${arrows[label][axis] > 0 ? "more" : "less"} ${name}`] : [],
    );
    return `${pen.theme.name(label)}, which gains with ${ways.join(" and ")}`;
  });
  const fit = told.length ? ` The fit's favourites are: ${told.join("; ")}.` : "";
  pen.describe(`${crowd.dots.length} dots, placed by ${[across.name, up.name].filter(Boolean).join(" and ")}.${fit}`);
  return plane;
}
