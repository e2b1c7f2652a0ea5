// How far a panel's plane is magnified and moved.
/** @import { Panel } from "./panel.js" */
/** @import { Plot } from "./plot.js" */
import { element, setText } from "./dom.js";
import { short } from "./format.js";

// Beyond this a canvas, which works in single precision, no longer draws lines where they belong.
const MOST = 5000;
const ERROR_PIXELS = 60;
const WHOLE = { factor: 1, shift: [0, 0] };

/**
 * What a Plane says of itself: its centre and radius unzoomed, the box that it fills when zoomed, and the widest
 * sector in which something is wrong.
 * @typedef {{ angle: number, width: number, share?: number }} Wrong
 * @typedef {{ centre: number[], radius: number, window?: Box, error?: Wrong }} PlaneOutline
 */

/** Each zoomed panel's index and numbers, as a link holds them. @param {(Panel | Plot)[]} panels */
export const writeZooms = (panels) =>
  panels
    .flatMap(({ zoomNumbers }, index) =>
      zoomNumbers.length ? [[index, ...zoomNumbers.map((value) => +value.toPrecision(9))].join("_")] : [],
    )
    .join("~");

/**
 * @param {(Panel | Plot)[]} panels
 * @param {string} [text]
 */
export function readZooms(panels, text = "") {
  const lists = text.split("~").map((part) => part.split("_").map(parseFloat));
  panels.forEach((panel, index) => {
    panel.zoomNumbers = lists.find((list) => list[0] === index && list.every(Number.isFinite))?.slice(1) ?? [];
  });
}

export class Zoom {
  /** Replaced at each change, so that cached layers notice. `shift` moves the origin, in radii of the plane. */
  view = WHOLE;
  /** @type {PlaneOutline | undefined} */
  plane;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    const reset = () => this.#move(WHOLE);
    this.node = element("button", { class: "unzoom", title: "Show the whole plane", hidden: "", click: reset });
  }

  get active() {
    return this.view.factor > 1;
  }

  get numbers() {
    return this.active ? [this.view.factor, ...this.view.shift] : [];
  }

  set numbers([factor = 1, across = 0, down = 0]) {
    const inSight = Math.min(1, factor / (Math.hypot(across, down) || 1));
    this.view = factor > 1 ? { factor: Math.min(factor, MOST), shift: [across * inSight, down * inSight] } : WHOLE;
    this.node.hidden = !this.active;
    setText(this.node, `×${short(this.view.factor)}: reset`);
  }

  /**
   * Magnify about a pixel, by default the middle of the picture.
   * @param {number} times
   * @param {number[]} [about]
   */
  by(times, about) {
    if (!this.plane) return;
    const { centre, radius } = this.plane;
    const factor = Math.max(1, Math.min(MOST, this.view.factor * times));
    const shift = (about ?? centre).map((value, axis) => {
      const offset = (value - centre[axis]) / radius;
      return offset - ((offset - this.view.shift[axis]) * factor) / this.view.factor;
    });
    this.#move({ factor, shift });
  }

  /** @param {number[]} pixels */
  pan(pixels) {
    const radius = this.plane?.radius ?? Infinity;
    this.#move({ ...this.view, shift: this.view.shift.map((value, axis) => value + pixels[axis] / radius) });
  }

  showError() {
    if (!this.plane?.error) return;
    const { angle, width, share = 0.7 } = this.plane.error;
    const factor = Math.max(2, Math.min(MOST, ERROR_PIXELS / (width * share * this.plane.radius)));
    this.#move({ factor, shift: [-Math.cos(angle), Math.sin(angle)].map((value) => value * share * factor) });
  }

  /** @param {typeof WHOLE} view */
  #move({ factor, shift }) {
    this.numbers = [factor, ...shift];
    this.changed();
  }
}
