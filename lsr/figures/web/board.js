/** @import { Mount } from "./mount.js" */
/** @import { Pen } from "./pen.js" */
import { element, setText } from "./dom.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { Plot } from "./plot.js";
import { readTheme } from "./theme.js";
import { readZooms, writeZooms } from "./zoom.js";

const ZOOM_REST_MS = 300;

/** @typedef {{ parent?: HTMLElement, grow?: number, basis?: number, least?: number }} Place */

/**
 * What a picture's script draws on. The script's default export is called once with the board. It adds panels, and
 * may return a function to call with each new `data`. Charts that it does not place with `chart` follow its panels.
 * The event "numbers" announces new numbers and words.
 * @template Data
 */
export class Board {
  /** @type {(Panel | Plot)[]} */
  panels = [];
  /** @type {Player<PlayerStep> | null} */
  playing = null;
  held = false;
  following = false;
  #mount;
  #started = false;
  #update = () => {};
  #gesture = {};
  #frame = 0;
  #zoomTimer = 0;
  /** @type {string | undefined} */
  #linkedZoom;
  /** @type {(() => void)[]} */
  #closers = [];

  /**
   * @param {Mount} mount
   * @param {Py.Drawn} drawing
   */
  constructor(mount, drawing) {
    this.#mount = mount;
    this.drawing = drawing;
    this.script = drawing.script;
    this.data = /** @type {Data} */ (drawing.data);
    this.charts = drawing.charts;
    this.numbers = drawing.numbers;
    this.words = drawing.words;
    this.tiles = drawing.tiles;
    /** Whether Python is there to answer `set`. If not, offer only what the browser computes by itself. */
    this.live = Boolean(mount.store);
    this.host = mount.host;
    this.body = element("div", { class: "panels" });
    /** Under the panels: a player, buttons, and the view's own controls. */
    this.under = element("div", { class: "under" }, mount.controls.node);
    this.tileList = element("dl", { class: "numbers" });
    this.caption = element("p", { class: "says", hidden: mount.selection.caption === false ? "" : undefined });
    const parts = [this.body, this.under, this.tileList, this.caption, mount.menu];
    this.root = element("div", { class: "figure", "data-script": this.script }, ...parts);
    Object.assign(this.root, { board: this }); // for browser tests
    mount.node.append(this.root);
    this.theme = readTheme(mount.node, drawing);
    document.fonts.ready.then(() => this.restyle());
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const restyle = () => this.restyle();
    scheme.addEventListener("change", restyle);
    this.onClose(() => scheme.removeEventListener("change", restyle));
  }

  /** The link's settings, as text. */
  get query() {
    return this.#mount.query;
  }

  /** The player's step and the zoom, as a link holds them. */
  get viewing() {
    return { frame: this.playing?.linkText ?? null, zoom: writeZooms(this.panels) || null };
  }

  /** Whether the section or slide keeps the panel with this index. @param {number} index */
  shows(index) {
    return this.#mount.selection.panels?.includes(index) ?? true;
  }

  /** @param {Py.Drawn} drawing */
  receive(drawing) {
    const { charts, numbers, words, tiles, data } = drawing;
    Object.assign(this, { drawing, data, charts, numbers, words, tiles });
    this.restyle();
    this.say(drawing.caption);
    if (!this.#started && this.script) {
      const start = /** @type {Script<Data>} */ (this.host.modules[this.script].default);
      const update = start(this);
      this.#update = () => update?.(this.data);
    }
    this.#started = true;
    const placed = this.panels.flatMap((panel) => (panel instanceof Plot ? [panel.chart] : []));
    for (const index of charts.keys()) if (!placed.includes(index)) this.chart(index);
    this.#update();
    for (const panel of this.panels) if (panel instanceof Plot) panel.node.hidden = !this.charts[panel.chart];
    for (const column of this.body.querySelectorAll(".column.thinned"))
      column.toggleAttribute("hidden", !column.querySelector(".panel"));
    this.root.classList.toggle("bare", !this.panels.length);
    this.followLink();
    this.#announce();
  }

  /** Take the player's step and the zoom from the link, if they have changed there. */
  followLink() {
    const { zoom } = this.query;
    if (zoom !== this.#linkedZoom && !this.#zoomTimer) readZooms(this.panels, zoom);
    this.#linkedZoom = zoom;
    this.playing?.followLink();
    this.redraw();
  }

  /** A panel has been zoomed or panned by hand. */
  zoomed() {
    clearTimeout(this.#zoomTimer);
    this.#zoomTimer = setTimeout(() => {
      this.#zoomTimer = 0;
      this.#mount.set({ zoom: this.viewing.zoom });
      this.#linkedZoom = this.query.zoom;
    }, ZOOM_REST_MS);
    this.redraw();
  }

