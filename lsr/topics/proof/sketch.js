// Draws a Sketch of sketch.py, and turns its handles into changes of settings.
/** @import { Pen } from "../../figures/web/pen.js" */
import { angleOf, dot, minus, Plane, signed } from "../../figures/web/plane.js";
import { fillCones, Globe, nearPieces, strokeFaces } from "../cones/sphere.js";

const DIMMED = 0.2;
// Labels stand beside the picture if each side has this many ems for them. Otherwise they are a legend.
const LABEL_ROOM = 6;

/**
 * The hand holds the drag under way, and its `change` asks Python for the new picture.
 * @typedef {{ drag: { label: string, at: number[], text?: string } | null, change(setting: string, text: string): void }} Hand
 * @typedef {ReturnType<typeof paperFor>} Paper
 */

/** @type {Record<Py.SketchShape["kind"], (paper: Paper, shape: Py.SketchShape, points: number[][], alpha: number) => void>} */
const SHAPES = {
  line: ({ pen }, { colour, width, dash }, points, alpha) => pen.line(points, { colour, width, dash, alpha }),
  arrow: ({ pen }, { colour, width }, [from, to], alpha) => pen.arrow(from, to, { colour, width, alpha }),
  area: ({ pen }, { colour }, points, alpha) => pen.shape(points, { fill: colour, alpha }),
  dots: ({ pen }, { colour, radius = 2, symbol }, points, alpha) =>
    pen.dots(points, radius, { fill: colour, alpha }, symbol),
  text: ({ pen }, { text = "", colour, align }, [at]) => pen.text(text, at, { colour, align, size: 0.88, halo: true }),
  chips({ pen, unit }, { labels = [], radius = 1 }, points) {
    points.forEach((at, place) => pen.chip(labels[place], at, Math.max(6, Math.min(radius * unit, 0.85 * pen.em))));
  },
  circle({ pen, unit }, { colour, radius = 1, width, dash, fill }, [at], alpha) {
    if (fill) pen.circle(at, radius * unit, { fill: colour, alpha: fill * alpha });
    pen.circle(at, radius * unit, { colour, width, dash, alpha });
  },
  sector({ pen, unit, centre: [x, y] }, { colour, arc: [start, end] = [], ring: [inner, outer] = [] }, _, alpha) {
    /** @param {CanvasRenderingContext2D} context */
    const trace = (context) => {
      context.arc(x, y, outer * unit, -start, -end, end > start);
      context.arc(x, y, inner * unit, -end, -start, end < start);
      context.closePath();
    };
    pen.path(trace, { fill: colour, alpha });
  },
  cones: (paper, { cones = [], colour }, _, alpha) => fillCones(paper, cones.map(nearPieces), colour, alpha),
  faces(paper, { cones: [normals] = [], colour, width, only }, _, alpha) {
    const cone = nearPieces(normals).map((sides) => sides.filter(({ face }) => face === (only ?? face)));
    strokeFaces(paper, cone, () => ({ colour, width, alpha }));
  },
  globe(paper) {
    const globe = new Globe();
    globe.turn([0.3, 0.4]);
    globe.draw(paper);
  },
};

/** What a line of the proof calls this shape. @param {Py.SketchShape} shape */
export const partOf = ({ part, colour }) => part ?? String(colour);

/** @type {(room: Box, box: number[]) => number} */
const scaleFor = (room, [left, bottom, right, top]) =>
  Math.min((room.width - 12) / (right - left), (room.height - 12) / (top - bottom));

/**
 * The sketch's box fitted into the panel's, with the panel's zoom. It serves as a Disc for sphere.js.
 * @param {Pen} pen
 * @param {Box} room
 * @param {number[]} box
 */
function paperFor(pen, room, box) {
  const reach = Math.max(10, Math.min(room.width, room.height) / 2 - 6) / scaleFor(room, box);
  const [plane, middle] = [new Plane(pen, room, { reach }), [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]];
  const at = (/** @type {number[]} */ point) => plane.at(minus(point, middle));
  const from = (/** @type {number[]} */ pixel) => plane.from(pixel).map((value, axis) => value + middle[axis]);
  return { pen, at, from, unit: plane.unit, radius: plane.unit, centre: at([0, 0]) };
}

/**
 * Each label in the nearer margin, with a thread to what it names.
 * @type {(paper: Paper, labels: Py.SketchLabel[], room: Box, margin: number) => void}
 */
