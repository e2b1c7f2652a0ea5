/** @import { SvgContext } from "./svg.js" */
/** @import { Theme } from "./theme.js" */
/** @import { PlaneOutline, Zoom } from "./zoom.js" */
import { letter } from "./theme.js";

/**
 * A colour is a role, or a label's index. In a style, `colour` strokes and `fill` fills.
 * @typedef {string | number} Colour
 * @typedef {{ colour?: Colour, fill?: Colour, width?: number, dash?: number[], alpha?: number }} Style
 * @typedef {{ colour?: Colour, align?: string, size?: number, bold?: boolean, halo?: boolean, turn?: number, most?: number }} TextStyle
 * @typedef {{ name: string, colour: Colour, mark?: string, dash?: number[], symbol?: string, alpha?: number }} LegendEntry
 * @typedef {{ move?: (at: number[], by: number[]) => void, release?: () => void, turn?: (radians: number) => void }} Drag
 * @typedef {Drag & { label: string, click?: () => void, alone?: boolean }} Handle
 * @typedef {string | { text: string, order: number[] }} TipLine
 * @typedef {CanvasRenderingContext2D} Context
 * @typedef {Map<string, { canvas: HTMLCanvasElement, key: unknown[], pen: Pen }>} Layers
 */

/** @type {Record<string, number[][]>} */
const SYMBOLS = {
  square: [
    [-0.9, -0.9],
    [0.9, -0.9],
    [0.9, 0.9],
    [-0.9, 0.9],
  ],
  diamond: [
    [0, -1.3],
    [1.3, 0],
    [0, 1.3],
    [-1.3, 0],
  ],
  triangle: [
    [0, -1.25],
    [1.2, 0.9],
    [-1.2, 0.9],
  ],
};

/**
 * A canvas's context at this size, wiped, and with the last frame's clipping undone.
 * @type {(canvas: HTMLCanvasElement, size: { width: number, height: number, scale: number }) => Context}
 */
export function cleared(canvas, { width, height, scale }) {
  const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = /** @type {Context} */ (canvas.getContext("2d"));
  context.restore();
  context.save();
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, width, height);
  context.lineJoin = "round";
  return context;
}

/**
 * Draws one frame of a panel, in CSS pixels, and notes what in it can be handled.
 */
export class Pen {
  description = "";
  title = "";
  /** @type {Map<string, Handle & { at: number[], hidden: boolean }>} */
  handles = new Map();
  /** @type {PlaneOutline | undefined} */
  plane;
  /** @type {{ points: number[][], explain: (index: number) => TipLine[], reach: number } | undefined} */
  spotted;

  /**
   * `context` is a canvas's (see `cleared`) or an SvgContext. Without `layers`, nothing is cached.
   * @param {Context | SvgContext} context
   * @param {{ width: number, height: number, theme: Theme, scale?: number, layers?: Layers, view?: Zoom["view"],
   *   live?: boolean, saving?: boolean }} options
   */
  constructor(
    context,
    { width, height, theme, scale = 1, layers, view = { factor: 1, shift: [0, 0] }, live = false, saving = false },
  ) {
    this.context = /** @type {Context} */ (context);
    this.width = width;
    this.height = height;
    this.theme = theme;
    this.scale = scale;
    this.layers = layers;
    this.view = view;
    this.live = live;
    this.saving = saving;
    this.em = theme.em;
  }

  /**
   * Words that ask for a gesture. They are left out of a saved picture, and also, unless the gesture works `alone`, where no Python answers.
   * @param {string} text
   */
  hint(text, { alone = false } = {}) {
    return this.saving || !(alone || this.live) ? "" : text;
  }

  /** The panel's text alternative. @param {string} text */
  describe(text) {
    this.description = text;
  }

  /**
   * Something to handle at a point: { label, click() }, or { label, move(at, by), release() } to drag.
   * For a handle that only goes round, `turn(radians)` takes the arrow keys. Where no Python answers,
   * only a handle that works `alone` is offered. Returns whether this one is.
   * @type {(id: string, at: number[], options: Handle) => boolean}
   */
  handle(id, at, options) {
    const { x, y, width, height } = this.plane?.window ?? { x: NaN, y: NaN, width: 0, height: 0 };
    const offered = this.live || Boolean(options.alone);
    const hidden = at[0] < x || at[1] < y || at[0] > x + width || at[1] > y + height;
    if (offered) this.handles.set(id, { at, hidden, ...options });
    return offered && !this.saving;
  }

  /**
   * Tooltips on hover, tap or arrow keys. `explain(index)` gives lines: strings or { text, order }.
   * @type {(points: number[][], explain: (index: number) => TipLine[], reach?: number) => void}
   */
  spots(points, explain, reach = 18) {
    this.spotted = { points, explain, reach };
  }

