import { element, prefersStillness, setText } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const REST_MS = 300;

/** Play, pause, step, back, scrub and speed, over steps that were computed by the real algorithm. */
export class Player {
  index = 0;
  /** How far the picture has moved from the previous step to this one, for figures that glide. */
  glide = 1;
  steps = [];
  #frame = 0;
  #identity;
  #timer = 0;

  /** `changed()` redraws; `linked()` gives the step that the link names, from 1; `rested(step)` puts one there. */
  constructor({ changed, linked, rested }) {
    Object.assign(this, { changed, linked, rested });
    const button = (label, click, attributes) => element("button", { click, ...attributes }, label);
    this.back = button("Back", () => this.#jump(this.index - 1));
    this.toggle = button("Play", () => (this.#frame ? this.#jump(this.index) : this.play()), { class: "play" });
    this.next = button("Step", () => this.#jump((this.index + 1) % this.steps.length));
    const scrub = () => this.#jump(Number(this.scrubber.value));
    this.scrubber = element("input", { type: "range", min: 0, "aria-label": "Step shown", input: scrub });
    this.counter = element("output", { "aria-live": "off" });
    const speeds = SPEEDS.map((speed) => new Option(`${speed}×`, speed, speed === 1, speed === 1));
    this.speed = element("select", { "aria-label": "Speed" }, ...speeds);
    this.caption = element("p", { class: "caption" });
    this.code = element("ol", { class: "code", "aria-label": "Pseudocode" });
    const transport = [this.back, this.toggle, this.next, this.scrubber, this.counter, this.speed];
    this.node = element(
      "div",
      { class: "player" },
      element("div", { class: "transport" }, ...transport),
      this.caption,
      this.code,
    );
  }

  /**
   * `steps` are objects with a `caption` and the `line` of `code` that they light. The player keeps its
   * place while `identity` stays the same; otherwise it shows the link's step, or `start`, by default the last.
   * If steps are added while it rests on the last one, it follows them.
   */
  load({ steps, code = [], identity = JSON.stringify(steps), start = steps.length - 1, seconds = 0.9 }) {
    const follows = !this.#frame && this.steps.length > 1 && this.index === this.steps.length - 1;
    Object.assign(this, { steps, seconds, start });
    this.scrubber.max = steps.length - 1;
    if (this.code.textContent !== code.join(""))
      this.code.replaceChildren(...code.map((line) => element("li", {}, line)));
    if (identity === this.#identity) {
      this.#show(follows ? steps.length - 1 : this.index);
    } else {
      clearTimeout(this.#timer);
      this.pause();
      this.#show((this.linked() ?? start + 1) - 1);
    }
    this.#identity = identity;
  }

  get step() {
    return this.steps[this.index];
  }

  play() {
    if (this.index === this.steps.length - 1) this.#show(0);
    let last = performance.now();
    let waited = 0;
    const tick = (now) => {
      waited += (Math.min(now - last, 100) / 1000 / this.seconds) * Number(this.speed.value);
      last = now;
      if (waited >= 1 && this.index === this.steps.length - 1) return this.#jump(this.index);
      if (waited >= 1) this.#show(this.index + Math.floor(waited));
      if (waited >= 1 || this.glide < 1) {
        this.glide = prefersStillness() ? 1 : Math.min(1, 1.5 * (waited %= 1));
        waited %= 1;
        this.changed();
      }
      this.#frame = requestAnimationFrame(tick);
      return undefined;
    };
    this.#frame = requestAnimationFrame(tick);
    this.#announce();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    [this.#frame, this.glide] = [0, 1];
    this.#announce();
    this.changed();
  }

  close() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
  }

  #announce() {
    setText(this.toggle, this.#frame ? "Pause" : "Play");
    this.caption.ariaLive = this.#frame ? "off" : "polite";
  }

  #jump(index) {
    this.pause();
    this.#show(index);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.rested(this.index === this.start ? null : this.index + 1), REST_MS);
  }

  #show(index) {
    this.index = Math.max(0, Math.min(this.steps.length - 1, Math.round(index)));
    this.scrubber.value = this.index;
    setText(this.counter, `${this.index + 1}/${this.steps.length}`);
    setText(this.caption, this.step.caption ?? "");
    [...this.code.children].forEach((line, place) => (line.ariaCurrent = place === this.step.line ? "step" : null));
    this.changed();
  }
}