function drawLabels({ pen, at }, labels, room, margin) {
  const placed = labels.map((label) => ({ ...label, spot: at(label.at) })).sort((a, b) => a.spot[1] - b.spot[1]);
  const free = [room.y, room.y];
  for (const { name, colour, spot } of placed) {
    const side = Number(spot[0] > pen.width / 2);
    const [x, way] = side ? [pen.width - margin, 1] : [margin, -1];
    const y = Math.max(free[side], Math.min(spot[1] - 1.5 * pen.em, pen.height - 4 * pen.em));
    pen.line([spot, [x + 3 * way, y + 0.65 * pen.em]], { colour: "muted", alpha: 0.7 });
    pen.circle(spot, 2.5, { fill: "ink", colour: "paper" });
    const style = { align: side ? "left" : "right", colour: typeof colour === "number" ? "ink" : colour };
    free[side] = pen.paragraph(name, [x + 7 * way, y], margin - 9, style) + 0.6 * pen.em;
  }
}

/**
 * The setting's text once its handle has been moved to a point of the sketch, or clicked.
 * @type {(handle: Py.SketchHandle, range: Py.HandleRange, to: number[]) => string}
 */
function moved({ kind, at, index, rate }, { value, low, high, decimals, prefix }, to) {
  const values = [...value];
  if (kind === "switch")
    return (value.includes(index) ? value.filter((each) => each !== index) : [...value, index]).join("_") || "none";
  if (kind === "point") values.splice(2 * index, 2, ...to.map((part) => part * rate[0]));
  if (kind === "slide") values[index] += dot(minus(to, at), rate);
  if (kind === "turn") {
    const turned = values[index] + (rate[0] * signed(angleOf(to) - angleOf(at)) * 180) / Math.PI;
    values[index] = high - low >= 360 ? ((turned + 540) % 360) - 180 : turned;
  }
  const inside = values.map((each) => +Math.max(low, Math.min(high, each)).toFixed(decimals));
  return [...(prefix ? [prefix] : []), ...inside].join("_");
}

/** @type {(paper: Paper, sketch: Py.Sketched, ranges: Py.ProofPicture["ranges"], hand: Hand) => void} */
function drawHandles({ pen, ...paper }, sketch, ranges, hand) {
  const chips = sketch.shapes.filter(({ kind }) => kind === "chips").flatMap(({ points }) => points.map(String));
  for (const handle of sketch.handles) {
    const { kind, label, setting } = handle;
    const at = hand.drag?.label === label ? hand.drag.at : paper.at(handle.at);
    const click = () => hand.change(setting, moved(handle, ranges[setting], handle.at));
    const move = (/** @type {number[]} */ pixel) => {
      hand.drag = { ...hand.drag, label, at: pixel };
      hand.change(setting, moved(handle, ranges[setting], paper.from(pixel)));
    };
    const actions = kind === "switch" ? { click } : { move, release: () => (hand.drag = null) };
    if (!pen.handle(label, at, { label, ...actions })) continue;
    if (kind === "switch") pen.circle(at, 5, { colour: "accent", width: 1.6 });
    else if (chips.includes(String(handle.at))) pen.circle(at, 0.85 * pen.em + 2, { colour: "accent", width: 1.6 });
    else pen.circle(at, 7, { fill: "paper", colour: "accent", width: 2.5 });
  }
}

/** @type {(paper: Paper, shapes: Py.SketchShape[], lit: string[]) => void} */
function drawShapes(paper, shapes, lit) {
  for (const shape of shapes) {
    const bright = !lit.length || lit.includes(partOf(shape)) || shape.colour === "faint";
    SHAPES[shape.kind](paper, shape, shape.points.map(paper.at), (shape.alpha ?? 1) * (bright ? 1 : DIMMED));
  }
}

/**
 * With a `hand` it has its handles. With `lit` it is a copy without labels, in which only those parts, if any, are bright.
 * @param {Pen} pen
 * @param {Py.Sketched} sketch
 * @param {{ ranges?: Py.ProofPicture["ranges"], hand?: Hand, lit?: string[] }} options
 */
export function drawSketch(pen, sketch, { ranges = {}, hand, lit }) {
  const { title, box, labels } = sketch;
  const [least, beside] = [LABEL_ROOM * pen.em, Boolean(!lit && labels.length) && pen.width > 34 * pen.em];
  const legend = beside ? [] : labels;
  const whole = lit ? pen.heading(pen.hint("Point at a line of the proof")) : pen.heading(title, legend);
  const room = beside ? { ...whole, x: least, width: whole.width - 2 * least } : whole;
  const paper = paperFor(pen, pen.view.factor === 1 ? room : whole, box);
  drawShapes(paper, sketch.shapes, lit ?? []);
  if (beside) drawLabels(paper, labels, room, (pen.width - scaleFor(room, box) * (box[2] - box[0])) / 2);
  if (hand) drawHandles(paper, sketch, ranges, hand);
  else pen.describe(lit ? `A copy of the picture above: ${title}.` : title);
}