  /** @param {(at: number[]) => void} action */
  onClick(action, { alone = false } = {}) {
    if (this.live || alone) this.clicked = action;
  }

  /** Dragging anywhere on the panel, or arrow keys on it: { move(at, by), release() }. @param {Drag} options */
  onDrag(options) {
    this.dragged = options;
  }

  /**
   * Call `draw(pen)` only when one of `inputs` is a new value; otherwise reuse what it made.
   * @type {(name: string, inputs: unknown[], draw: (pen: Pen) => void) => void}
   */
  layer(name, inputs, draw) {
    if (!this.layers) return draw(this);
    const key = [...inputs, this.width, this.height, this.scale, this.theme, this.view];
    let layer = this.layers.get(name);
    if (!layer || key.some((value, index) => value !== layer?.key[index])) {
      const canvas = layer?.canvas ?? document.createElement("canvas");
      this.layers.set(name, (layer = { canvas, key, pen: new Pen(cleared(canvas, this), this) }));
      draw(layer.pen);
    }
    this.title = layer.pen.title || this.title;
    this.description = layer.pen.description || this.description;
    this.spotted = layer.pen.spotted ?? this.spotted;
    this.clicked = layer.pen.clicked ?? this.clicked;
    if (layer.pen.plane) this.plane = { ...layer.pen.plane, ...this.plane };
    this.context.globalAlpha = 1;
    return this.context.drawImage(layer.canvas, 0, 0, this.width, this.height);
  }

  /**
   * Stroke or fill whatever `trace(context)` adds to a new path.
   * @type {(trace: (context: Context) => void, style: Style) => void}
   */
  path(trace, style) {
    this.#paths([[]], trace, style);
  }

