// The settings that a page's figures share. Beside a wide page it stays in view; on a phone it is a bar that opens.
/** @import { Store } from "./store.js" */
import { Controls, splitLabel, spoken } from "./controls.js";
import { element, setText } from "./dom.js";

/**
 * `extras` go under "More settings", after the controls.
 * @param {Store} store
 * @param {Node[]} extras
 */
export function rail(store, extras) {
  const [main, more] = [0, 1].map(() => new Controls((changes, gesture) => store.change({ changes, gesture }), store));
  const [stated, action] = [element("span"), element("b", {}, "Change")];
  const toggle = () => {
    const isOpen = node.classList.toggle("open");
    bar.ariaExpanded = String(isOpen);
    setText(action, isOpen ? "Done" : "Change");
  };
  const bar = element("button", { class: "bar", "aria-expanded": "false", click: toggle }, stated, action);
  const folded = element("details", {}, element("summary", {}, "More settings"), more.node, ...extras);
  const sheet = element("div", { class: "sheet" }, main.node, folded);
  const node = element("aside", { class: "lsr-rail", "aria-label": "Settings", hidden: "" }, bar, sheet);
  store.addEventListener("change", () => {
    const shown = store.rail.filter(({ place }) => place === "rail");
    const seeds = store.rail.filter(({ kind }) => kind === "seed").map((seed) => ({ ...seed, kind: "number" }));
    main.show(shown);
    more.show([...store.rail.filter(({ place, kind }) => place === "more" && kind !== "seed"), ...seeds]);
    const sliders = shown.filter(({ kind }) => kind === "slider");
    const told = sliders.map((slider) => `${splitLabel(slider.label).words} ${spoken(slider)}`);
    setText(stated, told.join(" · ") || shown.map(({ label }) => label).join(" · ") || "Settings");
    node.hidden = !store.rail.length;
  });
  return node;
}
