// One step of a proof: its argument, line by line, beside its pictures.
import { element } from "../../figures/web/dom.js";
import { rich } from "../text/rich.js";
import { strip } from "./outline.js";
import { drawSketch } from "./sketch.js";

const MOST_SKETCHES = 2;

/** What a step uses directly, and what uses it, as sentences. */
function neighbours(outline, id) {
  const { uses } = outline.find((each) => each.id === id);
  const sentence = (start, steps) => (steps.length ? `${start} ${steps.map(({ name }) => name).join(", ")}. ` : "");
  return [
    sentence(
      "Uses:",
      outline.filter((each) => uses.includes(each.id)),
    ),
    sentence(
      "Used by:",
      outline.filter((each) => each.uses.includes(id)),
    ),
  ];
}

export default function step(board) {
  const light = strip(board, () => board.data.text.id);
  const argument = element("section", { class: "argument" });
  board.root.prepend(argument);
  let [shown, line, lines] = [undefined, -1, []];

  // A change during a search ends it, and starts from the worst case that is on show.
  const hand = {
    drag: null,
    change(setting, text) {
      const changes = { ...board.data.found, search: null, tried: null, [setting]: text };
      if (!hand.drag) board.set(changes);
      else if (hand.drag.text !== text) board.follow(changes);
      if (hand.drag) hand.drag.text = text;
    },
  };
  const lit = () => (board.data.text.why[line]?.[0] ?? "").split(" ").filter(Boolean);
  const panels = Array.from({ length: MOST_SKETCHES }, (_, index) =>
    board.panel({ basis: 250, grow: index ? 2 : 3 }, (pen) => {
      const { sketches, ranges } = board.data;
      if (sketches[index]) drawSketch(pen, sketches[index], ranges, lit(), hand);
    }),
  );

  function choose(index) {
    line = index;
    lines.forEach((node, place) => (node.ariaCurrent = place === line ? "step" : null));
    board.redraw();
  }

  function write({ id, names, title, credit, section, paper, own, claim, formula, why, hint, see, terms }) {
    const pick = (index) => () => choose(line === index ? -1 : index);
    lines = why.map(([, text, tag], index) =>
      element("button", { click: pick(index) }, element("b", {}, tag ?? `${index + 1}`), element("span", {}, text)),
    );
    const next = board.data.outline[board.data.outline.findIndex((each) => each.id === id) + 1];
    const onward = [
      element("button", { click: () => choose(line + 1 < lines.length ? line + 1 : -1) }, "Step through"),
      board.live && next && element("button", { click: () => board.set({ step: next.id }) }, `Next: ${next.name}`),
      board.live && see && element("a", { href: see }, "See it at work"),
    ];
    const source = own ? section : element("a", { href: paper, target: "_blank", rel: "noopener" }, section);
    argument.replaceChildren(
      element("h2", {}, title),
      element("p", { class: "credit" }, names && `${names}. `, `${credit}. `, source),
      element("p", { class: "claim" }, claim),
      element("div", { class: "formula" }, ...rich(formula)),
      element("div", { class: "why", role: "group", "aria-label": "Why it is true" }, ...lines),
      element(
        "div",
        { class: "credit terms" },
        ...rich(terms),
        element("p", {}, ...neighbours(board.data.outline, id)),
      ),
      element("div", { class: "tools" }, ...onward.filter(Boolean)),
    );
    tryThis.textContent = board.live ? hint : "";
  }
  const tryThis = element("p", { class: "try" });
  board.caption.before(tryThis);

  return ({ text, sketches }) => {
    panels.forEach((panel, index) => (panel.node.hidden = !sketches[index]));
    if (shown === text.id + text.claim) return;
    shown = text.id + text.claim;
    for (const { zoom } of panels) if (zoom.active) zoom.reset.click();
    write(text);
    choose(-1);
    light();
  };
}
