// The steps as buttons. Pointing at one, or opening it, lights up all that it rests on.
import { element } from "../../figures/web/dom.js";

export function byRoad(outline) {
  const roads = new Map(outline.map(({ road }) => [road, []]));
  for (const step of outline) roads.get(step.road).push(step);
  return roads;
}

/** `light(id)` marks a step and its supports, and tells `changed` the set. Without an id it marks `home()`. */
export function stepButtons(board, content, home, changed = () => {}) {
  const { outline } = board.data;
  const light = (id = home()) => {
    const lit = new Set(id ? [id, ...(outline.find((step) => step.id === id)?.rests ?? [])] : []);
    for (const [key, button] of buttons) {
      button.classList.toggle("lit", lit.has(key));
      button.ariaCurrent = key === home() ? "step" : null;
    }
    changed(lit);
  };
  const make = (step) => {
    const attributes = {
      class: `result ${step.repaired ? "ours" : step.whose}`,
      "data-step": step.id,
      title: `${step.name}: ${step.title}`,
      click: () => board.set({ step: step.id }),
      pointerenter: () => light(step.id),
      focus: () => light(step.id),
      pointerleave: () => light(),
      blur: () => light(),
    };
    return [step.id, element("button", attributes, ...content(step))];
  };
  const buttons = new Map(outline.map(make));
  return { buttons, light };
}

/** The map in small, above the controls. Where no Python answers there is nowhere to go, and so no strip. */
export function strip(board, home) {
  if (!board.live) return () => {};
  const { buttons, light } = stepButtons(board, ({ name }) => [name], home);
  const link = (step, text) => element("button", { class: "aside", click: () => board.set({ step }) }, text);
  const roads = [...byRoad(board.data.outline)].map(([road, steps]) =>
    element(
      "span",
      { role: "group", "aria-label": road },
      element("b", {}, road.split(/:| of /)[0]),
      ...steps.map(({ id }) => buttons.get(id)),
    ),
  );
  const aside = element("span", {}, link("map", "The whole map"), link("slack", "Where the slack goes"));
  const node = element("nav", { class: "proof-strip", "aria-label": "Steps" }, ...roads, aside);
  board.root.parentElement.prepend(node);
  board.onClose(() => node.remove());
  return () => {
    light();
    const current = buttons.get(home());
    current?.parentElement.scrollTo(current.offsetLeft - node.offsetWidth / 2, 0); // a phone shows part of a road
  };
}
