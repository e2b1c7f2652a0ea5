// The map of the results: a grid of steps, with a line from each to those that use it.
import { element } from "../../figures/web/dom.js";
import { svgElement } from "../../figures/web/svg.js";
import { byRoad, stepButtons } from "./outline.js";

const KEY = { paper: "the paper's", cited: "cited by it", ours: "ours, or repaired by us" };

/** A line runs along its first step's row, and bends in the last gap. Steps in one column are joined directly. */
function route(from, to) {
  const middle = (node) => node.offsetTop + node.offsetHeight / 2;
  if (from.offsetLeft === to.offsetLeft) {
    const [x, down] = [from.offsetLeft + from.offsetWidth / 2, to.offsetTop > from.offsetTop];
    const [end, back] = down ? [to.offsetTop, -5] : [to.offsetTop + to.offsetHeight, 5];
    return `M${x} ${middle(from)}V${end}m-4 ${back}l4 ${-back}l4 ${back}`;
  }
  const [x, start, end] = [to.offsetLeft, middle(from), middle(to)];
  return `M${from.offsetLeft + from.offsetWidth} ${start}H${x - 30}C${x - 14} ${start} ${x - 22} ${end} ${x - 6} ${end}H${x}m-5 -4l5 4l-5 4`;
}

export default function map(board) {
  const { outline } = board.data;
  const edges = outline.flatMap(({ id, uses }) => uses.map((used) => ({ used, id, path: svgElement("path") })));
  const content = ({ name, title }) => [element("b", {}, name), element("span", {}, title)];
  const mark = (lit) => edges.forEach(({ id, path }) => path.classList.toggle("lit", lit.has(id)));
  const { buttons } = stepButtons(board, content, () => undefined, mark);
  const roads = [...byRoad(outline)];
  const extent = (steps, axis, end) => end(...steps.map(({ at }) => at[axis]));
  // Each road has a row of the grid above it for its name.
  const tops = [...new Set(roads.map(([, steps]) => extent(steps, 1, Math.min)))];
  const row = (y) => 1 + y + tops.filter((top) => top <= y).length;
  const grid = element("div", { class: "proof-map" }, svgElement("svg", {}, ...edges.map(({ path }) => path)));
  for (const [road, steps] of roads) {
    const place = `${row(extent(steps, 1, Math.min)) - 1} / ${extent(steps, 0, Math.min) + 1} / auto / span 2`;
    grid.append(element("strong", { style: `grid-area: ${place}` }, road));
    for (const { id, at } of steps) grid.appendChild(buttons.get(id)).style.gridArea = `${row(at[1])} / ${at[0] + 1}`;
  }
  const key = Object.entries(KEY).map(([whose, text]) => element("span", { class: whose }, text));
  grid.append(element("div", { class: "key" }, ...key));
  board.body.before(element("div", { class: "proof-map-window" }, grid));
  const observer = new ResizeObserver(() => {
    for (const { used, id, path } of edges) path.setAttribute("d", route(buttons.get(used), buttons.get(id)));
  });
  observer.observe(grid);
  board.onClose(() => observer.disconnect());
}
