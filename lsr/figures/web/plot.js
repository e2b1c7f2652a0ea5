// One plotly chart, as lsr/figures/charts.py writes it.
/** @import { Theme } from "./theme.js" */
import { element, setText } from "./dom.js";
import { short } from "./format.js";

// plotly takes several frames to draw, so changes that come faster than this wait for a lull.
const LULL_MS = 45;
const CONFIG = { showTips: false, typesetMath: false, displayModeBar: false, doubleClick: false };
// The names of the lines may take this share of the width. Past it they become a legend above the chart.
const MOST_FOR_NAMES = 0.36;
const MOST_TABLE_ROWS = 400;
const RULER = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** Heights as near to these as they can be, `gap` apart and within 0 to 1. @type {(wanted: number[], gap: number) => number[]} */
function spread(wanted, gap) {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const heights = [...wanted];
  order.forEach((at, place) => (heights[at] = Math.max(heights[at], (heights[order[place - 1]] ?? -gap / 2) + gap)));
  order.reverse().forEach((at, place) => {
    heights[at] = Math.min(heights[at], (heights[order[place - 1]] ?? 1 + gap / 2) - gap);
  });
  return heights;
}

export class Plot {
  width = 0;
  height = 0;
  /** The ends of both axes while the chart is zoomed. @type {number[]} */
  zoomNumbers = [];
  #drawn = "";
  #asked = -Infinity;
  #timer = 0;
  /** @type {unknown[]} */
  #inputs = [];
  /** @type {Element | null} */
  #area = null;
  /** @type {Plotly | undefined} */
  #plotly;

