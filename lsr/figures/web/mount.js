// One figure in one element, with its controls and its menu. It shows what it is given, and keeps no settings.
/** @import { Store } from "./store.js" */
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { element, setText } from "./dom.js";
import { figureMenu } from "./menu.js";
import { explainTerms } from "./terms.js";

const NEAR = "400px";
const STAGE = { least: 250, most: 680, phone: 360, slack: 45 };

/**
 * The parts of a view that a page's section or a lesson's slide keeps, perhaps under labels of its own.
 * What is not listed is all kept.
 * @typedef {{ name: string, label: string }} Named
 * @typedef {{ panels?: number[] | null, controls?: Named[], tiles?: Named[] | null, caption?: boolean,
 *   at_end?: boolean }} Selection
 */

/**
 * @template {Named} Item
 * @param {Item[]} items
 * @param {Named[] | null | undefined} wanted
 * @returns {Item[]}
 */
export function selected(items, wanted) {
  if (!wanted) return items;
  return wanted.flatMap(({ name, label }) =>
    items.filter((item) => item.name === name).map((item) => ({ ...item, label: label || item.label })),
  );
}

export class Mount {
  /**
   * Whether the picture is that of the link: "shown" if so and finished, "partial" if later stages will come,
   * "outdated" if the link has moved on, and "waiting" if Python is still at the first stage.
   * @type {"outdated" | "waiting" | "partial" | "shown"}
   */
  state = "outdated";
  /** The envelope that is on the screen. @type {Py.Envelope | null} */
  envelope = null;
  /** The last that came, which waits while a handle is held. @type {Py.Envelope | null} */
  latest = null;
  /** @type {Board<unknown> | null} */
  board = null;
  near = true;
  /** Whether the hand may have moved the picture away from Python's data. */
  #touched = false;
  #stage = 0;
  #closing = new AbortController();

