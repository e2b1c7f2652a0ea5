// The panel that shows one cone or two: in the plane, on a sphere that turns, or on a slice's sphere.
import { joinNumbers, joinRows } from "../../figures/web/link.js";
import { favouriteAt, pairNormals, runsOf, sectorsOf } from "../cafe/pairs.js";
import { angleOf, direction, dot, minus, Plane, signed } from "../../figures/web/plane.js";
import { drawRows } from "../cafe/ranker.js";
import { fillCones, Globe, nearPieces, strokeFaces, unit } from "./sphere.js";

const LOOKS = [
  { name: "v", colour: "ink", reach: 0.55 },
  { name: "u", colour: "improper", reach: 0.8 },
];
const DEGREE = Math.PI / 180;
// The café's arrows are drawn at this share of their length, which leaves room for their names.
const DRINK_SCALE = 0.3;
const POINTS_TRIED = 40;
const MARGIN = { margin: 10 };

const angleBetween = (v, u) => 2 * Math.atan2(Math.hypot(...minus(v, u)), Math.hypot(...v.map((x, at) => x + u[at])));

/** The sectors of the plane that lie in just one of two cones. */
export function disputedRuns(cones) {
  const inside = (normals, x) => normals.every((normal) => dot(normal, x) >= 0);
  const disputed = ({ middle }) => inside(cones[0], middle) !== inside(cones[1], middle);
  return runsOf(sectorsOf(cones.flat()), disputed).filter(({ value }) => value);
}

/** Draws `figure.data.scene`, which `Cone.scene` describes in Python. `moved()` is called during a drag. */
export class Scene {
  globe = new Globe();
  #identity;
  #turning = false;

  constructor(board, moved = () => {}) {
    Object.assign(this, { board, moved });
  }

  update() {
    this.given = this.board.data.scene;
    const { cones, centre, d, drinks, identity } = this.given;
    Object.assign(this, { drinks, flat: d === 2 });
    this.#setNormals(cones);
    if (identity === this.#identity) return;
    this.#identity = identity;
    this.globe = new Globe();
    if (!this.flat) this.globe.face(centre, Math.asin(Math.min(1, ...cones[0].map((normal) => dot(normal, centre)))));
  }

  /** `normals` say where every face would turn. `cones` are what is shown, which may turn only one. */
  #setNormals(normals) {
    const { face } = this.given;
    this.normals = normals;
    this.cones = face === null ? normals : [normals[0], normals[0].with(face, normals[1][face])];
  }

  get dragged() {
    return this.normals !== this.given.cones;
  }

  get theta() {
    return Math.max(...this.cones[0].map((normal, face) => angleBetween(normal, this.cones.at(-1)[face])));
  }

  /** What the cones are, and where they are drawn. */
  title(pen, plain) {
    const { d, face, label, handles, still, faceNames } = this.given;
    const name = label === null ? "" : pen.theme.name(label);
    if (this.drinks) return `The customers who put ${name} first${pen.hint(still ? "" : " (drag a drink)")}`;
    const what = name ? `Where ${name} comes first` : plain;
    if (d > 3) return `${what}, in the 3-D slice (of ${d}-D) through its axis and face ${faceNames[face ?? 0]}`;
    if (!this.flat) return `${what}, on the unit sphere${pen.hint(" (drag to turn it)", { alone: true })}`;
    return `${what}, in the plane${pen.hint(handles && !still ? " (drag a normal)" : "")}`;
  }

  /** `draw(plane)` paints the cones, and is called again only when they, the view or `step` change. */
  begin(pen, box, draw, step) {
    const paint = (inner) => {
      const plane = new Plane(inner, box, MARGIN);
      if (!this.flat) this.globe.draw(plane);
      if (this.drinks) this.#drawFavourites(plane);
      plane.rim();
      draw(plane);
      if (this.flat) plane.nameAxes();
    };
    // During a drag every frame is new, and a cached layer would only cost a copy.
    if (this.dragged || this.#turning) paint(pen);
    else pen.layer("cones", [this.cones, this.globe.axes, box.y, step], paint);
    const plane = new Plane(pen, box, MARGIN);
    // While the picture is magnified, a drag pans it.
    if (!this.flat && pen.view.factor === 1) pen.onDrag(this.#spinning(plane));
    return plane;
  }

  #spinning(plane) {
    const move = (_, by) => {
      this.#turning = true;
      this.globe.turn(by.map((pixels) => pixels / plane.radius));
    };
    const release = () => {
      this.#turning = false;
      this.board.redraw();
    };
    return { move, release };
  }

  #drawFavourites(plane) {
    const favourite = ({ middle }) => favouriteAt(this.drinks, middle);
    for (const { start, width, value } of runsOf(sectorsOf(pairNormals(this.drinks)), favourite))
      plane.sector(start, width, { fill: value, alpha: value === this.given.label ? 0.5 : 0.1 });
    for (const normal of this.cones[0]) plane.boundary(normal, { colour: "ink", alpha: 0.2 });
  }

