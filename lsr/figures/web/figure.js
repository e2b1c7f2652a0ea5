import { element, setText } from "./dom.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { Plot } from "./plot.js";
import { readTheme } from "./theme.js";

/**
 * The frame round a module in figures/. That module's default export is called once with the figure, when
 * `figure.data` is first there. It adds panels, and may return a function to call with each new `data`.
 * Charts that it does not place with `figure.chart` follow its panels.
 */
export class Figure {
  data = null;
  charts = [];
  numbers = {};
  tiles = [];
  panels = [];
  held = false;
  following = false;
  #view;
  #update;
  #gesture;
  #changing;
  #frame = 0;
  #closers = [];

  constructor(view, kind) {
    this.#view = view;
    this.kind = kind;
    /** Whether Python is there to answer `set`. If not, offer only what the browser computes by itself. */
    this.live = view.live;
    this.host = view.host;
    this.tileList = element("dl", { class: "numbers" });
    this.body = element("div", { class: "panels" });
    this.caption = element("p", { class: "says" });
    const top = element("div", { class: "top" }, this.tileList, view.tools);
    this.root = element("div", { class: "figure", "data-kind": kind }, top, this.body, this.caption);
    this.#changing = [top, this.caption];
    this.root.figure = this; // for browser tests
    view.node.append(this.root);
    document.fonts.ready.then(() => this.restyle());
  }

  /** The link's settings, as text. */
  get query() {
    return this.#view.envelope.query;
  }

  receive(drawing) {
    const first = this.data === null;
    Object.assign(this, {
      drawing,
      data: drawing.data,
      charts: drawing.charts,
      numbers: drawing.numbers,
      tiles: drawing.tiles,
    });
    this.restyle();
    setText(this.caption, drawing.caption);
    if (first && this.kind) this.#update = this.host.modules[`figures/web/figures/${this.kind}.js`].default(this);
    this.charts.forEach((_, index) => this.panels.some((panel) => panel.chart === index) || this.chart(index));
    this.#update?.(this.data);
    for (const panel of this.panels) if (panel instanceof Plot) panel.node.hidden = !this.charts[panel.chart];
    const { only } = this.#view.envelope;
    if (only !== undefined) this.panels.forEach((panel, place) => place === only || panel.node.remove());
    this.root.classList.toggle("bare", !this.panels.length);
    this.#announce();
  }

  restyle() {
    if (!this.root.isConnected || !this.drawing) return;
    this.theme = readTheme(this.#view.node, this.drawing);
    for (const role of this.theme.roles) this.root.style.setProperty(`--${role}`, this.theme.colour(role));
    this.#showTiles();
    this.redraw();
  }

  /** Change settings; null restores a default. Python then sends new data. */
  set(values) {
    this.#view.setByHand(values);
  }

  /** The same during a drag, for a picture that Python redraws as the handle moves. Back undoes the whole drag. */
  follow(values) {
    this.following = true;
    this.#view.set(values, this.#gesture);
  }

  /** Put a number that the browser has computed in place of Python's. */
  setNumber(name, value, text, note) {
    this.numbers = { ...this.numbers, [name]: value };
    this.tiles = this.tiles.map((tile) => (tile.name === name ? { ...tile, text, note: note ?? tile.note } : tile));
    this.#showTiles();
    this.#announce();
  }

  /** Replace the caption, which a drag may have made untrue. */
  say(text) {
    setText(this.caption, text);
  }

  hold() {
    if (this.held) return;
    [this.held, this.#gesture] = [true, {}];
    // Numbers that change under the hand must neither move the picture nor lay out the whole page again.
    const boxes = this.#changing.map((node) => node.getBoundingClientRect());
    boxes.forEach(({ width, height }, at) => {
      this.#changing[at].style.cssText = `width: ${width}px; height: ${height}px; contain: size layout`;
    });
  }

  letGo() {
    this.held = this.following = false;
    for (const node of this.#changing) node.style.cssText = "";
    this.#view.resume();
  }

  /** A canvas, drawn by `draw(pen)`. In a column it shares the height by `grow`, and has at `least` so many ems. */
  panel(place, draw) {
    return this.#add(new Panel(this, draw), place);
  }

  /** The drawing's chart with this index. `cursor()` gives an x to mark; with `veil`, what is beyond is dimmed. */
  chart(index, { cursor, veil, ...place } = {}) {
    return this.#add(new Plot(this, index, { cursor, veil }), place);
  }

  #add(panel, { parent = this.body, grow = 1, basis = 300, least = 11 }) {
    panel.node.style.flex = parent === this.body ? `${grow} 1 ${basis}px` : `${grow} 0 0`;
    if (parent !== this.body) panel.node.style.minHeight = `${least}em`;
    parent.append(panel.node);
    this.panels.push(panel);
    return panel;
  }

  /** A stack, to be the `parent` of panels, a player, buttons or any element. */
  column({ grow = 1, basis = 300 } = {}) {
    return this.body.appendChild(element("div", { class: "column", style: `flex: ${grow} 1 ${basis}px` }));
  }

  /** A player, in a column or else under the panels. The link keeps the step at which it is left. */
  player(parent) {
    const player = new Player({
      changed: () => this.redraw(),
      linked: () => Number(this.query.frame) || undefined,
      rested: (frame) => this.root.isConnected && this.#view.set({ frame }, null),
    });
    if (parent) parent.append(player.node);
    else this.caption.before(player.node);
    this.onClose(() => player.close());
    return player;
  }

  /** A row of buttons, from { label: action }. Returns them in the same order. */
  buttons(actions, parent) {
    const buttons = Object.entries(actions).map(([label, click]) => element("button", { click }, label));
    const row = element("div", { class: "tools" }, ...buttons);
    if (parent) parent.append(row);
    else this.caption.before(row);
    return buttons;
  }

  /** Draw all panels before the next frame, however often this is called. */
  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const shown = this.panels.filter((panel) => panel.width > 0);
      for (const panel of shown) panel.paint();
      if (shown.length) this.root.dispatchEvent(new Event("painted", { bubbles: true }));
    });
  }

  onClose(action) {
    this.#closers.push(action);
  }

  close() {
    this.root.remove();
    for (const action of this.#closers) action();
    cancelAnimationFrame(this.#frame);
  }

  #announce() {
    this.root.dispatchEvent(new Event("numbers", { bubbles: true }));
  }

  /** Tiles are rewritten in place, since a drag changes them at every frame. */
  #showTiles() {
    const { tileList: list } = this;
    const blank = () => element("div", {}, element("dt"), element("dd", {}, element("b"), element("small")));
    while (list.children.length > this.tiles.length) list.lastChild.remove();
    this.tiles.forEach(({ name, label, text, note, colour }, at) => {
      const tile = list.children[at] ?? list.appendChild(blank());
      if (tile.dataset.name !== name) tile.dataset.name = name;
      tile.style.borderColor = colour ? `var(--${colour})` : "";
      tile.querySelectorAll("dt, b, small").forEach((node, part) => setText(node, [label, text, note ?? ""][part]));
    });
  }
}