  /**
   * Many small paths rasterise much faster than one with thousands of parts.
   * @type {(points: number[][], trace: (context: Context, point: number[]) => void, style: Style) => void}
   */
  #paths(items, trace, { colour, fill, width = 1, dash = [], alpha = 1 }) {
    const { context } = this;
    context.globalAlpha = alpha;
    if (fill !== undefined) context.fillStyle = this.theme.colour(fill);
    if (colour !== undefined) {
      Object.assign(context, { strokeStyle: this.theme.colour(colour), lineWidth: width });
      context.setLineDash(dash);
    }
    for (const item of items) {
      context.beginPath();
      trace(context, item);
      if (fill !== undefined) context.fill();
      if (colour !== undefined) context.stroke();
    }
  }

  /**
   * Run `draw` with everything outside the traced path hidden.
   * @type {(trace: (context: Context) => void, draw: () => void) => void}
   */
  clip(trace, draw) {
    this.context.save();
    this.context.beginPath();
    trace(this.context);
    this.context.clip();
    draw();
    this.context.restore();
  }

  /** @type {(points: number[][], style: Style) => void} */
  line(points, style) {
    this.path((context) => points.forEach(([x, y]) => context.lineTo(x, y)), style);
  }

  /** @type {(points: number[][], style: Style) => void} */
  shape(points, style) {
    this.path((context) => {
      points.forEach(([x, y]) => context.lineTo(x, y));
      context.closePath();
    }, style);
  }

  /** @type {(box: Box, style: Style) => void} */
  box({ x, y, width, height }, style) {
    this.path((context) => context.rect(x, y, width, height), style);
  }

  /** @type {(centre: number[], radius: number, style: Style) => void} */
  circle([x, y], radius, style) {
    this.path((context) => context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI), style);
  }

  /**
   * Marks of one style: "circle", "square", "diamond", "triangle" or (stroked) "cross".
   * @type {(points: number[][], radius: number, style: Style, symbol?: string) => void}
   */
  dots(points, radius, style, symbol = "circle") {
    /** @type {(context: Context, point: number[]) => void} */
    const trace = (context, [x, y]) => {
      if (symbol === "circle") {
        context.arc(x, y, radius, 0, 2 * Math.PI);
      } else if (symbol === "cross") {
        for (const side of [-radius, radius]) {
          context.moveTo(x - radius, y - side);
          context.lineTo(x + radius, y + side);
        }
      } else {
        for (const [across, down] of SYMBOLS[symbol]) context.lineTo(x + across * radius, y + down * radius);
        context.closePath();
      }
    };
    this.#paths(points, trace, style);
  }

  /** @type {(from: number[], to: number[], style: Style & { head?: number }) => void} */
  arrow(from, to, { head = 8, ...style }) {
    const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
    /** @type {(length: number, turn: number) => number[]} */
    const back = (length, turn) => [
      to[0] - length * Math.cos(heading + turn),
      to[1] - length * Math.sin(heading + turn),
    ];
    this.line([from, back(head * 0.7, 0)], style);
    this.shape([to, back(head, 0.42), back(head, -0.42)], { fill: style.colour, alpha: style.alpha });
  }

  /**
   * `size` is in ems. Text wider than `most` pixels is cut short with an ellipsis.
   * @type {(text: string, at: number[], style?: TextStyle) => void}
   */
  text(text, [x, y], { colour = "ink", align = "center", size = 1, bold = false, halo = false, turn = 0, most } = {}) {
    const { context } = this;
    let shown = text;
    for (let keep = Math.min(text.length, 200); most && keep > 1 && this.measure(shown, size, bold) > most; keep -= 1) {
      shown = `${text.slice(0, keep - 1)}…`;
    }
    this.#setFont(size, bold);
    context.save();
    context.translate(x, y);
    context.rotate(turn);
    Object.assign(context, { textAlign: align, textBaseline: "middle", globalAlpha: 1 });
    if (halo) {
      Object.assign(context, { strokeStyle: this.theme.colour("paper"), lineWidth: 4 });
      context.setLineDash([]);
      context.strokeText(shown, 0, 0);
    }
    context.fillStyle = this.theme.colour(colour);
    context.fillText(shown, 0, 0);
    context.restore();
  }

  /** @param {string} text */
  measure(text, size = 1, bold = false) {
    this.#setFont(size, bold);
    return this.context.measureText(text).width;
  }

  /**
   * Wrapped text from the top `y` down. Returns the y below it.
   * @type {(text: string, at: number[], width: number, style?: TextStyle) => number}
   */
  paragraph(text, [x, y], width, style = {}) {
    const { size = 1, bold = false } = style;
    const lines = [""];
    for (const word of text.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`.trim();
      if (lines.at(-1) && this.measure(longer, size, bold) > width) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    const leading = 1.3 * size * this.em;
    lines.forEach((line, row) => this.text(line, [x, y + (row + 0.5) * leading], { align: "left", ...style }));
    return y + lines.length * leading;
  }

  /**
   * A label as it looks everywhere: its letter on its colour.
   * @type {(label: number, at: number[], radius?: number, outline?: Colour) => void}
   */
  chip(label, at, radius = 0.8 * this.em, outline = "paper") {
    this.circle(at, radius, { fill: label, colour: outline, width: 1.5 });
    this.text(letter(label), [at[0], at[1] + 0.5], { colour: "#10141a", bold: true, size: (1.25 * radius) / this.em });
  }

  /**
   * A title and a legend of { name, colour, mark, dash, symbol }, mark being "line", "dots", "both",
   * "ring" or "area". Returns the box left for the picture. Also the default text alternative.
   * @type {(title: string, legend?: LegendEntry[]) => Box}
   */
  heading(title, legend = []) {
    const { em } = this;
    this.title ||= title;
    this.description ||= title;
    let y = this.paragraph(title, [0, 0], this.width - 2 * em, { bold: true });
    let x = Infinity;
    for (const entry of legend) {
      const width = 2.1 * em + this.measure(entry.name, 0.93) + 0.7 * em;
      if (x + width > this.width + 0.7 * em) [x, y] = [0, y + 1.3 * em];
      this.#key(entry, [x + 0.85 * em, y - 0.6 * em]);
      const style = { align: "left", size: 0.93, colour: "muted", most: this.width - 2 * em };
      this.text(entry.name, [x + 2 * em, y - 0.6 * em], style);
      x += width;
    }
    return { x: 0, y: y + 0.3 * em, width: this.width, height: Math.max(this.height - y - 0.3 * em, 20) };
  }

  /** @type {(entry: LegendEntry, at: number[]) => void} */
  #key({ colour, mark = "line", dash = [], symbol = "circle", alpha = 0.6 }, [x, y]) {
    const half = 0.8 * this.em;
    if (mark === "area" || mark === "bars") {
      this.box({ x: x - half, y: y - half / 2, width: 2 * half, height: half }, { fill: colour, alpha });
    } else if (mark === "ring") {
      this.circle([x, y], 4.5, { colour, width: 1.5 });
    } else if (mark !== "dots") {
      this.line(
        [
          [x - half, y],
          [x + half, y],
        ],
        { colour, width: 2.2, dash },
      );
    }
    if (mark === "dots" || mark === "both") {
      this.dots([[x, y]], 3.8, symbol === "cross" ? { colour, width: 1.8 } : { fill: colour }, symbol);
    }
  }

  /** @type {(size: number, bold: boolean) => void} */
  #setFont(size, bold) {
    this.context.font = `${bold ? 650 : 400} ${(size * this.em).toFixed(1)}px ${this.theme.font}`;
  }
}
