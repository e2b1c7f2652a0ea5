import "./address.js";
import { element } from "./dom.js";
import * as link from "./link.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { saveImage } from "./save.js";
import { readTheme } from "./theme.js";

/**
 * The frame round a module in figures/. That module's default export is called once with the figure,
 * when `figure.data` is first there; it adds panels, and may return a function to call on all data.
 */
export class Figure {
  data = null;
  panels = [];
  numbers = [];
  #text = "";
  #awaited = 0;
  #held = false;
  #postponed = null;
  #frame = 0;
  #closers = [];

  constructor(parent, kind, build) {
    this.kind = kind;
    this.build = build;
    this.numberList = element("dl", { class: "numbers" });
    this.top = element("div", { class: "top" }, this.numberList);
    this.body = element("div", { class: "panels" });
    this.root = element("div", { class: "figure", "data-kind": kind });
    this.root.figure = this; // for browser tests, and for the curious
    parent.append(this.root);
    document.fonts.ready.then(() => this.redraw());
  }

  receive(envelope, text, component) {
    if (!this.root.isConnected) return; // the visitor left while the modules were loading
    this.component = component;
    this.theme = readTheme(this.root);
    link.confirm(this, envelope.seen);
    // A handle must not snap back: wait for the end of a drag, and for the answer to the last change.
    if (this.#held) this.#postponed = [envelope, text, component];
    else if (envelope.seen >= this.#awaited) this.#accept(envelope, text);
    this.redraw();
  }

  #accept(envelope, text) {
    if (text === this.#text) return this.showNumbers(this.numbers, true);
    const first = this.data === null;
    [this.#text, this.#awaited, this.data] = [text, 0, envelope.data];
    this.showNumbers(envelope.numbers);
    if (first) {
      this.update = this.build(this);
      queueMicrotask(() => link.confirm(this, envelope.seen)); // only now is it known to be a picture
    }
    return this.update?.(this.data);
  }

  /** Change settings in the URL; null restores a default. The page runs again and sends new data. */
  set(values) {
    this.#awaited = link.send(this, values);
  }

  /** Run the page (or just the fragment round this figure) again; Python reads this with `message`. */
  send(message) {
    this.component.setTriggerValue("message", message);
  }

  hold() {
    this.#held = true;
  }

  letGo() {
    const postponed = this.#postponed;
    [this.#held, this.#postponed] = [false, null];
    if (postponed) this.receive(...postponed);
  }

  /** A canvas, drawn by `draw(pen)`. `height` is a share of the first screen, or 0 to fill a column. */
  panel({ parent = this.body, grow = 1, basis = 300, height = 1 }, draw) {
    if (!this.panels.length) {
      this.top.append(element("button", { class: "save", click: () => saveImage(this) }, "Save image"));
      this.root.prepend(this.top, this.body);
    }
    const panel = new Panel(this, draw);
    panel.node.style.flex = parent === this.body ? `${grow} 1 ${basis}px` : `${height ? 0 : 1} 0 auto`;
    panel.node.style.minHeight = height ? `calc(var(--stage) * ${height})` : "11em";
    parent.append(panel.node);
    this.panels.push(panel);
    return panel;
  }

  /** A stack, to be the `parent` of panels, a player or buttons. */
  column({ grow = 1, basis = 300 } = {}) {
    return this.body.appendChild(element("div", { class: "column", style: `flex: ${grow} 1 ${basis}px` }));
  }

  player(parent = this.root) {
    const player = new Player(() => this.redraw());
    parent.append(player.node);
    this.onClose(() => player.pause());
    return player;
  }

  /** A row of buttons, from { label: action }. Returns them in the same order. */
  buttons(actions, parent = this.root) {
    const buttons = Object.entries(actions).map(([label, click]) => element("button", { click }, label));
    parent.append(element("div", { class: "tools" }, ...buttons));
    return buttons;
  }

  /** Replace the numbers above the figure with a list of { label, value, note, colour }. */
  showNumbers(numbers, always = false) {
    if (!always && JSON.stringify(numbers) === JSON.stringify(this.numbers)) return;
    this.numbers = numbers;
    const tile = ({ label, value, note, colour }) =>
      element(
        "div",
        { style: colour ? `border-color: ${this.theme.colour(colour)}` : undefined },
        element("dt", {}, label),
        element("dd", {}, element("b", {}, value), element("small", {}, note ?? "")),
      );
    this.numberList.replaceChildren(...numbers.map(tile));
  }

  /** Draw all panels before the next frame, however often this is called. */
  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const shown = this.panels.filter((panel) => panel.width > 0);
      for (const panel of shown) panel.paint();
      if (shown.length) this.root.dispatchEvent(new Event("painted", { bubbles: true, composed: true }));
    });
  }

  onClose(action) {
    this.#closers.push(action);
  }

  close() {
    for (const action of this.#closers) action();
    cancelAnimationFrame(this.#frame);
    this.root.remove();
  }
}