  /**
   * @param {Board<unknown>} board
   * @param {number} chart
   * @param {{ cursor?: () => number | undefined, veil?: boolean }} options
   */
  constructor(board, chart, { cursor, veil }) {
    this.board = board;
    this.chart = chart;
    this.cursor = cursor;
    this.heading = element("b", { class: "heading" });
    /** @type {PlotlyElement} */
    this.plot = element("div", { class: "plot", role: "img" });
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
    const chart = this.board.charts[this.chart];
    const inputs = [chart, this.board.theme.dark, this.width, this.height, String(this.zoomNumbers)];
    this.#placeCursor();
    if (!chart || inputs.every((value, at) => value === this.#inputs[at])) return;
    this.#inputs = inputs;
    setText(this.heading, this.title);
    this.plot.ariaLabel = `${this.title}. ${chart.layout.meta.alt} ${chart.layout.meta.told}`;
    this.unzoom.hidden = !this.zoomNumbers.length;
    this.node.ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(), performance.now() - this.#asked < LULL_MS ? LULL_MS : 0);
    this.#asked = performance.now();
  }

  /** The chart as an <svg> element, as it is zoomed, but without its title. @param {Theme} theme */
  async svg(theme) {
    const options = { format: "svg", width: this.width, height: this.height, imageDataOnly: true };
    const text = await (await this.board.host.plotly()).toImage(this.#themed(theme), options);
    return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  }

  /** The chart's data, a row for each point. */
  table() {
    const { data, layout } = this.board.charts[this.chart];
    const { across, up, categories, units } = layout.meta;
    /** @type {(value: number | null | undefined, axis: number) => string} */
    const written = (value, axis) =>
      typeof value === "number" ? (categories[axis]?.[Math.round(value)] ?? short(value, units[axis])) : "–";
    const rows = data.flatMap(({ meta, x, y, customdata }) =>
      (meta ? x : []).flatMap((along, at) => {
        if (along === null || y[at] === null) return [];
        const interval = customdata?.[at].map((end) => written(end, 1)).join(" to ") ?? "";
        return [[meta?.name ?? "", written(along, 0), written(y[at], 1), interval]];
      }),
    );
    const head = ["Series", across, up, "Interval"];
    const kept = [...head.keys()].filter((column) => rows.some((row) => row[column]));
    const stride = Math.ceil(rows.length / MOST_TABLE_ROWS);
    /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
    const line = (tag, cells) => element("tr", {}, ...kept.map((column) => element(tag, {}, cells[column])));
    const caption = element("caption", {}, stride > 1 ? `${this.title} (one point in ${stride})` : this.title);
    const body = rows.filter((_, at) => at % stride === 0).map((row) => line("td", row));
    return element("table", {}, caption, line("th", head), ...body);
  }

  /** @param {number[]} ends */
  #zoomTo(ends) {
    this.zoomNumbers = ends;
    this.board.zoomed();
  }

  /** @param {Theme} theme */
  #themed(theme) {
    /** @type {PlotlyFigure} */
    const figure = JSON.parse(JSON.stringify(this.board.charts[this.chart]), (key, value) =>
      /color$/.test(key) ? theme.recolour(value) : value,
    );
    const [{ layout }, paper] = [figure, theme.colour("paper")];
    if (this.zoomNumbers.length === 4)
      [layout.xaxis.range, layout.yaxis.range] = [this.zoomNumbers.slice(0, 2), this.zoomNumbers.slice(2)];
    const forNames = this.#nameLines(figure, theme);
    Object.assign(layout, {
      title: undefined,
      width: this.width,
      height: this.height,
      paper_bgcolor: paper,
      plot_bgcolor: paper,
      margin: { l: 3.6 * theme.em, r: 1.2 * theme.em + forNames, t: 8, b: 3.1 * theme.em },
      // On a phone a drag must scroll the page.
      dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
    });
    Object.assign(layout.font, { family: theme.font, size: 0.9 * theme.em });
    for (const axis of [layout.xaxis, layout.yaxis]) {
      axis.title.font = { size: 0.93 * theme.em };
      axis.ticklabeloverflow = "allow"; // or plotly measures every label again at each change
    }
    return figure;
  }

  /**
   * Write each line's name at its end in place of its entry in the legend. Returns the width that this needs.
   * @type {(figure: PlotlyFigure, theme: Theme) => number}
   */
  #nameLines({ data, layout }, theme) {
    const lines = data.flatMap((trace) => (trace.meta?.end ? [{ trace, ...trace.meta, end: trace.meta.end }] : []));
    const most = MOST_FOR_NAMES * this.width;
    RULER.font = `${0.93 * theme.em}px ${theme.font}`;
    const widthOf = (/** @type {string} */ text) => RULER.measureText(text).width;
    /** @type {(axis: PlotlyAxis, value: number) => number} */
    const share = ({ type, range }, value) =>
      Math.max(0, Math.min(1, ((type === "log" ? Math.log10(value) : value) - range[0]) / (range[1] - range[0])));
    const wraps = lines.some(({ name }) => widthOf(name) > most);
    const rows = lines.map(({ name }) => (widthOf(name) > most ? halves(name) : [name]));
    const widest = Math.max(0, ...rows.flat().map(widthOf));
    const gap = ((wraps ? 2.3 : 1.25) * theme.em) / (this.height - 4 * theme.em);
    if (!lines.length || widest > most || gap * lines.length > 1) return 0;
    const heights = spread(
      lines.map(({ end }) => share(layout.yaxis, end[1])),
      gap,
    );
    layout.annotations = lines.map(({ trace, end, colour }, at) => {
      trace.showlegend = false;
      const text = rows[at].length > 1 ? halves(trace.name ?? "").join("<br>") : trace.name;
      const place = { xref: "paper", yref: "paper", x: share(layout.xaxis, end[0]), y: heights[at], xshift: 5 };
      const font = { size: 0.93 * theme.em, color: theme.colour(colour) };
      return { ...place, text, font, xanchor: "left", yanchor: "middle", align: "left", showarrow: false };
    });
    layout.showlegend = data.some(({ showlegend }) => showlegend);
    return widest;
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
      const ends = () => [...(this.plot.layout?.xaxis.range ?? []), ...(this.plot.layout?.yaxis.range ?? [])];
      if (first) this.plot.on?.("plotly_relayout", () => this.#zoomTo(ends()));
      this.#area = this.plot.querySelector(".nsewdrag");
      this.#placeCursor();
    }
    this.#asked = performance.now();
    this.node.ariaBusy = "false";
    this.node.dispatchEvent(new Event("charted", { bubbles: true }));
  }

  /** The cursor is an element over the chart, so that a player can move it at every frame. */
  #placeCursor() {
    const [area, at, axis] = [this.#area, this.cursor?.() ?? NaN, this.plot.layout?.xaxis];
    this.mark.hidden = !area || !Number.isFinite(at);
    if (!area || !axis || this.mark.hidden) return;
    const { type, range } = axis;
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(area.getAttribute(name)));
    const share = Math.max(0, Math.min(1, ((type === "log" ? Math.log10(at) : at) - range[0]) / (range[1] - range[0])));
    Object.assign(this.mark.style, {
      left: `${x + share * width}px`,
      width: `${(1 - share) * width}px`,
      top: `${y}px`,
      height: `${height}px`,
    });
  }
}

/** The text as two lines, broken at the space nearest its middle. @param {string} text */
function halves(text) {
  const off = (/** @type {number} */ at) => Math.abs(at - text.length / 2);
  const [space] = [...text.matchAll(/ /g)].map(({ index }) => index).sort((a, b) => off(a) - off(b));
  return space ? [text.slice(0, space), text.slice(space + 1)] : [text];
}
