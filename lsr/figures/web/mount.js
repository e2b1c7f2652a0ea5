import { Asker } from "./asker.js";
import { Controls } from "./controls.js";
import { element, setText } from "./dom.js";
import { Figure } from "./figure.js";
import { saveMenu } from "./save.js";
import { explainTerms } from "./terms.js";

const POLL_MS = 400;
const STAGE = { least: 250, most: 680, phone: 360, slack: 45 };

/**
 * Put a figure with its controls in `parent`, then give `show` each envelope (see `Figure.envelope` in Python).
 *
 * The host has `modules` (the bundle) and `plotly()` (a promise of it). It may also have:
 *   ask(message)             send changes to Python; without it the figure is not `live`
 *   begin(query)             a gesture has begun, which Back should undo
 *   news(envelope, signal)   a promise that unfinished work has more to show
 *   page(drawing)            a promise of the HTML into which Save puts the figure
 *   fit                      pixels to leave free below the figure, which then fills the first screen
 */
export function mount(parent, host) {
  return new View(parent, host);
}

class View {
  envelope = null;
  figure = null;
  #asker;
  #awaited = 0;
  #postponed = null;
  #watching = new AbortController();
  #closing = new AbortController();
  #stage = 0;
  #left = false;

  constructor(parent, host) {
    this.host = host;
    this.live = Boolean(host.ask);
    this.#asker = new Asker(host);
    this.controls = new Controls(
      (changes, gesture) => this.set(changes, gesture),
      (name) => this.#asker.awaits(name),
    );
    this.noticeText = element("span");
    const dismiss = element("button", { click: () => (this.notice.hidden = true) }, "Dismiss");
    this.notice = element("div", { class: "notice", role: "alert", hidden: "" }, this.noticeText, dismiss);
    this.bar = element("progress", { "aria-label": "Work done" });
    this.status = element("span");
    this.stop = element("button", { click: () => this.set({ paused: this.envelope.query.paused ? null : 1 }, null) });
    this.progress = element("div", { class: "progress", hidden: "" }, this.status, this.bar, this.stop);
    const reveal = () => (this.revealer.ariaExpanded = String(this.node.classList.toggle("revealed")));
    this.revealer = element("button", { class: "toggle reveal", "aria-expanded": "false", click: reveal }, "Controls");
    this.tools = element("div", { class: "corner" }, this.progress, this.revealer, saveMenu(this));
    this.node = element("div", { class: "lsr" }, this.controls.node, this.notice);
    this.node.view = this; // for lessons and browser tests
    parent.append(this.node);

    const { signal } = this.#closing;
    explainTerms(this.node, signal);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    observer.observe(this.node);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("resize", () => this.fit(), { signal });
    document.addEventListener("visibilitychange", () => this.#watch(), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.figure?.restyle(), { signal });
  }

  /** The settings, with the changes that Python has not answered yet. */
  get query() {
    return this.#asker.expected;
  }

  /** The figure's numbers, with those that a drag has changed. The event "numbers" announces new ones. */
  get numbers() {
    return this.figure?.numbers ?? {};
  }

  /** Whether all that was asked for has been computed. */
  get settled() {
    return !this.#asker.busy && !this.envelope?.progress;
  }

  /** Change settings; null restores a default. Pass the gesture null for a change that Back should skip. */
  set(changes, gesture = {}) {
    if (!this.live || (this.#left && !gesture)) return 0;
    if (gesture) this.notice.hidden = true;
    this.node.ariaBusy = "true";
    return this.#asker.send(changes, gesture);
  }

  /** The same for a change made in the picture, which older answers must not undo. */
  setByHand(changes) {
    this.#awaited = this.set(changes);
  }

  /** The visitor has gone back or forward, so nothing more is asked about the view that they left. */
  forget() {
    this.#asker.forget();
    this.#watching.abort();
    this.#awaited = 0;
    this.#left = true;
    this.notice.hidden = true;
  }

  show(envelope) {
    if (this.#closing.signal.aborted) return;
    this.#left = false;
    this.#asker.confirm(envelope);
    if (envelope.notices.length) {
      setText(this.noticeText, envelope.notices.join(" "));
      this.notice.hidden = false;
    }
    this.node.classList.toggle("presenting", Boolean(envelope.present));
    this.revealer.hidden = !envelope.present || !envelope.controls.length;
    this.controls.show(envelope.controls);
    this.#postponed = envelope;
    this.resume();
  }

  /** Draw the newest envelope, unless a handle is held or its move is unanswered: it would snap back. */
  resume() {
    const envelope = this.#postponed;
    if (!envelope || (this.figure?.held && !this.figure.following) || envelope.seen < this.#awaited) return;
    const before = this.envelope;
    const answered = this.#awaited > 0;
    [this.envelope, this.#postponed, this.#awaited] = [envelope, null, 0];
    // While Python works, the last picture of the same view holds the place.
    const keep = envelope.waiting && before?.view === envelope.view && before?.path === envelope.path;
    if (!keep && this.figure?.kind !== envelope.drawing.kind) {
      this.figure?.close();
      this.figure = new Figure(this, envelope.drawing.kind);
    }
    if (!keep && (answered || before?.waiting || before?.id !== envelope.id || !this.figure.data))
      this.figure.receive(envelope.drawing);
    else this.figure.restyle();
    this.figure.root.classList.toggle("waiting", Boolean(envelope.waiting));
    this.figure.body.inert = Boolean(envelope.waiting);
    this.#showProgress(envelope);
    this.node.ariaBusy = String(!this.settled && !envelope.query.paused);
    this.fit();
    this.#watch();
    if (envelope.then && !this.#asker.busy) this.set(envelope.then, null);
  }

  #showProgress({ progress, query }) {
    this.progress.hidden = !progress;
    if (!progress) return;
    this.bar.value = progress.share;
    setText(this.status, query.paused ? `Stopped: ${progress.text}` : progress.text);
    setText(this.stop, query.paused ? "Go on" : "Stop");
    this.stop.hidden = !this.live;
  }

  /** Ask for the next stage of unfinished work, but only while someone can see it. */
  async #watch() {
    this.#watching.abort();
    const { envelope } = this;
    if (!this.live || !envelope?.progress || envelope.query.paused || document.hidden) return;
    const { signal } = (this.#watching = new AbortController());
    const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));
    await (this.host.news?.(envelope, signal) ?? pause()).catch(pause);
    if (!signal.aborted && !this.#asker.busy) this.#asker.send({});
  }

  /** Give the panels the height that is left on the first screen. */
  fit() {
    if (this.host.fit === undefined || !this.figure || this.figure.held || !this.node.isConnected) return;
    const [whole, panels] = [this.node, this.figure.body].map((node) => node.getBoundingClientRect());
    let top = panels.top;
    for (let node = this.node; node; node = node.parentElement) top += node.scrollTop;
    const room = innerHeight - top - (whole.bottom - panels.bottom) - this.host.fit;
    const most = Math.min(STAGE.most, Math.max(0.48 * whole.width, 440));
    const stage = whole.width < 600 ? STAGE.phone : Math.floor(Math.max(STAGE.least, Math.min(room, most)));
    // A caption that gains and loses a line must not make the panels jump each time.
    if (stage >= this.#stage && stage < this.#stage + STAGE.slack) return;
    this.#stage = stage;
    this.node.style.setProperty("--stage", `${stage}px`);
  }

  close() {
    this.#closing.abort();
    this.#watching.abort();
    this.#asker.forget();
    this.figure?.close();
    this.node.remove();
  }
}
