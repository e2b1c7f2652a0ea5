// Types that all our scripts share. Those in `Py` are derived from Python by tools/browser_types.py.

type Query = Record<string, string>;
type Box = { x: number; y: number; width: number; height: number };
/** Text, as lsr/topics/text/rich.py writes it. */
type RichNode = string | [tag: string, attributes: Record<string, string>, ...children: RichNode[]];
/** Arithmetic, as lsr/lessons/expression.py writes it. */
type ExpressionTree = number | string | [operation: string, ...operands: ExpressionTree[]];
type PlayerStep = { caption?: string; line?: number | null };
type Board<Data> = import("./board.js").Board<Data>;
/** A picture's script. */
type Script<Data> = (board: Board<Data>) => ((data: Data) => void) | void;

/** What surrounds a figure: the app, a notebook or a saved page. */
interface Host {
  /** The bundle. */
  modules: Record<string, Record<string, unknown>>;
  plotly(): Promise<Plotly>;
  ask?(ask: Py.Ask, signal: AbortSignal): Promise<Py.Answer>;
  /** The HTML into which Save puts a figure. */
  page?(script: string, hasCharts: boolean): Promise<string>;
  fileAddress?(figure: Pick<Py.Envelope, "path" | "query">, name: string): string;
  /** Gives the file's id, or fails with a reason that the visitor can be told. */
  upload?(file: File): Promise<string>;
  forgetUploads?(): Promise<unknown>;
}

/** What we use of plotly.js. */
type PlotlyAxis = { type: string; range: number[]; title: { text: string; font?: object }; [more: string]: unknown };
type PlotlyTrace = {
  x: (number | null)[];
  y: (number | null)[];
  customdata?: number[][];
  name?: string;
  showlegend?: boolean;
  meta?: Py.SeriesNote;
};
type PlotlyFigure = {
  data: PlotlyTrace[];
  layout: {
    meta: Py.ChartNote;
    font: object;
    xaxis: PlotlyAxis;
    yaxis: PlotlyAxis;
    [more: string]: unknown;
  };
};
type PlotlyElement = HTMLElement & Partial<PlotlyFigure> & { on?(event: string, listener: () => void): void };
interface Plotly {
  react(plot: HTMLElement, data: PlotlyTrace[], layout: object, config: object): Promise<unknown>;
  toImage(figure: PlotlyFigure, options: object): Promise<string>;
  purge(plot: HTMLElement): void;
}
interface Window {
  Plotly: Plotly;
  lsrPlotly?: Promise<Plotly>;
}
