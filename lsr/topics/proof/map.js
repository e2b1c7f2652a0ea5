// The short way to each theorem, and under them the map of all the steps.
import { element } from "../../figures/web/dom.js";
import { svgElement } from "../../figures/web/svg.js";
import { rich } from "../text/rich.js";
import { linkTo } from "./heading.js";
import { drawSketch } from "./sketch.js";

/** @type {Record<string, string>} */
const WHOSE = { paper: "", cited: "cited", repaired: "with our repair", ours: "ours" };

/**
 * A line runs along its first step's row, and bends in the last gap. Steps in one column are joined directly.
 * @type {(from: HTMLElement, to: HTMLElement) => string}
 */
function route(from, to) {
  const middle = (/** @type {HTMLElement} */ node) => node.offsetTop + node.offsetHeight / 2;
  if (from.offsetLeft === to.offsetLeft) {
    const [x, down] = [from.offsetLeft + from.offsetWidth / 2, to.offsetTop > from.offsetTop];
    const [end, back] = down ? [to.offsetTop, -5] : [to.offsetTop + to.offsetHeight, 5];
    return `M${x} ${middle(from)}V${end}m-4 ${back}l4 ${-back}l4 ${back}`;
  }
  const [x, start, end] = [to.offsetLeft, middle(from), middle(to)];
  return `M${from.offsetLeft + from.offsetWidth} ${start}H${x - 26}C${x - 12} ${start} ${x - 20} ${end} ${x - 6} ${end}H${x}m-5 -4l5 4l-5 4`;
}

/** Pointing at a step lights up all that it rests on. @param {Board<Py.ProofMap>} board */
function wholeMap(board) {
  const { nodes } = board.data;
  const edges = nodes.flatMap(({ id, uses }) => uses.map((used) => ({ used, id, path: svgElement("path") })));
  /** @param {string[]} lit */
  const light = (lit) => {
    for (const [id, box] of Object.entries(boxes)) box.classList.toggle("lit", lit.includes(id));
    for (const { id, path } of edges) path.classList.toggle("lit", lit.includes(id));
  };
  /** @param {Py.MapNode} node */
  const box = ({ id, name, title, whose, rests }) => {
    const about = element("small", {}, [name, WHOSE[whose]].filter(Boolean).join(", "));
    const link = linkTo(board, { step: id }, title, about);
    Object.assign(link.dataset, { step: id, whose });
    for (const type of ["pointerenter", "focus"]) link.addEventListener(type, () => light([id, ...rests]));
    for (const type of ["pointerleave", "blur"]) link.addEventListener(type, () => light([]));
    return link;
  };
  const boxes = Object.fromEntries(nodes.map((node) => [node.id, box(node)]));
  const roads = [...new Set(nodes.map(({ road }) => road))].map((name) => {
    const steps = nodes.filter(({ road }) => road === name);
    const [left, top] = [0, 1].map((axis) => Math.min(...steps.map(({ at }) => at[axis])));
    return { name, steps, left, top };
  });
  // Each road has a row of the grid above it for its name.
  const tops = [...new Set(roads.map(({ top }) => top))];
  const row = (/** @type {number} */ y) => 1 + y + tops.filter((top) => top <= y).length;
  const grid = element("div", { class: "whole" }, svgElement("svg", {}, ...edges.map(({ path }) => path)));
  for (const { name, steps, left, top } of roads) {
    grid.append(element("strong", { style: `grid-area: ${row(top) - 1} / ${left + 1} / auto / span 2` }, name));
    for (const { id, at } of steps) grid.appendChild(boxes[id]).style.gridArea = `${row(at[1])} / ${at[0] + 1}`;
  }
  const observer = new ResizeObserver(() => {
    for (const { used, id, path } of edges) path.setAttribute("d", route(boxes[used], boxes[id]));
  });
  observer.observe(grid);
  board.onClose(() => observer.disconnect());
  return element("div", { class: "window" }, grid);
}

/** @type {Script<Py.ProofMap>} */
export default function map(board) {
  const { nodes, ways } = board.data;
  const named = Object.fromEntries(nodes.map((node) => [node.id, node]));
  const columns = ways.map(({ theorem, gist, ideas }) => {
    // One picture for each theorem: that of the idea which was pointed at last.
    let [shown] = Object.keys(ideas);
    const picture = board.panel({}, (pen) => drawSketch(pen, ideas[shown], {}));
    Object.assign(picture.node, { style: "" });
    const stops = Object.keys(ideas).map((id) => {
      const link = linkTo(board, { step: id }, named[id].title, element("small", {}, named[id].name));
      const show = () => {
        shown = id;
        stops.forEach((stop) => stop.classList.toggle("shown", stop.contains(link)));
        board.redraw();
      };
      for (const type of ["pointerenter", "focus"]) link.addEventListener(type, show);
      return element("li", { class: id === shown ? "shown" : "" }, link);
    });
    const title = element(
      "h2",
      {},
      linkTo(board, { step: theorem }, `${named[theorem].name}: ${named[theorem].title}`),
    );
    return element("div", {}, title, picture.node, ...rich(gist), element("ol", {}, ...stops));
  });
  const slack = linkTo(board, { step: "slack" }, "see how much each proof gives away");
  const pointing = element("span", { class: "pointing" }, "Point at a step to light up all that it rests on. ");
  const about = [pointing, "You can also ", slack, "."];
  const whole = [element("h2", {}, `All ${nodes.length} steps`), element("p", {}, ...about), wholeMap(board)];
  board.body.before(element("div", { class: "proof-map" }, element("div", { class: "ways" }, ...columns), ...whole));
}
