// One step of a proof: its claim, its picture beside the two sides of its inequality, and then its argument.
import { element } from "../../figures/web/dom.js";
import { Panel } from "../../figures/web/panel.js";
import { rich } from "../text/rich.js";
import { headerFor, heading, linkTo } from "./heading.js";
import { drawSketch, partOf } from "./sketch.js";

const MOST_SKETCHES = 2;
const LOGARITHM =
  "With two or three taste features the logarithm cannot appear. Here each rival of one drink tilts along a feature " +
  "of its own, and the cost keeps growing. It is counted on random customers, with a 95% interval.";

/** The sides of the inequality as bars on one scale, then the other numbers. @param {Board<Py.ProofPicture>} board */
function bars({ data: { sides }, tiles, numbers }) {
  const longest = Math.max(...sides.map((name) => numbers[name]), Number.MIN_VALUE);
  return tiles.map(({ name, label, text, note, colour }) => {
    const value = element("b", {}, text, element("small", {}, note && ` (${note})`));
    const style = `width: ${(100 * numbers[name]) / longest}%; background: var(--${colour || "bound"})`;
    const bar = sides.includes(name) ? [element("i", { style })] : [];
    return element("div", { class: bar.length ? "side" : "extra" }, element("span", {}, label), value, ...bar);
  });
}

/** @type {Script<Py.ProofPicture>} */
export default function step(board) {
  /** @type {string[]} */
  let lit = [];
  let written = "";
  /** @type {import("./sketch.js").Hand} */
  const hand = {
    drag: null,
    change(setting, text) {
      if (!hand.drag) board.set({ [setting]: text });
      else if (hand.drag.text !== text) board.follow({ [setting]: text });
      if (hand.drag) hand.drag.text = text;
    },
  };
  const panels = Array.from({ length: MOST_SKETCHES }, (_, index) =>
    board.panel({ basis: 250, grow: index ? 3 : 5 }, (pen) => {
      const { sketches, ranges, sides } = board.data;
      if (!sketches[index]) return;
      drawSketch(pen, sketches[index], { ranges, hand });
      const told = board.tiles.filter(({ name }) => sides.includes(name)).map(({ label, text }) => `${label}: ${text}`);
      pen.describe(`${sketches[index].title}. ${told.join("; ")}. ${board.drawing.caption}`);
    }),
  );
  // The figure has scrolled away when the proof is read, so a small copy stays beside it.
  const copy = new Panel(board, (pen) => {
    const { sketches } = board.data;
    const sketch = sketches.find(({ shapes }) => shapes.some((shape) => lit.includes(partOf(shape)))) ?? sketches[0];
    if (sketch) drawSketch(pen, sketch, { lit });
  });
  board.root.addEventListener("painted", () => copy.width > 0 && copy.paint());

  const [header, gauge, hint] = [headerFor(board), element("div", { class: "gauge" }), element("p", { class: "try" })];
  const [statement, argument] = [element("div", { class: "statement" }), element("div")];
  const further = element("div", { class: "column" });
  const [onward, rest] = [element("p", { class: "next" }), element("section", { class: "further" })];
  rest.append(element("h2", {}, "Where the logarithm appears"), element("p", {}, LOGARITHM), further);
  const purpose = element("div", { class: "purpose" });
  const reading = element(
    "div",
    { class: "reading" },
    purpose,
    hint,
    gauge,
    element("div", {}, board.caption, board.under),
  );
  board.root.classList.add("proof-step");
  board.body.after(reading);
  board.root.append(statement, element("section", { class: "argument" }, argument, copy.node), rest, onward);
  const chart = board.chart(0, { basis: 300, grow: 4 });

  /** @param {Py.ProofText} text */
  function write(text) {
    /** @type {(to: Py.Neighbour | null, words: string) => Node[]} */
    const neighbour = (to, words) => (to ? [linkTo(board, { step: to.id }, words)] : []);
    const turns = [...neighbour(text.previous, "‹ Previous"), ...neighbour(text.next, "Next ›")];
    header.replaceChildren(...heading(board, { ...text, onward: turns, lead: rich(text.gist) }));
    purpose.replaceChildren(...rich(text.purpose));
    hint.textContent = board.live ? text.hint : "";
    statement.replaceChildren(
      element("h2", {}, "The statement"),
      element("div", { class: "claim" }, ...rich(text.claim)),
      element("div", { class: "formula" }, ...rich(text.formula)),
      element("div", { class: "credit" }, ...rich(text.credit)),
    );
    const lines = text.reasons.map(({ lights, text: words }) => {
      const light = () => {
        lit = lights;
        for (const each of lines) each.ariaCurrent = each === line ? "step" : null;
        board.redraw();
      };
      /** @type {HTMLElement} */
      const line = element("li", { tabindex: 0, pointerenter: light, focus: light }, ...rich(words));
      return line;
    });
    const title = element("h2", {}, text.printed ? "What goes wrong" : "Why it is true");
    argument.replaceChildren(title, element("ol", {}, ...lines), ...rich(text.closing));
  }

  return ({ text, sketches, further: comesLater }) => {
    panels.forEach((panel, index) => (panel.node.hidden = !sketches[index]));
    gauge.replaceChildren(...bars(board));
    const home = comesLater ? further : board.body;
    if (chart.node.parentElement && chart.node.parentElement !== home) home.append(chart.node);
    rest.hidden = !comesLater;
    const hasRail = "w" in board.data.ranges;
    board.root.classList.toggle("beside", !hasRail);
    /** @type {Query} */
    const depth = board.query.r ? { r: board.query.r } : {};
    onward.replaceChildren(
      ...(text.next ? [linkTo(board, { step: text.next.id }, `Next: ${text.next.title} →`)] : []),
      ...(hasRail ? [linkTo(board, { step: "slack", ...depth }, "Where the slack goes")] : []),
    );
    if (written === text.title) return;
    [written, lit] = [text.title, []];
    write(text);
  };
}
