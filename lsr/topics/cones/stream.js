// The replay of a running estimate from lsr/topics/cones/estimates.py: its chart, its player, and its points.
import { percent, plural } from "../../figures/web/format.js";

const NOUNS = { count: "Gaussian point", wedges: "point", sweep: "sweep sample", circles: "great circle" };
const STEP_SECONDS = 0.12;

export const POINTS_LEGEND = [{ name: "counted", mark: "dots", symbol: "diamond", colour: "wrong" }];

/** The same text as lsr.figures.formats.decimals, for a number from 0.0001 to 99. */
export const decimals = (value) => (value ? value.toPrecision(3) : "0");

/** Adds the estimate's chart and a player. Call `update` with each drawing, and `draw…` from a panel. */
export class Replay {
  #shown = null;
  #kept = null;

  constructor(board) {
    this.board = board;
    const column = board.column({ basis: 280 });
    board.chart(0, { parent: column, least: 14, veil: true, cursor: () => this.#cursor() });
    this.player = board.player(column);
    const redraw = this.player.changed;
    this.player.changed = () => {
      this.#showTile();
      redraw();
    };
  }

  update() {
    const { history, method, ending, curves, whole } = this.board.data.stream;
    // A curve that has not changed stays while Python fetches it again, or it would blink as a slider moves.
    if (whole) this.#kept = { curves, chart: this.board.charts[1] };
    else if (curves === this.#kept?.curves) this.board.charts = this.board.charts.with(1, this.#kept.chart);
    const where = method === "wedges" ? ", drawn between the boundaries" : "";
    const steps = history.map(([samples]) => ({ samples, caption: `${plural(samples, NOUNS[method])}${where}.` }));
    steps.at(-1).caption += ` ${ending && `${ending} Play replays it.`}`;
    // A link's step may not have been computed yet, and is taken up when it arrives.
    const { query } = this.board;
    const settings = Object.entries(query).filter(([name]) => name !== "frame" && name !== "paused");
    const identity = JSON.stringify([settings, Number(query.frame) > steps.length]);
    this.#shown = null;
    this.player.load({ steps, identity, seconds: STEP_SECONDS });
  }

  #cursor() {
    const { index, steps, step } = this.player;
    return index < steps.length - 1 ? step.samples : undefined;
  }

  #showTile() {
    const { board, player } = this;
    const { history, isShare } = board.data.stream;
    const row = history[player.index];
    if (!row || row === this.#shown) return;
    this.#shown = row;
    const [samples, value, low, high] = row;
    const write = isShare ? percent : decimals;
    board.numbers = { ...board.numbers, samples, estimate_low: low, estimate_high: high };
    board.setNumber("estimate", value, write(value), `95%: ${write(low)}–${write(high)}`);
  }

  /** The points sampled so far. `pixel(point, index)` places one, or hides it by returning null. */
  drawPoints(pen, pixel) {
    const { samples } = this.player.step;
    const points = this.board.data.stream.points.filter((point) => point.at(-1) <= samples);
    const pixels = points.map((point, index) => pixel(point.slice(0, -2), index));
    const chosen = (counted) => pixels.filter((at, index) => at && points[index].at(-2) === counted);
    const radius = points.length > 500 ? 1.3 : 2.1;
    pen.dots(chosen(0), radius, { fill: "ink", alpha: points.length > 500 ? 0.22 : 0.4 });
    pen.dots(chosen(1), radius + 0.5, { fill: "wrong", colour: "paper", width: 0.4 }, "diamond");
    const newest = pixels.filter((at, index) => at && points[index].at(-1) === samples);
    if (this.#cursor()) pen.dots(newest, 6, { colour: "ink", width: 1.5 });
  }

  /** Points in the plane, within a `share` of its radius. Those that have only a direction are spread along it. */
  drawInPlane(plane, share = 1) {
    const spread = (point, index) => point.map((value) => value * (0.15 + 0.83 * ((index * 0.618034) % 1)));
    const gaussian = (point) => point.map((value) => value / Math.max(3.1, Math.hypot(...point)));
    const place = ["sweep", "circles"].includes(this.board.data.stream.method) ? spread : gaussian;
    this.drawPoints(plane.pen, (point, index) => plane.at(place(point, index).map((value) => value * share)));
  }
}
