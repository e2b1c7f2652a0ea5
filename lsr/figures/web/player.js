import { element, prefersStillness, setText } from "./dom.js";

const REST_MS = 300;

/**
 * Play, pause and scrub over steps that were computed by the real algorithm. The arrow keys go step by step.
 * @template {PlayerStep} Step
 */
export class Player {
  index = 0;
  /** How far the picture has moved from the previous step to this one, for figures that glide. */
  glide = 1;
  /** @type {Step[]} */
  steps = [];
  start = 0;
  seconds = 0.9;
  #frame = 0;
  #timer = 0;
  #identity = "";
  /** @type {string | undefined} */
  #linked;

  /**
   * `changed()` redraws; `linked()` gives the link's step, from 1 or "last"; `rested(step)` puts one there.
   * @param {{ changed: () => void, linked: () => string | undefined, rested: (step: string | null) => void,
   *   opensAtEnd?: boolean }} board
   */
  constructor({ changed, linked, rested, opensAtEnd = false }) {
    this.opensAtEnd = opensAtEnd;
    this.changed = changed;
    this.linked = linked;
    this.rested = rested;
    const toggle = () => (this.#frame ? this.jump(this.index) : this.play());
    const scrub = () => this.jump(this.scrubber.valueAsNumber);
    this.toggle = element("button", { class: "play", click: toggle }, "Play");
    this.scrubber = element("input", { type: "range", min: 0, "aria-label": "Step shown", input: scrub });
    this.counter = element("output", { "aria-live": "off" });
    this.caption = element("p", { class: "caption" });
    this.code = element("ol", { class: "code", "aria-label": "Pseudocode" });
    const transport = element("div", { class: "transport" }, this.toggle, this.scrubber, this.counter);
    this.node = element("div", { class: "player" }, transport, this.caption, this.code);
  }

  /**
   * Each step has a `caption` and the `line` of `code` that it lights. The player keeps its place while `identity`
   * stays the same; otherwise it shows the link's step, or `start`. A `start` of Infinity follows the last step.
   * @param {{ steps: Step[], code?: string[], identity?: string, start?: number, seconds?: number }} film
   */
  load({ steps, code = [], identity = JSON.stringify(steps), start = 0, seconds = 0.9 }) {
    Object.assign(this, { steps, seconds, start: this.opensAtEnd ? Infinity : start });
    this.scrubber.max = String(steps.length - 1);
    if (this.code.textContent !== code.join(""))
      this.code.replaceChildren(...code.map((line) => element("li", {}, line)));
    if (identity !== this.#identity) this.#stop();
    this.#identity = identity;
    if (this.#frame || this.#timer) this.#show(this.index);
    else this.#showLinked();
  }

  get step() {
    return this.steps[this.index];
  }

  get atEnd() {
    return this.index === this.steps.length - 1;
  }

  /** The step as a link holds it. */
  get linkText() {
    if (this.index === Math.min(this.start, this.steps.length - 1)) return null;
    return this.atEnd ? "last" : String(this.index + 1);
  }

  followLink() {
    if (this.linked() === this.#linked || !this.steps.length) return;
    if (!this.#timer && (this.linked() ?? null) !== this.linkText) {
      this.#stop();
      this.#showLinked();
    }
    this.#linked = this.linked();
  }

  play() {
    if (this.atEnd) this.#show(0);
    let last = performance.now();
    let waited = 0;
    /** @param {number} now */
    const tick = (now) => {
      waited += Math.max(0, Math.min(now - last, 100)) / 1000 / this.seconds;
      last = now;
      if (waited >= 1 && this.atEnd) return this.jump(this.index);
      if (waited >= 1) this.#show(this.index + Math.floor(waited));
      if (waited >= 1 || this.glide < 1) {
        waited %= 1;
        this.glide = prefersStillness() ? 1 : Math.min(1, 1.5 * waited);
        this.changed();
      }
      this.#frame = requestAnimationFrame(tick);
      return undefined;
    };
    this.#frame = requestAnimationFrame(tick);
    this.#announce();
  }

  /** Go to a step, as the visitor's hand would. @param {number} index */
  jump(index) {
    this.#stop();
    this.#show(index);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.rested(this.linkText);
    }, REST_MS);
  }

  close() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
  }

  #stop() {
    this.close();
    [this.#frame, this.#timer, this.glide] = [0, 0, 1];
    this.#announce();
  }

  #announce() {
    setText(this.toggle, this.#frame ? "Pause" : "Play");
    this.caption.ariaLive = this.#frame ? "off" : "polite";
  }

  #showLinked() {
    this.#linked = this.linked();
    this.#show(this.#linked === "last" ? Infinity : (Number(this.#linked) || this.start + 1) - 1);
  }

  /** @param {number} index */
  #show(index) {
    this.index = Math.max(0, Math.min(this.steps.length - 1, Math.round(index)));
    this.scrubber.valueAsNumber = this.index;
    this.scrubber.ariaValueText = `step ${this.index + 1} of ${this.steps.length}`;
    setText(this.counter, `${this.index + 1}/${this.steps.length}`);
    setText(this.caption, this.step.caption ?? "");
    [...this.code.children].forEach((line, place) => (line.ariaCurrent = place === this.step.line ? "step" : null));
    this.changed();
  }
}
