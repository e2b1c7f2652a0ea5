// How far a panel's plane is magnified and moved, and the buttons for that.
import { element, setText } from "./dom.js";
import { short } from "./format.js";

// Beyond this a canvas, which works in single precision, no longer draws lines where they belong.
const MOST = 5000;
const STEP = 2;
const ERROR_PIXELS = 60;
const WHOLE = { factor: 1, shift: [0, 0] };

export class Zoom {
  /** Replaced at each change, so that cached layers notice. `shift` moves the origin, in pixels. */
  view = WHOLE;
  /** What the last Plane drawn said of itself: { centre, radius } unzoomed, and its widest `error`. */
  #plane = null;

  constructor(changed) {
    this.changed = changed;
    const button = (text, label, click, more) =>
      element("button", { title: label, "aria-label": label, click, ...more }, text);
    this.reset = button("", "Show the whole plane", () => this.#set(WHOLE));
    this.out = button("−", "Zoom out", () => this.by(1 / STEP));
    this.toError = button("Zoom to the error", "Zoom to the error", () => this.#showError(), { class: "to-error" });
    const zoomIn = button("+", "Zoom in (or Ctrl and the wheel), then drag to pan", () => this.by(STEP));
    this.node = element("div", { class: "zoom", hidden: "" }, zoomIn, this.out, this.reset, this.toError);
  }

  get active() {
    return this.view.factor > 1;
  }

  offer(plane) {
    this.#plane = plane;
    this.node.toggleAttribute("hidden", !plane);
    this.toError.toggleAttribute("hidden", !plane?.error);
    for (const button of [this.reset, this.out]) button.toggleAttribute("hidden", !this.active);
    setText(this.reset, `×${short(this.view.factor)}: reset`);
  }

  /** Magnify about a pixel, by default the middle of the picture. */
  by(times, about = this.#plane.centre) {
    const factor = Math.max(1, Math.min(MOST, this.view.factor * times));
    const shift = about.map((value, axis) => {
      const offset = value - this.#plane.centre[axis];
      return offset - ((offset - this.view.shift[axis]) * factor) / this.view.factor;
    });
    this.#set({ factor, shift });
  }

  pan(by) {
    this.#set({ ...this.view, shift: this.view.shift.map((value, axis) => value + by[axis]) });
  }

  #showError() {
    const { radius, error } = this.#plane;
    const distance = (error.share ?? 0.7) * radius;
    const factor = Math.max(2, Math.min(MOST, ERROR_PIXELS / (error.width * distance)));
    this.#set({
      factor,
      shift: [-Math.cos(error.angle), Math.sin(error.angle)].map((value) => value * distance * factor),
    });
  }

  #set({ factor, shift }) {
    const reach = this.#plane.radius * factor;
    const inSight = Math.min(1, reach / (Math.hypot(...shift) || 1));
    this.view = factor > 1 ? { factor, shift: shift.map((value) => value * inSight) } : WHOLE;
    this.changed();
  }
}
