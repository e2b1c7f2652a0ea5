/** @import { Context, Drag, Handle, Layers, TipLine } from "./pen.js" */
/** @import { SvgContext } from "./svg.js" */
import { element, isOnPaper } from "./dom.js";
import { cleared, Pen } from "./pen.js";
import { labelColour, letter } from "./theme.js";
import { Zoom } from "./zoom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 8;
const KEY_PAUSE_MS = 350;

/** A canvas with real buttons laid over it, so that mouse, touch and keyboard all reach its handles. */
export class Panel {
  width = 0;
  height = 0;
  /** @type {Layers} */
  layers = new Map();
  /** @type {Map<string, Handle & { at: number[], hidden: boolean, node: HTMLElement }>} */
  #handles = new Map();
  /** @type {Pen | null} */
  #pen = null;
  /** @type {unknown} */
  #data = null;
  #spot = -1;
  #keyTimer = 0;
  #panned = false;

  /**
   * @param {Board<unknown>} board
   * @param {(pen: Pen) => void} draw
   */
  constructor(board, draw) {
    this.board = board;
    this.draw = draw;
    this.canvas = element("canvas", {
      role: "img",
      pointermove: (event) => event.buttons || this.#hover(event),
      pointerleave: (event) => event.pointerType === "touch" || this.#showSpot(-1),
      pointerdown: (event) => {
        this.#panned = false;
        this.#hover(event);
        if (this.#dragged) this.#drag(event, () => this.#dragged ?? {});
      },
      click: (event) => this.#panned || this.#pen?.clicked?.(this.#at(event)),
      keydown: (event) => this.#walk(event),
      blur: () => this.#showSpot(-1),
    });
    this.tooltip = element("div", { class: "tip", role: "status", hidden: "" });
    this.zoom = new Zoom(() => board.zoomed());
    // A plain wheel must scroll the page. A pinch on a trackpad arrives with ctrlKey set.
    const wheel = (/** @type {WheelEvent} */ event) => {
      if (!this.#pen?.plane || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.zoom.by(Math.exp(-Math.max(-50, Math.min(50, event.deltaY)) / 100), this.#at(event));
    };
    this.node = element("div", { class: "panel", wheel }, this.canvas, this.zoom.node, this.tooltip);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [Math.round(contentRect.width), Math.round(contentRect.height)];
      board.redraw();
    });
    observer.observe(this.node);
    board.onClose(() => observer.disconnect());
  }

  get zoomNumbers() {
    return this.zoom.numbers;
  }

  set zoomNumbers(numbers) {
    this.zoom.numbers = numbers;
  }

  get title() {
    return this.#pen?.title ?? "";
  }