  restyle() {
    if (!this.root.isConnected) return;
    this.theme = readTheme(this.#mount.node, this.drawing);
    this.root.style.colorScheme = this.theme.dark ? "dark" : "light"; // a notebook may not say which it is
    this.#showTiles();
    this.redraw();
  }

  /** Change settings; null restores a default. Python then sends new data. @param {Py.Ask["changes"]} changes */
  set(changes) {
    this.#mount.set(changes, {}, true);
  }

  /**
   * The same during a drag, for a picture that Python redraws as the handle moves. Back undoes the whole drag.
   * @param {Py.Ask["changes"]} changes
   */
  follow(changes) {
    this.following = true;
    this.#mount.set(changes, this.#gesture);
  }

  /**
   * Put a number that the browser has computed in place of Python's.
   * @param {string} name
   * @param {number} value
   * @param {string} text
   * @param {string} [note]
   */
  setNumber(name, value, text, note) {
    this.numbers = { ...this.numbers, [name]: value };
    this.tiles = this.tiles.map((tile) => (tile.name === name ? { ...tile, text, note: note ?? tile.note } : tile));
    this.#showTiles();
    this.#announce();
  }

  /** The same for the phrases that a page's sentences quote. @param {Record<string, string>} words */
  setWords(words) {
    this.words = { ...this.words, ...words };
    this.#announce();
  }

  /** Replace the caption, which a drag may have made untrue. Its shares and angles stand out. @param {string} text */
  say(text) {
    if (this.caption.textContent === text) return;
    const parts = text.split(/(\d[\d,.]*[%°])/);
    this.caption.replaceChildren(...parts.map((part, at) => (at % 2 ? element("b", {}, part) : part)));
  }

  hold() {
    if (this.held) return;
    [this.held, this.#gesture] = [true, {}];
    // Numbers that change under the hand must neither move the picture nor lay out the whole page again.
    const changing = [this.tileList, this.caption];
    const boxes = changing.map((node) => node.getBoundingClientRect());
    boxes.forEach(({ width, height }, at) => {
      changing[at].style.cssText = `width: ${width}px; height: ${height}px; contain: size layout`;
    });
  }

  letGo() {
    this.held = this.following = false;
    for (const node of [this.tileList, this.caption]) node.style.cssText = "";
    if (this.#mount.latest !== this.#mount.envelope) this.#mount.resume();
  }

  /**
   * A canvas, drawn by `draw(pen)`. In a column it shares the height by `grow`, and has at `least` so many ems.
   * @param {Place} place
   * @param {(pen: Pen) => void} draw
   */
  panel(place, draw) {
    return this.#add(new Panel(this, draw), place);
  }

  /**
   * The drawing's chart with this index. `cursor()` gives an x to mark; with `veil`, what is beyond is dimmed.
   * @param {number} index
   * @param {Place & { cursor?: () => number | undefined, veil?: boolean }} [options]
   */
  chart(index, { cursor, veil, ...place } = {}) {
    return this.#add(new Plot(this, index, { cursor, veil }), place);
  }

  /**
   * @template {Panel | Plot} Added
   * @param {Added} panel
   * @param {Place} place
   */
  #add(panel, { parent = this.body, grow = 1, basis = 300, least = 11 }) {
    panel.node.style.flex = parent === this.body ? `${grow} 1 ${basis}px` : `${grow} 0 0`;
    if (parent !== this.body) panel.node.style.minHeight = `${least}em`;
    if (this.shows(this.panels.length)) parent.append(panel.node);
    else parent.classList.add("thinned");
    this.panels.push(panel);
    return panel;
  }

  /** A stack, to be the `parent` of panels, a player, buttons or any element. It goes if all its panels do. */
  column({ grow = 1, basis = 300 } = {}) {
    return this.body.appendChild(element("div", { class: "column", style: `flex: ${grow} 1 ${basis}px` }));
  }

  /**
   * A player, in a column or else under the panels. The link keeps the step at which it is left.
   * @template {PlayerStep} Step
   * @param {HTMLElement} [parent]
   * @returns {Player<Step>}
   */
  player(parent) {
    /** @type {Player<Step>} */
    const player = new Player({
      opensAtEnd: this.#mount.selection.at_end,
      changed: () => this.redraw(),
      linked: () => this.query.frame,
      rested: (frame) => this.root.isConnected && this.#mount.set({ frame }),
    });
    if (parent) parent.append(player.node);
    else this.under.prepend(player.node);
    this.onClose(() => player.close());
    this.playing = player;
    return player;
  }

  /**
   * A row of buttons, from { label: action }. Returns them in the same order.
   * @param {Record<string, () => void>} actions
   * @param {HTMLElement} [parent]
   */
  buttons(actions, parent) {
    const buttons = Object.entries(actions).map(([label, click]) => element("button", { click }, label));
    const row = element("div", { class: "tools" }, ...buttons);
    if (parent) parent.append(row);
    else this.#mount.controls.node.before(row);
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

  /** @param {() => void} action */
  onClose(action) {
    this.#closers.push(action);
  }

  close() {
    this.root.remove();
    for (const action of this.#closers) action();
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#zoomTimer);
  }

  /** The tiles that the section or slide keeps. A note explains its own label, so only an interval outlives that. */
  get shownTiles() {
    const wanted = this.#mount.selection.tiles;
    if (!wanted) return this.tiles;
    return wanted.flatMap(({ name, label }) => {
      const tile = this.tiles.find((each) => each.name === name);
      if (!tile || !label) return tile ?? [];
      return { ...tile, label, note: `${name}_low` in this.numbers ? tile.note : "" };
    });
  }

  #announce() {
    this.root.dispatchEvent(new Event("numbers", { bubbles: true }));
  }

  /** Tiles are rewritten in place, since a drag changes them at every frame. */
  #showTiles() {
    const { tileList: list, shownTiles: tiles } = this;
    const blank = () => element("div", {}, element("dt"), element("dd", {}, element("b"), element("small")));
    while (list.children.length > tiles.length) list.lastChild?.remove();
    tiles.forEach(({ name, label, text, note, colour }, at) => {
      const tile = /** @type {HTMLElement} */ (list.children[at] ?? list.appendChild(blank()));
      if (tile.dataset.name !== name) tile.dataset.name = name;
      tile.style.borderColor = colour ? `var(--${colour})` : "";
      tile.querySelectorAll("dt, b, small").forEach((node, part) => setText(node, [label, text, note][part]));
    });
  }
}
