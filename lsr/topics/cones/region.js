// The panel that shows a region, or two: in the plane, on a sphere that turns, or on a slice's sphere.
/** @import { Drag, Pen } from "../../figures/web/pen.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Pieces } from "./sphere.js" */
import { joinNumbers, joinRows } from "../../figures/web/link.js";
import { angleBetween, angleOf, direction, dot, minus, Plane, signed } from "../../figures/web/plane.js";
import { dragHint } from "../cafe/cafe.js";
import { nameOnRim, rimMargin } from "../cafe/labels.js";
import { favouriteAt, pairNormals, runsOf, sectorsOf } from "../cafe/pairs.js";
import { drawRows } from "../cafe/ranker.js";
import { fillCones, Globe, nearPieces, strokeFaces, unit } from "./sphere.js";

// The true cone and the turned one: their settings' names, and how far out their normals are drawn.
const LOOKS = [
  { setting: "v", title: "True", colour: "truth", reach: 0.55 },
  { setting: "u", title: "Turned", colour: "proper", reach: 0.8 },
];
const DEGREE = Math.PI / 180;
// The café's arrows are drawn at this share of their length, which leaves room for their names.
const DRINK_SCALE = 0.3;
const POINTS_TRIED = 40;

/** The sectors of the plane that lie in just one of two cones. Their value is 1 in the second, −1 in the first. */
export function disputedRuns(/** @type {number[][][]} */ cones) {
  const runs = runsOf(sectorsOf(cones.flat()), ({ middle }) => {
    const [first, second] = cones.map((normals) => Number(normals.every((normal) => dot(normal, middle) >= 0)));
    return second - first;
  });
  return runs.filter(({ value }) => value);
}

/** @param {Plane} plane */
const hasRoomBeside = ({ pen, radius }) => pen.width > 2 * radius + 16 * pen.em;

/** @template {{ shapes: Py.ConeShapes }} Data */
export class Region {
  globe = new Globe();
  /** Where every face would turn. @type {number[][][]} */
  normals = [];
  /** What is shown, which may turn only one face. @type {number[][][]} */
  cones = [];
  /** @type {number[][] | null} */
  drinks = null;
  #identity = "";
  #turning = false;

  /**
   * @param {Board<Data>} board
   * @param {() => void} [moved] Called during a drag.
   */
  constructor(board, moved = () => {}) {
    this.board = board;
    this.moved = moved;
  }

  get shapes() {
    return this.board.data.shapes;
  }

  get flat() {
    return this.shapes.d === 2;
  }

  update() {
    const { cones, centre, drinks, identity } = this.shapes;
    this.drinks = drinks;
    this.#setNormals(cones);
    if (identity === this.#identity) return;
    this.#identity = identity;
    this.globe = new Globe();
    if (centre) this.globe.face(centre, Math.asin(Math.min(1, ...cones[0].map((normal) => dot(normal, centre)))));
  }

  /** @param {number[][][]} normals */
  #setNormals(normals) {
    const { face } = this.shapes;
    this.normals = normals;
    this.cones = face === null ? normals : [normals[0], normals[0].with(face, normals[1][face])];
  }

  get dragged() {
    return this.normals !== this.shapes.cones;
  }

  get theta() {
    const [first, second = first] = this.cones;
    return Math.max(...first.map((normal, face) => angleBetween(normal, second[face])));
  }