  /**
   * What a drag on the canvas itself moves: the figure's own choice, or else the magnified plane.
   * @returns {Drag | null}
   */
  get #dragged() {
    /** @type {Drag["move"]} */
    const pan = (_, by) => {
      this.#panned ||= Math.hypot(...by) > 1;
      this.zoom.pan(by);
    };
    return this.#pen?.dragged ?? (this.zoom.active && this.#pen?.plane ? { move: pan } : null);
  }

  paint() {
    const size = { width: this.width, height: this.height, scale: devicePixelRatio };
    const pen = this.paintOn(cleared(this.canvas, size), { ...size, layers: this.layers, saving: isOnPaper() });
    if (this.#data !== this.board.data) this.#showSpot(-1); // the tooltip was about the old data
    [this.#pen, this.#data] = [pen, this.board.data];
    if (this.canvas.ariaLabel !== pen.description) this.canvas.setAttribute("aria-label", pen.description);
    this.canvas.style.touchAction = this.#dragged ? "none" : "";
    this.canvas.style.cursor = this.#dragged ? "grab" : pen.clicked ? "pointer" : "";
    if (pen.spotted || this.#dragged) this.canvas.tabIndex = 0;
    this.zoom.plane = pen.plane;
    this.#placeHandles(pen.handles);
  }

  /** @type {(context: Context | SvgContext, options: Partial<ConstructorParameters<typeof Pen>[1]>) => Pen} */
  paintOn(context, options) {
    const { theme, live } = this.board;
    const pen = new Pen(context, {
      width: this.width,
      height: this.height,
      theme,
      live,
      view: this.zoom.view,
      ...options,
    });
    this.draw(pen);
    return pen;
  }

  /** @param {Pen["handles"]} wanted */
  #placeHandles(wanted) {
    for (const [id, handle] of this.#handles) {
      if (!wanted.has(id)) handle.node.remove();
      if (!wanted.has(id)) this.#handles.delete(id);
    }
    for (const [id, options] of wanted) {
      const handle = { ...options, node: this.#handles.get(id)?.node ?? this.#makeHandle(id, options) };
      this.#handles.set(id, handle);
      handle.node.style.transform = `translate(${handle.at[0]}px, ${handle.at[1]}px)`;
      handle.node.hidden = handle.hidden && !this.board.held;
      const label = handle.move ? `${handle.label}: drag, or use the arrow keys` : handle.label;
      if (handle.node.title !== label) handle.node.title = handle.node.ariaLabel = label;
    }
  }

  /** @type {(id: string, handle: Handle) => HTMLElement} */
  #makeHandle(id, { move }) {
    const current = () => this.#handles.get(id) ?? {};
    const button = element("button", {
      class: move ? "handle drags" : "handle",
      "data-handle": id,
      click: () => this.#handles.get(id)?.click?.(),
      pointerdown: (event) => move && this.#drag(event, current),
      keydown: (event) => move && this.#nudge(event, current()),
    });
    return this.node.appendChild(button);
  }

  /** @type {(start: PointerEvent, current: () => Drag & { at?: number[] }) => void} */
  #drag(start, current) {
    const target = /** @type {HTMLElement} */ (start.currentTarget);
    const listening = new AbortController();
    let last = this.#at(start);
    let moved = false;
    const grip = current().at?.map((value, axis) => value - last[axis]) ?? [0, 0];
    const move = (/** @type {PointerEvent} */ event) => {
      const at = this.#at(event);
      moved = true;
      this.#showSpot(-1);
      current().move?.(this.#inside([at[0] + grip[0], at[1] + grip[1]]), [at[0] - last[0], at[1] - last[1]]);
      last = at;
      this.board.redraw();
    };
    const end = () => {
      listening.abort();
      if (moved) current().release?.();
      this.board.letGo();
    };
    this.board.hold();
    target.setPointerCapture(start.pointerId);
    target.addEventListener("pointermove", move, { signal: listening.signal });
    target.addEventListener("lostpointercapture", end, { signal: listening.signal });
  }

  /** @type {(event: KeyboardEvent, handle: Drag & { at?: number[] }) => void} */
  #nudge(event, handle) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const by = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 1 : KEY_PIXELS));
    const from = handle.at ?? [this.width / 2, this.height / 2];
    this.board.hold();
    if (handle.turn) handle.turn(((-by[0] - by[1]) / KEY_PIXELS) * (Math.PI / 90));
    else handle.move?.((handle.at = this.#inside([from[0] + by[0], from[1] + by[1]])), by);
    this.board.redraw();
    clearTimeout(this.#keyTimer);
    this.#keyTimer = setTimeout(() => {
      handle.release?.();
      this.board.letGo();
    }, KEY_PAUSE_MS);
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    if (this.#dragged) return this.#nudge(event, this.#dragged);
    const count = this.#pen?.spotted?.points.length;
    if (event.key === "Escape") return this.#showSpot(-1);
    if (!count || !(event.key in ARROWS)) return undefined;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    return this.#showSpot((Math.max(this.#spot, across + down < 0 ? 0 : -1) + across + down + count) % count);
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    const { points = [], reach = 0 } = this.#pen?.spotted ?? {};
    const [x, y] = this.#at(event);
    let [nearest, least] = [-1, reach];
    points.forEach((point, index) => {
      const distance = Math.hypot(point[0] - x, point[1] - y);
      if (distance < least) [nearest, least] = [index, distance];
    });
    this.#showSpot(nearest);
  }

  /** @param {number} index */
  #showSpot(index) {
    this.#spot = index;
    this.tooltip.hidden = index < 0;
    if (index < 0 || !this.#pen?.spotted) return;
    const { points, explain } = this.#pen.spotted;
    const chip = (/** @type {number} */ label) =>
      element("span", { class: "chip", style: `background: ${labelColour(label)}` }, letter(label));
    const row = (/** @type {TipLine} */ line) =>
      typeof line === "string"
        ? element("div", {}, line)
        : element("div", {}, element("span", { class: "lead" }, line.text), ...line.order.map(chip));
    this.tooltip.replaceChildren(...explain(index).map(row));
    const [x, y] = points[index];
    const { offsetWidth: width, offsetHeight: height } = this.tooltip;
    this.tooltip.style.left = `${Math.max(0, Math.min(x - width / 2, this.width - width))}px`;
    this.tooltip.style.top = `${y > height + 12 ? y - height - 12 : y + 14}px`;
  }

  /**
   * @param {MouseEvent} event
   * @returns {number[]}
   */
  #at(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {number[]} pixel */
  #inside([x, y]) {
    return [Math.max(0, Math.min(this.width, x)), Math.max(0, Math.min(this.height, y))];
  }
}
