// Draws a Sketch of lsr/topics/proof/sketch.py, and turns its handles into changes of settings.
import { angleOf, dot, minus, Plane, signed } from "../../figures/web/plane.js";
import { fillCones, Globe, nearPieces, strokeFaces } from "../cones/sphere.js";

const DIMMED = 0.2;

const SHAPES = {
  line: ({ pen }, { colour, width, dash }, points, alpha) => pen.line(points, { colour, width, dash, alpha }),
  arrow: ({ pen }, { colour, width }, points, alpha) => pen.arrow(...points, { colour, width, alpha }),
  area: ({ pen }, { colour }, points, alpha) => pen.shape(points, { fill: colour, alpha }),
  dots: ({ pen }, { colour, radius, symbol }, points, alpha) =>
    pen.dots(points, radius, { fill: colour, alpha }, symbol),
  text: ({ pen }, { text, colour, align }, [at]) => pen.text(text, at, { colour, align, size: 0.88, halo: true }),
  chips({ pen, unit }, { labels, radius }, points) {
    points.forEach((at, place) => pen.chip(labels[place], at, Math.max(6, Math.min(radius * unit, 0.85 * pen.em))));
  },
  circle({ pen, unit }, { colour, radius, width, dash, fill }, [at], alpha) {
    if (fill) pen.circle(at, radius * unit, { fill: colour, alpha: fill * alpha });
    pen.circle(at, radius * unit, { colour, width, dash, alpha });
  },
  sector({ pen, unit, centre }, { colour, arc: [start, end], ring: [inner, outer] }, _, alpha) {
    const trace = (context) => {
      context.arc(...centre, outer * unit, -start, -end, end > start);
      context.arc(...centre, inner * unit, -end, -start, end < start);
      context.closePath();
    };
    pen.path(trace, { fill: colour, alpha });
  },
  cones: (paper, { cones, colour }, _, alpha) => fillCones(paper, cones.map(nearPieces), colour, alpha),
  faces(paper, { normals, colour, width, only }, _, alpha) {
    const cone = nearPieces(normals).map((sides) => sides.filter(({ face }) => face === (only ?? face)));
    strokeFaces(paper, cone, () => ({ colour, width, alpha }));
  },
  globe(paper) {
    const globe = new Globe();
    globe.turn([0.3, 0.4]);
    globe.draw(paper);
  },
};

/** The sketch's box fitted into the panel's, with the panel's zoom. It serves as a Plane for draw/sphere.js. */
function paperFor(pen, room, [left, bottom, right, top]) {
  const scale = Math.min((room.width - 12) / (right - left), (room.height - 12) / (top - bottom));
  const plane = new Plane(pen, room, { reach: Math.max(10, Math.min(room.width, room.height) / 2 - 6) / scale });
  const middle = [(left + right) / 2, (bottom + top) / 2];
  const at = (point) => plane.at(minus(point, middle));
  const from = (pixel) => plane.from(pixel).map((value, axis) => value + middle[axis]);
  return { pen, at, from, unit: plane.unit, radius: plane.unit, centre: at([0, 0]) };
}

/** The setting's text once its handle has been moved to a point of the sketch. */
function moved({ kind, at, index, rate, scale }, { value, low, high, decimals, prefix }, to) {
  const values = [value].flat();
  if (kind === "point") values.splice(2 * index, 2, ...to.map((part) => part / scale));
  if (kind === "slide") values[index ?? 0] += dot(minus(to, at), rate);
  if (kind === "turn") {
    const turned = values[index ?? 0] + (rate * signed(angleOf(to) - angleOf(at)) * 180) / Math.PI;
    values[index ?? 0] = high - low >= 360 ? ((turned + 540) % 360) - 180 : turned;
  }
  const inside = values.map((each) => +Math.max(low, Math.min(high, each)).toFixed(decimals));
  return [...(prefix ? [prefix] : []), ...inside].join("_");
}

function switched({ member }, { value }) {
  return (value.includes(member) ? value.filter((each) => each !== member) : [...value, member]).join("_") || "none";
}

/**
 * `lit` lists the colours and parts to leave bright, or is empty for all. `hand` holds the drag under way,
 * and its `change(setting, text)` asks Python for the new picture.
 */
export function drawSketch(pen, sketch, ranges, lit, hand) {
  const paper = paperFor(pen, pen.heading(sketch.title, sketch.legend), sketch.box);
  for (const shape of sketch.shapes) {
    const bright = !lit.length || lit.includes(shape.part ?? shape.colour) || shape.colour === "faint";
    SHAPES[shape.kind](paper, shape, shape.points.map(paper.at), (shape.alpha ?? 1) * (bright ? 1 : DIMMED));
  }
  const chips = sketch.shapes.filter(({ kind }) => kind === "chips").flatMap(({ points }) => points.map(String));
  for (const handle of sketch.handles) {
    const { kind, label, setting } = handle;
    const dragged = hand.drag?.label === label;
    const at = dragged ? hand.drag.at : paper.at(handle.at);
    const click = () => hand.change(setting, switched(handle, ranges[setting]));
    const move = (pixel) => {
      hand.drag = Object.assign(hand.drag ?? {}, { label, at: pixel });
      hand.change(setting, moved(handle, ranges[setting], paper.from(pixel)));
    };
    const actions = kind === "switch" ? { click } : { move, release: () => (hand.drag = null) };
    if (!pen.handle(label, at, { label, ...actions })) continue;
    const onChip = chips.includes(String(handle.at));
    if (kind === "switch") pen.circle(at, 5, { colour: "accent", width: 1.6 });
    else if (onChip) pen.circle(at, 0.85 * pen.em + 2, { colour: "accent", width: 1.6 });
    else pen.circle(at, 7, { fill: "paper", colour: "accent", width: 2.5 });
  }
}