  /** Give the panel a title, write it where the picture needs one, and return the box left. @param {Pen} pen */
  #heading(pen) {
    const { d, label } = this.shapes;
    pen.title = label === null ? "A region of customers" : `The customers who put ${pen.theme.name(label)} first`;
    if (this.drinks) return { x: 0, y: 0, width: pen.width, height: pen.height };
    if (this.flat) return pen.heading(pen.title);
    const where = d > 3 ? `in a 3-D slice of the ${d} taste features` : "on a ball of tastes";
    return pen.heading(`${pen.title}, ${where}${pen.hint(" (drag to turn it)", { alone: true })}`);
  }

  /**
   * `draw` paints the cones, and is called again only when they, the view or `step` change.
   * @type {(pen: Pen, draw: (plane: Plane) => void, step?: number) => Plane}
   */
  begin(pen, draw, step) {
    const [box, margin] = [this.#heading(pen), rimMargin(pen)];
    /** @param {Pen} inner */
    const paint = (inner) => {
      const plane = new Plane(inner, box, { margin });
      if (!this.flat) this.globe.draw(plane);
      if (this.drinks) this.#drawFavourites(plane, this.drinks);
      plane.rim();
      draw(plane);
      if (this.flat) plane.nameAxes();
    };
    // During a drag every frame is new, and a cached layer would only cost a copy.
    if (this.dragged || this.#turning) paint(pen);
    else pen.layer("cones", [this.cones, this.globe.axes, box.y, step], paint);
    const plane = new Plane(pen, box, { margin });
    // While the picture is magnified, a drag pans it.
    if (!this.flat && pen.view.factor === 1) pen.onDrag(this.#spinning(plane));
    return plane;
  }

  /** @param {Plane} plane */
  #spinning(plane) {
    /** @type {Drag["move"]} */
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

  /** @type {(plane: Plane, drinks: number[][]) => void} */
  #drawFavourites(plane, drinks) {
    const runs = runsOf(sectorsOf(pairNormals(drinks)), ({ middle }) => favouriteAt(drinks, middle));
    for (const { start, width, value } of runs)
      plane.sector(start, width, { fill: value, alpha: value === this.shapes.label ? 0.45 : 0.09 });
  }

  /** @param {number[][]} normals */
  pieces(normals) {
    return nearPieces(normals.map((normal) => this.globe.see(normal)));
  }

  /**
   * Two cones, and what lies between them. `names` are written along a wall of each.
   * @type {(plane: Plane, cones: number[][][], names?: string[]) => void}
   */
  drawPair(plane, cones, names = []) {
    const [first, second] = cones.map((normals) => this.pieces(normals));
    if (this.drinks) fillCones(plane, [first, second], "paper", 1);
    else fillCones(plane, [first], "ink", 0.1);
    fillCones(plane, [first, second], "wrong", 0.45);
    // Dashes along a line that is magnified to a million pixels would be slow.
    const dash = plane.pen.view.factor < 50 ? [6, 3] : [];
    strokeFaces(plane, first, () => ({ colour: "truth", width: 2 }));
    strokeFaces(plane, second, () => ({ colour: "proper", width: 2, dash }));
    if (this.flat) this.#nameSlivers(plane, cones);
    else this.#markWidest(plane, first, cones[1]);
    // A small picture of the café has no room between the drinks' names.
    if (plane.pen.view.factor > 1 || (this.drinks && plane.radius < 12 * plane.pen.em)) return;
    names.forEach((name, which) => this.#nameWall(plane, name, cones, which));
  }

  /** @type {(plane: Plane, cones: number[][][]) => void} */
  #nameSlivers(plane, cones) {
    const runs = disputedRuns(cones).sort((a, b) => b.width - a.width);
    for (const { start, width } of runs) plane.markError(start, width);
    const { label } = this.shapes;
    const isNamed = label !== null && hasRoomBeside(plane);
    const texts = isNamed
      ? ["lose", "get"].map((verb) => `wrongly ${verb} ${plane.pen.theme.name(label)}`)
      : ["leave", "enter"];
    const names = [-1, 1].flatMap((side, at) => {
      const run = runs.find(({ value }) => value === side);
      return run ? [{ angle: run.start + run.width / 2, text: texts[at], colour: "wrong" }] : [];
    });
    nameOnRim(plane, names);
  }

  /**
   * Write along the outside of one cone's wall, at the place that is furthest out of the other cone.
   * At the café the turned wall is named inside the region, which keeps it clear of the other drinks.
   * @type {(plane: Plane, name: string, cones: number[][][], which: number) => void}
   */
  #nameWall(plane, name, cones, which) {
    const [own, other] = [which, 1 - which].map((at) => cones[at].map((normal) => this.globe.see(normal)));
    const side = which && this.drinks ? -1 : 1;
    const sides = nearPieces(own)
      .flat()
      .filter(({ face }) => face >= 0);
    const places = sides.flatMap(({ face, points }) => {
      const inSight = points.filter((point) => (this.flat ? Math.abs(point[2] - 0.62) < 0.03 : point[2] > 0.35));
      const middle = inSight[Math.floor(inSight.length / 2)];
      const depth = middle && side * Math.min(...other.map((normal) => dot(normal, middle)));
      return middle ? [{ middle, inward: own[face], depth }] : [];
    });
    const [best] = places.sort((a, b) => a.depth - b.depth);
    if (!best || best.depth > -1e-9) return;
    const [[x, y], [across, up]] = [plane.at(best.middle), direction(angleOf(best.inward), side * 0.85 * plane.pen.em)];
    const style = { colour: LOOKS[which].colour, turn: Math.atan(across / up), bold: true, halo: true };
    plane.pen.text(name, [x - across, y + up], style);
  }

  /**
   * On the sphere, the error to zoom to is the point of the first cone's outline that is furthest from the second's.
   * @type {(plane: Plane, outline: Pieces, normals: number[][]) => void}
   */
  #markWidest(plane, outline, normals) {
    let widest = 1e-9;
    const seen = normals.map((normal) => this.globe.see(normal));
    const rim = outline.flat().flatMap(({ face, points }) => (face < 0 ? [] : points));
    for (const point of rim.filter((_, at) => at % Math.ceil(rim.length / POINTS_TRIED) === 0)) {
      const gap = Math.abs(Math.min(...seen.map((normal) => dot(normal, point)))) * point[2];
      const share = Math.hypot(point[0], point[1]);
      if (gap <= widest || !plane.pen.plane) continue;
      widest = gap;
      plane.pen.plane.error = { angle: angleOf(point), width: gap / (share || 1), share };
    }
  }

  /** @type {(plane: Plane, replay: Replay<Data & { stream: Py.EstimateHistory }>) => void} */
  drawSamples(plane, replay) {
    // The points belong to the cones before a drag, and would slow the turning of the sphere.
    if (!replay.player || this.dragged || this.#turning || this.shapes.d > 3) return;
    const near = (/** @type {number[]} */ point) => (point[2] > 0 ? plane.at(point) : null);
    if (this.flat) replay.drawInPlane(plane);
    else replay.drawPoints(plane.pen, (point) => near(this.globe.see(unit(point))));
  }

  /**
   * The café's drinks, or else the normals, with handles if they are `movable`.
   * @type {(plane: Plane, movable: boolean) => void}
   */
  drawHandles(plane, movable) {
    const { pen } = plane;
    const { face: only, face_names, handles, label } = this.shapes;
    if (this.drinks && label !== null) this.#drawDrinks(plane, this.drinks, label, movable);
    if (!handles || !movable) return;
    this.normals.slice(0, this.flat ? 2 : 1).forEach((normals, which) => {
      const { setting, title, colour, reach } = LOOKS[which];
      normals.forEach((normal, face) => {
        const seen = this.globe.see(normal);
        if (seen[2] < 0 || (which && (only ?? face) !== face)) return;
        const at = plane.at(seen.map((value) => value * (this.flat ? reach : 1)));
        if (this.flat) pen.line([plane.centre, at], { colour, alpha: 0.2 });
        pen.circle(at, 0.72 * pen.em, { fill: "paper", colour, width: 1.6 });
        pen.text(face_names[face], at, { colour, size: 0.8, bold: true });
        const label = `${title} direction of line ${face_names[face]}`;
        const isOffered = pen.handle(setting + (face + 1), at, { label, ...this.#moving(plane, which, face) });
        if (isOffered && !which && !face && !this.dragged && !this.board.query.v)
          dragHint(pen, at, "drag to turn a line", [at[0] < plane.centre[0] ? 6.2 : -6.2, 0]);
      });
    });
  }

  /** @type {(plane: Plane, drinks: number[][], label: number, movable: boolean) => void} */
  #drawDrinks(plane, drinks, label, movable) {
    const { rivals, cones } = this.shapes;
    const turns = cones.map((normals) => signed(angleOf(normals[0]) - angleOf(cones[0][0])));
    /** @type {(drink: number, to: number[]) => void} */
    const moved = (drink, to) => {
      const row = to.map((value) => value / DRINK_SCALE);
      const rows = (this.drinks = drinks.with(drink, row));
      const bearings = rivals.map((rival) => angleOf(minus(rows[label], rows[rival])));
      this.#setNormals(turns.map((turn) => bearings.map((bearing) => direction(bearing + turn))));
      this.moved();
    };
    const released = () => this.board.set({ drinks: joinRows(this.drinks ?? drinks, 2) });
    const arrows = drinks.map((row) => row.map((value) => value * DRINK_SCALE));
    drawRows(plane, arrows, movable ? { moved, released } : {});
    const isUntouched = movable && this.board.live && !this.dragged && !this.board.query.drinks;
    if (isUntouched) dragHint(plane.pen, plane.within(arrows[(label + 4) % drinks.length]), "drag a drink");
  }

  /** @type {(plane: Plane, which: number, face: number) => Drag} */
  #moving(plane, which, face) {
    /** @param {number[]} normal */
    const put = (normal) => {
      this.#setNormals(this.normals.with(which, this.normals[which].with(face, normal)));
      this.moved();
    };
    const release = () => {
      const [v, u] = this.normals.map((normals) => joinNumbers(normals, 6));
      /** @type {Py.Ask["changes"]} */
      const changes = { dim: this.shapes.d, faces: this.normals[0].length, v };
      if (this.board.query.cones !== "hand") changes.cones = "hand";
      // On the sphere u has no handles, and follows v.
      if (this.flat && u) Object.assign(changes, { u, theta: Math.min(3.1415, +this.theta.toFixed(4)) });
      if (this.shapes.face !== null) changes.face = this.shapes.face + 1;
      this.board.set(changes);
    };
    if (!this.flat) return { move: (at) => put(this.globe.under(plane.from(at))), release };
    // Whole degrees, so that a hand can make two normals exactly equal or opposite.
    const snap = (/** @type {number} */ angle) => put(direction(Math.round(angle / DEGREE) * DEGREE));
    return { ...plane.turning(() => angleOf(this.normals[which][face]), snap), release };
  }
}
