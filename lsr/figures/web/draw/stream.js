// The running estimate of lsr/ui/streaming.py: its chart, its buttons, and the points as they land.
import { element, setText } from "../dom.js";
import { plural } from "../format.js";
import { drawChart } from "./chart.js";

const NOUNS = { count: "Gaussian point", wedges: "point", sweep: "sweep sample", circles: "great circle" };
const BEAT_MS = 90;
// A request is lost if a change of settings overtakes it.
const LOST_MS = 2000;

/** Adds a column to the figure. Call its `update` whenever data arrives. */
export function streamColumn(figure) {
  const column = figure.column();
  figure.panel({ parent: column, height: 0 }, (pen) => drawChart(pen, figure.data.stream.chart)).node.style.minHeight =
    "14em";
  const queue = [];
  let [playing, serial, awaited, timer] = [false, 0, false, 0];

  function next() {
    if (awaited) return;
    const request = queue.shift() ?? (playing && "play");
    if (!request) return;
    [awaited, serial] = [true, serial + 1];
    figure.send({ do: request, serial });
    resumeIn(LOST_MS);
  }

  function resumeIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      awaited = false;
      next();
    }, milliseconds);
  }

  function ask(request, play = false) {
    playing = play;
    if (request) queue.push(request);
    announce();
    next();
  }

  function announce() {
    const { samples, ending, method } = figure.data.stream;
    setText(toggle, playing ? "Pause" : "Play");
    status.ariaLive = playing ? "off" : "polite";
    setText(
      status,
      `${plural(samples, NOUNS[method])}${method === "wedges" ? " drawn between boundaries" : ""}. ${ending}`,
    );
  }

  const actions = {
    Play: () => ask(!playing && figure.data.stream.ending && "restart", !playing),
    "+1": () => ask("1"),
    "+100": () => ask("100"),
    Restart: () => ask("restart"),
  };
  const [toggle] = figure.buttons(actions, column);
  toggle.className = "play";
  toggle.parentNode.classList.add("transport");
  const status = column.appendChild(element("p", { class: "note" }));
  figure.onClose(() => clearTimeout(timer));

  function update() {
    const { answered, ending } = figure.data.stream;
    if (answered === serial) resumeIn(playing ? BEAT_MS : 0);
    if (ending && answered === serial && !queue.length) playing = false;
    announce();
  }
  return { column, update };
}

/** `pixel(point, index)` places a sampled point, or hides it by returning null. The newest is ringed. */
export function drawPoints(pen, { points }, pixel) {
  const pixels = points.map((point, index) => pixel(point.slice(0, -1), index));
  const chosen = (counted) => pixels.filter((at, index) => at && points[index].at(-1) === counted);
  const radius = points.length > 500 ? 1.5 : 2.1;
  pen.dots(chosen(0), radius, { fill: "ink", alpha: 0.35 });
  pen.dots(chosen(1), radius + 0.3, { fill: "wrong", colour: "paper", width: 0.4 }, "diamond");
  if (pixels.at(-1)) pen.circle(pixels.at(-1), 6, { colour: "ink", width: 1.5 });
}

export const POINTS_LEGEND = [{ name: "counted", mark: "dots", symbol: "diamond", colour: "wrong" }];

/** Points in the plane. Only a point's direction matters, so those that have no more are spread along it. */
export function drawPlanePoints(plane, stream) {
  const spread = (point, index) => point.map((value) => value * (0.15 + 0.83 * ((index * 0.618034) % 1)));
  const gaussian = (point) => point.map((value) => value / 3.1);
  const place = ["sweep", "circles"].includes(stream.method) ? spread : gaussian;
  drawPoints(plane.pen, stream, (point, index) => plane.within(place(point, index)));
}

/** Samples miss any slice, so they get a chart of their own: `figure.data.landing`, without series. */
export function landingPanel(figure, parent) {
  const panel = figure.panel({ parent, height: 0 }, (pen) => {
    const { landing, stream } = figure.data;
    if (!landing) return;
    const [x, y] = [0, 1].map((axis) => stream.points.map((point) => point[axis]));
    const unseen = { name: "", x, y, mark: "none" };
    const axes = drawChart(pen, { ...landing, series: [unseen, ...landing.series] });
    drawPoints(pen, stream, ([across, up]) => [axes.x(across), axes.y(up)]);
  });
  parent.prepend(panel.node);
  return () => (panel.node.hidden = !figure.data.landing);
}