  pieces(normals) {
    return nearPieces(normals.map((normal) => this.globe.see(normal)));
  }

  drawPair(plane, cones) {
    const [first, second] = cones.map((normals) => this.pieces(normals));
    if (this.drinks) fillCones(plane, [first, second], "paper", 1);
    else fillCones(plane, [first], "ink", 0.1);
    fillCones(plane, [first, second], "wrong", 0.35);
    // Dashes along a line that is magnified to a million pixels would be slow.
    const dash = plane.pen.view.factor < 50 ? [6, 3] : [];
    strokeFaces(plane, first, () => ({ colour: "ink", width: 1.8 }));
    strokeFaces(plane, second, () => ({ colour: "improper", width: 1.8, dash }));
    if (this.flat) for (const { start, width } of disputedRuns(cones)) plane.markError(start, width);
    else this.#markWidest(plane, first, cones[1]);
  }

  /** On the sphere, the point of the first cone's outline that is furthest from the second's. */
  #markWidest(plane, outline, normals) {
    const seen = normals.map((normal) => this.globe.see(normal));
    const rim = outline.flat().flatMap(({ face, points }) => (face < 0 ? [] : points));
    for (const point of rim.filter((_, at) => at % Math.ceil(rim.length / POINTS_TRIED) === 0)) {
      const gap = Math.abs(Math.min(...seen.map((normal) => dot(normal, point)))) * point[2];
      const share = Math.hypot(point[0], point[1]);
      if (gap > (plane.pen.plane.error?.gap ?? 1e-9))
        plane.pen.plane.error = { angle: angleOf(point), width: gap / (share || 1), share, gap };
    }
  }

  drawSamples(plane, replay) {
    // The points belong to the cones before a drag, and would slow the turning of the sphere.
    if (this.dragged || this.#turning || this.given.d > 3) return;
    const near = (point) => (point[2] > 0 ? plane.at(point) : null);
    if (this.flat) replay.drawInPlane(plane);
    else replay.drawPoints(plane.pen, (point) => near(this.globe.see(unit(point))));
  }

  /** The café's drinks, or else the normals, with handles if they may be moved. */
  drawHandles(plane) {
    if (this.drinks) this.#drawDrinks(plane);
    if (!this.given.handles) return;
    const { pen } = plane;
    const { still, face: only, faceNames } = this.given;
    this.normals.slice(0, this.flat ? 2 : 1).forEach((normals, which) => {
      const { name, colour, reach } = LOOKS[which];
      normals.forEach((normal, face) => {
        const seen = this.globe.see(normal);
        if (seen[2] < 0 || (which && (only ?? face) !== face)) return;
        const at = plane.at(seen.map((value) => value * (this.flat ? reach : 1)));
        const text = name + faceNames[face];
        if (this.flat) pen.line([plane.centre, at], { colour, alpha: 0.45 });
        pen.circle(at, 0.72 * pen.em, { fill: "paper", colour, width: 1.6 });
        pen.text(text, at, { colour, size: text.length > 2 ? 0.65 : 0.8, bold: true });
        if (!still) pen.handle(name + (face + 1), at, { label: `Normal ${text}`, ...this.#moving(plane, which, face) });
      });
    });
  }

  #drawDrinks(plane) {
    const { label, rivals, cones, still } = this.given;
    const turns = cones.map((normals) => signed(angleOf(normals[0]) - angleOf(cones[0][0])));
    const moved = (drink, to) => {
      const row = to.map((value) => value / DRINK_SCALE);
      this.drinks = this.drinks.with(drink, row);
      const bearings = rivals.map((rival) => angleOf(minus(this.drinks[label], this.drinks[rival])));
      this.#setNormals(turns.map((turn) => bearings.map((bearing) => direction(bearing + turn))));
      this.moved();
    };
    const released = () => this.board.set({ drinks: joinRows(this.drinks, 2) });
    const arrows = this.drinks.map((row) => row.map((value) => value * DRINK_SCALE));
    drawRows(plane, arrows, still ? {} : { moved, released });
  }

  #moving(plane, which, face) {
    const put = (normal) => {
      this.#setNormals(this.normals.with(which, this.normals[which].with(face, normal)));
      this.moved();
    };
    const release = () => {
      const [v, u] = this.normals.map((normals) => joinNumbers(normals, 6));
      const source = this.board.query.cones === "hand" ? {} : { cones: "hand" };
      // On the sphere u has no handles, and follows v.
      const turned = this.flat && u ? { u, theta: Math.min(3.1415, +this.theta.toFixed(4)) } : {};
      const only = this.given.face === null ? {} : { face: this.given.face + 1 };
      this.board.set({ ...source, dim: this.given.d, faces: this.normals[0].length, v, ...turned, ...only });
    };
    if (!this.flat) return { move: (at) => put(this.globe.under(plane.from(at))), release };
    // Whole degrees, so that a hand can make two normals exactly equal or opposite.
    const snap = (angle) => put(direction(Math.round(angle / DEGREE) * DEGREE));
    return { ...plane.turning(() => angleOf(this.normals[which][face]), snap), release };
  }
}
