// One plotly chart, as lsr/figures/charts.py writes it.
import { element, setText } from "./dom.js";

// plotly takes several frames to draw, so changes that come faster than this wait for a lull.
const LULL_MS = 45;
const CONFIG = {
  displaylogo: false,
  showTips: false,
  typesetMath: false,
  displayModeBar: false,
  doubleClick: false,
};

export class Plot {
  width = 0;
  height = 0;
  #drawn = "";
  #asked = -Infinity;
  #timer = 0;
  #inputs = [];
  #area = null;
  #plotly;
  /** The ends of both axes while the chart is zoomed. @type {number[]} */
  zoomNumbers = [];

  constructor(board, chart, { cursor, veil }) {
    Object.assign(this, { board, chart, cursor });
    this.heading = element("b", { class: "heading" });
    this.plot = element("div", { class: "plot", role: "group" });
    this.mark = element("div", { class: veil ? "cursor veil" : "cursor", hidden: "" });
    this.unzoom = element("button", { class: "unzoom", hidden: "", click: () => this.#zoomTo([]) }, "Zoomed: reset");
    const room = element("div", { class: "room" }, this.plot, this.mark, this.unzoom);
    this.node = element("div", { class: "panel chart", "aria-busy": "true" }, this.heading, room);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      board.redraw();
    });
    observer.observe(room);
    board.onClose(() => {
      observer.disconnect();
      clearTimeout(this.#timer);
      this.#plotly?.purge(this.plot);
    });
  }

  get title() {
    return this.board.charts[this.chart]?.layout.meta.title ?? "";
  }

  paint() {
    const inputs = [this.board.charts[this.chart], this.board.theme.dark, this.width, this.height, String(this.zoomNumbers)];
    this.#placeCursor();
    if (!inputs[0] || inputs.every((value, at) => value === this.#inputs[at])) return;
    this.#inputs = inputs;
    setText(this.heading, this.title);
    this.unzoom.hidden = !this.zoomNumbers.length;
    this.node.ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(), performance.now() - this.#asked < LULL_MS ? LULL_MS : 0);
    this.#asked = performance.now();
  }

  /** The chart as an <svg> element, as it is zoomed, but without its title. */
  async svg(theme) {
    const { data, layout } = this.#themed(theme);
    data.forEach((trace, at) => (trace.visible = this.plot.data?.[at]?.visible));
    const plotly = await this.board.host.plotly();
    const text = await plotly.toImage(
      { data, layout },
      { format: "svg", width: this.width, height: this.height, imageDataOnly: true },
    );
    return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  }

  /** @param {number[]} ends */
  #zoomTo(ends) {
    this.zoomNumbers = ends;
    this.board.zoomed();
  }

  #themed(theme) {
    const recolour = (key, value) => (/color$/.test(key) ? theme.recolour(value) : value);
    const { data, layout } = JSON.parse(JSON.stringify(this.board.charts[this.chart]), recolour);
    const paper = theme.colour("paper");
    Object.assign(layout, {
      title: undefined,
      width: this.width,
      height: this.height,
      paper_bgcolor: paper,
      plot_bgcolor: paper,
      margin: { l: 3.6 * theme.em, r: 1.2 * theme.em, t: 8, b: 3.1 * theme.em },
      // On a phone a drag must scroll the page.
      dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
    });
    if (this.zoomNumbers.length === 4)
      [layout.xaxis.range, layout.yaxis.range] = [this.zoomNumbers.slice(0, 2), this.zoomNumbers.slice(2)];
    Object.assign(layout.font, { family: theme.font, size: 0.9 * theme.em });
    for (const axis of [layout.xaxis, layout.yaxis]) {
      axis.title.font = { size: 0.93 * theme.em };
      axis.ticklabeloverflow = "allow"; // or plotly measures every label again at each change
    }
    return { data, layout };
  }

  async #draw() {
    this.#plotly = await this.board.host.plotly();
    if (!this.node.isConnected || !this.board.charts[this.chart] || !this.width) return;
    const { data, layout } = this.#themed(this.board.theme);
    const text = JSON.stringify([data, layout]);
    if (text !== this.#drawn) {
      const first = !this.#drawn;
      this.#drawn = text;
      await this.#plotly.react(this.plot, data, layout, CONFIG);
      if (first) 
        this.plot.on("plotly_relayout", () =>
          this.#zoomTo([...this.plot.layout.xaxis.range, ...this.plot.layout.yaxis.range]),
        );
      const series = data.filter(({ showlegend }) => showlegend).map(({ name }) => name);
      this.plot.ariaLabel = [`${this.title}.`, layout.meta.alt, series.join(", ")].filter(Boolean).join(" ");
      this.#area = this.plot.querySelector(".nsewdrag");
      this.#placeCursor();
    }
    this.#asked = performance.now();
    this.node.ariaBusy = "false";
    this.node.dispatchEvent(new Event("charted", { bubbles: true }));
  }

  /** The cursor is an element over the chart, so that a player can move it at every frame. */
  #placeCursor() {
    const at = this.#area && this.cursor?.();
    this.mark.hidden = !Number.isFinite(at);
    if (this.mark.hidden) return;
    const { type, range } = this.plot.layout.xaxis;
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(this.#area.getAttribute(name)));
    const share = Math.max(0, Math.min(1, ((type === "log" ? Math.log10(at) : at) - range[0]) / (range[1] - range[0])));
    Object.assign(this.mark.style, {
      left: `${x + share * width}px`,
      width: `${(1 - share) * width}px`,
      top: `${y}px`,
      height: `${height}px`,
    });
  }
}
