// The replay of a running estimate from estimates.py: its chart, its player, and its points.
/** @import { Pen } from "../../figures/web/pen.js" */
/** @import { Plane } from "../../figures/web/plane.js" */
/** @import { Player } from "../../figures/web/player.js" */
import { percent, plural } from "../../figures/web/format.js";

/** @type {Record<string, string>} */
const NOUNS = { count: "random customer", wedges: "customer", sweep: "sweep sample", circles: "random circle" };
const STEP_SECONDS = 0.12;
const GOLDEN_SHARE = 0.618034;

/** The same text as lsr.figures.formats.decimals, for a number from 0.0001 to 99. @param {number} value */
export const decimals = (value) => (value ? value.toPrecision(3) : "0");

/**
 * Adds the estimate's chart, and a player if that is shown. Call `update` with each drawing.
 * @template {{ stream: Py.EstimateHistory }} Data
 */
export class Replay {
  /** @type {Player<{ samples: number, caption: string }> | null} */
  player = null;
  /** @type {number[] | null} */
  #shownRow = null;
  /** @type {{ curves: number, chart: PlotlyFigure } | null} */
  #lastCurves = null;

  /** @param {Board<Data>} board */
  constructor(board) {
    this.board = board;
    const [column, isShown] = [board.column({ basis: 280 }), board.shows(board.panels.length)];
    board.chart(0, { parent: column, least: 14, veil: true, cursor: () => this.#cursor() });
    if (!isShown) return;
    this.player = board.player(column);
    const redraw = this.player.changed;
    this.player.changed = () => {
      this.#showTile();
      redraw();
    };
  }

  update() {
    const { board, player } = this;
    const { history, method, ending, curves, whole, is_known } = board.data.stream;
    // A curve that has not changed stays while Python fetches it again, or it would blink as a slider moves.
    if (whole) this.#lastCurves = { curves, chart: board.charts[1] };
    else if (curves === this.#lastCurves?.curves) board.charts = board.charts.with(1, this.#lastCurves.chart);
    board.root.classList.toggle("exact", is_known && !player);
    if (!player) return;
    const where = method === "wedges" ? ", drawn between the lines" : "";
    const steps = history.map(([samples]) => ({ samples, caption: `${plural(samples, NOUNS[method])}${where}.` }));
    if (ending) steps[steps.length - 1].caption += ` ${ending} Play replays it.`;
    // A link's step may not have been computed yet, and is taken up when it arrives.
    const settings = Object.entries(board.query).filter(([name]) => name !== "frame" && name !== "paused");
    const identity = JSON.stringify([settings, Number(board.query.frame) > steps.length]);
    this.#shownRow = null;
    player.load({ steps, identity, start: Infinity, seconds: STEP_SECONDS });
  }

  #cursor() {
    return this.player?.atEnd ? undefined : this.player?.step?.samples;
  }

  #showTile() {
    const { board, player } = this;
    const row = player && board.data.stream.history[player.index];
    if (!row || row === this.#shownRow) return;
    this.#shownRow = row;
    const [samples, value, low, high] = row;
    const write = board.data.stream.is_share ? percent : decimals;
    board.numbers = { ...board.numbers, samples, estimate_low: low, estimate_high: high };
    board.setNumber("estimate", value, write(value), `95%: ${write(low)}–${write(high)}`);
  }

  /**
   * The points sampled so far. `pixel` places one, or hides it by returning null.
   * @type {(pen: Pen, pixel: (point: number[], index: number) => number[] | null) => void}
   */
  drawPoints(pen, pixel) {
    const { points, is_share } = this.board.data.stream;
    const samples = this.player?.step.samples ?? 0;
    const drawn = points.flatMap((point, index) => {
      const [counted, sample] = point.slice(-2);
      const at = sample <= samples && pixel(point.slice(0, -2), index);
      return at ? [{ at, counted, sample }] : [];
    });
    /** @param {(point: (typeof drawn)[number]) => unknown} test */
    const those = (test) => drawn.filter(test).map(({ at }) => at);
    const [missed, hit] = [those(({ counted }) => !counted), those(({ counted }) => counted)];
    const [radius, alpha] = drawn.length > 500 ? [1.3, 0.22] : [2.1, 0.4];
    pen.dots(missed, radius, { fill: "ink", alpha });
    pen.dots(hit, radius + 0.5, { fill: is_share ? "wrong" : "ink", colour: "paper", width: 0.4 }, "diamond");
    const newest = this.#cursor() ? those(({ sample }) => sample === samples) : [];
    pen.dots(newest, 6, { colour: "ink", width: 1.5 });
  }

  /** Points in the plane. Those that have only a direction are spread along it. @param {Plane} plane */
  drawInPlane(plane) {
    const onlyDirections = ["sweep", "circles"].includes(this.board.data.stream.method);
    this.drawPoints(plane.pen, (point, index) => {
      const spread = 0.15 + 0.83 * ((index * GOLDEN_SHARE) % 1);
      const scale = onlyDirections ? spread : 1 / Math.max(3.1, Math.hypot(...point));
      return plane.at(point.map((value) => value * scale));
    });
  }
}