  /**
   * Without a `store` there is no Python, and the caller gives `receive` its envelopes. `view` is "" for the view
   * that the link names. With `fit`, the figure fills the first screen but for so many pixels.
   * @param {Element} parent
   * @param {Host} host
   * @param {{ store?: Store, view?: string, selection?: Selection, fit?: number }} [options]
   */
  constructor(parent, host, { store, view = "", selection = {}, fit } = {}) {
    this.host = host;
    this.store = store;
    this.view = view;
    this.selection = selection;
    this.fitMargin = fit;
    this.controls = new Controls((changes, gesture) => this.set(changes, gesture), store);
    this.bar = element("progress", { "aria-label": "Work done" });
    this.status = element("span");
    this.stop = element("button", { class: "quiet", click: () => this.#stopOrGoOn() });
    this.progress = element("p", { class: "progress", hidden: "" }, this.status, this.bar, this.stop);
    this.failure = element("p", { class: "failure", role: "alert", hidden: "" });
    this.menu = figureMenu(this);
    this.node = element("div", { class: "lsr", "data-view": view, "aria-busy": "true" }, this.failure, this.progress);
    Object.assign(this.node, { mount: this }); // for browser tests
    parent.append(this.node);
    store?.mounts.push(this);

    const { signal } = this.#closing;
    explainTerms(this.node, signal);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    if (fit !== undefined) observer.observe(this.node);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("resize", () => this.fit(), { signal });
  }

  /** Have the figure computed only while it is near the visible part of `root`. @param {Element | null} root */
  computeWhenNear(root) {
    this.near = false;
    const observer = new IntersectionObserver(
      (entries) => {
        this.near = entries.some((entry, at) => entry.isIntersecting && at === entries.length - 1);
        this.#enter(this.state);
        this.store?.refresh();
      },
      { root, rootMargin: NEAR },
    );
    observer.observe(this.node);
    this.#closing.signal.addEventListener("abort", () => observer.disconnect());
  }

  get inSight() {
    const { top, height } = this.node.getBoundingClientRect();
    return top + height / 2 > 0 && top < innerHeight;
  }

  /** The settings as text, with the changes that Python has not answered yet. @returns {Query} */
  get query() {
    const all = Object.entries({ ...this.latest?.query, ...this.store?.pending });
    return Object.fromEntries(all.flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]])));
  }

  /**
   * Change settings; null restores a default. Pass the gesture null for a change that Back should skip.
   * @param {Py.Ask["changes"]} changes
   * @param {object | null} [gesture]
   * @param {boolean} [byHand] The picture shows the change already, so older answers must not undo it.
   */
  set(changes, gesture = {}, byHand = false) {
    this.#touched ||= byHand;
    this.store?.change({ changes, origin: this, gesture, byHand });
  }

  /** @param {boolean} anew The visitor has gone to another link, so nothing of their hand's work stays. */
  outdate(anew) {
    this.#touched ||= anew;
    this.#enter("outdated");
  }

  /**
   * @param {Py.Envelope} envelope
   * @param {boolean} [isCurrent] False while further changes are on their way.
   */
  receive(envelope, isCurrent = true) {
    if (this.#closing.signal.aborted) return;
    this.latest = envelope;
    const { controls: wanted } = this.selection;
    const own = envelope.controls.filter(({ name, place }) => place === "own" && !["tab", "view"].includes(name));
    this.controls.show(wanted?.some(({ name }) => name === "*") ? own : selected(envelope.controls, wanted));
    this.#showProgress(envelope);
    this.resume();
    if (isCurrent) this.#enter(envelope.waiting ? "waiting" : envelope.progress ? "partial" : "shown");
    if (isCurrent && envelope.then && !envelope.progress) this.set(envelope.then, null);
  }

  /** Draw the latest envelope, unless a handle is held or its move is unanswered: it would snap back. */
  resume() {
    const { latest, envelope } = this;
    if (!latest?.drawing || (this.board?.held && !this.board.following) || this.store?.awaitsHand(this)) return;
    this.node.classList.toggle("waiting", latest.waiting);
    if (this.board) this.board.body.inert = latest.waiting;
    // While Python works, the last picture holds the place.
    if (latest.waiting) return;
    this.envelope = latest;
    if (this.board?.script !== latest.drawing.script) {
      this.board?.close();
      this.board = new Board(this, latest.drawing);
    }
    if (this.#touched || envelope?.id !== latest.id) this.board.receive(latest.drawing);
    else this.board.followLink();
    this.#touched = false;
    this.fit();
  }

  /** A promise that the picture is that of the link, though perhaps not its last stage. */
  async upToDate() {
    while (this.state === "outdated" || this.state === "waiting")
      await new Promise((resolve) => this.node.addEventListener("state", resolve, { once: true }));
  }

  /** Give the panels the height that is left on the first screen. */
  fit() {
    if (this.fitMargin === undefined || !this.board || this.board.held || !this.node.isConnected) return;
    const [whole, panels] = [this.node, this.board.body].map((node) => node.getBoundingClientRect());
    let top = panels.top;
    for (let node = /** @type {Element | null} */ (this.node); node; node = node.parentElement) top += node.scrollTop;
    const room = innerHeight - top - (whole.bottom - panels.bottom) - this.fitMargin;
    const isAlone = this.board.panels.filter(({ node }) => node.isConnected).length === 1;
    const most = Math.min(STAGE.most, Math.max((isAlone ? 0.65 : 0.48) * whole.width, 440));
    const stage = whole.width < 600 ? STAGE.phone : Math.floor(Math.max(STAGE.least, Math.min(room, most)));
    // A caption that gains and loses a line must not make the panels jump each time.
    if (stage >= this.#stage && stage < this.#stage + STAGE.slack) return;
    this.#stage = stage;
    this.node.style.setProperty("--stage", `${stage}px`);
  }

  close() {
    this.#closing.abort();
    this.board?.close();
    this.node.remove();
  }

  /** @param {Mount["state"]} state */
  #enter(state) {
    this.node.dataset.state = this.state = state;
    const atRest = state === "shown" || !this.near || (state === "partial" && Boolean(this.latest?.query.paused));
    this.node.ariaBusy = String(!atRest);
    this.node.dispatchEvent(new Event("state", { bubbles: true }));
  }

  /** A search stops on what it has found, and other work where it is. */
  #stopOrGoOn() {
    this.set(this.latest?.then ?? { paused: this.query.paused ? null : 1 });
  }

  /** @param {Py.Envelope} envelope */
  #showProgress({ progress, query, failure, waiting }) {
    this.failure.hidden = !failure;
    setText(this.failure, failure && `This figure could not be computed (${failure}). Try other settings.`);
    this.progress.hidden = !progress;
    if (!progress) return;
    this.bar.value = progress.share;
    setText(this.status, query.paused && !waiting ? `Stopped: ${progress.text}` : progress.text);
    setText(this.stop, query.paused ? "Go on" : "Stop");
    this.stop.hidden = !this.store || waiting;
  }
}

/** An element that shows the store's notices, and says so when Python cannot be reached. @param {Store} store */
export function noticeBar(store) {
  const text = element("span");
  const dismiss = element("button", { class: "quiet", click: () => (node.hidden = true) }, "Dismiss");
  const node = element("p", { class: "lsr-notice", role: "alert", hidden: "" }, text, dismiss);
  /** @type {unknown} */
  let shown;
  store.addEventListener("change", () => {
    const lost = store.state === "unreachable";
    if (shown === (lost || store.notices)) return;
    shown = lost || store.notices;
    setText(
      text,
      lost ? "The server does not answer. Your settings are kept, and sent again." : store.notices.join(" "),
    );
    node.hidden = !text.textContent;
  });
  return node;
}
