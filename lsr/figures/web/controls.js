// The controls that lsr/figures/settings.py declares. Sliders report while they are being dragged.
/** @import { Store } from "./store.js" */
import { element, setText } from "./dom.js";
import { fileControl } from "./upload.js";

/**
 * @typedef {(value: string | number | null, gesture?: object) => void} Choose
 * @typedef {[parts: Node[], show: (state: Py.Control) => void]} Made
 */

/** A label that ends in a symbol, such as "Drinks k", as its words and that symbol. @param {string} label */
export function splitLabel(label) {
  const [, words = label, symbol = ""] = label.match(/^(.+) (\p{L})$/u) ?? [];
  return { words, symbol };
}

/** A slider's value as people say it: "2,000" or "20%". @param {Py.Control} control */
export function spoken({ value, percent }) {
  if (typeof value !== "number") return String(value ?? "automatic");
  const shown = (percent ? 100 * value : value).toLocaleString("en-US", { maximumSignificantDigits: 12 });
  return percent ? `${shown}%` : shown;
}

/** @param {Py.Control} item */
function caption({ label }) {
  const { words, symbol } = splitLabel(label);
  // The text font's italic θ is ϑ, which looks like another letter.
  return element("span", {}, words, ...(symbol ? [" ", symbol === "θ" ? symbol : element("var", {}, symbol)] : []));
}

/**
 * A box that the visitor may be typing in, which an answer must then leave alone.
 * @param {Record<string, string>} attributes
 * @param {(text: string | null) => void} choose
 * @returns {[HTMLInputElement, (text: string) => void]}
 */
function typingBox(attributes, choose) {
  let edited = false;
  const commit = () => {
    if (!edited) return;
    edited = false;
    choose(box.value === "" ? null : box.value);
  };
  const box = element("input", {
    ...attributes,
    change: commit,
    keydown: ({ key }) => key === "Enter" && commit(), // JupyterLab cancels the change that Enter would cause
    input: () => (edited = true),
    blur: () => (edited = false),
  });
  return [
    box,
    (text) => {
      if (edited) return;
      box.value = text;
      box.style.minWidth = `${Math.min(box.value.length, 30) + 1}ch`;
    },
  ];
}

/**
 * @param {Py.Control} item
 * @param {Choose} choose
 * @returns {[HTMLInputElement, (value: Py.Control["value"]) => void]}
 */
function numberBox(item, choose) {
  const scale = item.percent ? 100 : 1;
  const attributes = { type: "number", step: "any", "aria-label": `${item.label}, exact value` };
  const [box, show] = typingBox(attributes, (text) => choose(text && +(Number(text) / scale).toPrecision(12)));
  /** Only noise in the last digits is rounded away. @param {number} value */
  const write = (value) => (value && Math.abs(value) < 1e-4 ? value.toExponential() : String(value));
  return [box, (value) => show(typeof value === "number" ? write(+(scale * value).toPrecision(12)) : "")];
}

/**
 * Each maker returns the control's parts, and a function that shows Python's state of it.
 * @type {Record<string, (item: Py.Control, choose: Choose, controls: Controls) => Made>}
 */
const MAKERS = {
  slider(item, choose) {
    let stops = item.stops ?? [];
    let sent = item.value;
    /** @type {object | undefined} */
    let gesture;
    const [box, showBox] = numberBox(item, choose);
    /** @param {Py.Control["value"]} value */
    const say = (value) => {
      showBox(value);
      range.ariaValueText = spoken({ ...item, value });
    };
    /** @param {boolean} final */
    const report = (final) => {
      const value = stops[range.valueAsNumber];
      say(value);
      if (sent !== value && (final || item.live !== false)) choose((sent = value), gesture);
    };
    const end = () => (gesture = undefined);
    const range = element("input", {
      type: "range",
      min: 0,
      "aria-label": item.label,
      pointerdown: () => (gesture = {}),
      keydown: ({ repeat }) => repeat || (gesture = {}),
      pointerup: end,
      pointercancel: end,
      keyup: end,
      blur: end,
      input: () => report(false),
      change: () => report(true),
    });
    const unit = item.percent ? [element("b", { class: "unit" }, "%")] : [];
    return [
      [caption(item), box, ...unit, range],
      (state) => {
        if (gesture && state.stops?.length === stops.length) return;
        [stops, sent] = [state.stops ?? [], state.value];
        const distances = stops.map((stop) => Math.abs(stop - Number(state.value)) || 0);
        range.max = String(stops.length - 1);
        range.valueAsNumber = distances.indexOf(Math.min(...distances));
        range.disabled = stops.length < 2;
        say(state.value);
      },
    ];
  },

  menu(item, choose) {
    const select = element("select", { "aria-label": item.label, change: () => choose(select.value) });
    let listed = "";
    return [
      [caption(item), select],
      ({ options = [], value }) => {
        if (listed !== String(options)) select.replaceChildren(...options.map(([key, text]) => new Option(text, key)));
        listed = String(options);
        select.value = String(value);
      },
    ];
  },

  flag(item, choose) {
    const box = element("input", { type: "checkbox", change: () => choose(Number(box.checked)) });
    return [[element("label", {}, box, item.label)], ({ value }) => (box.checked = Boolean(value))];
  },

  text(item, choose) {
    const [box, show] = typingBox({ type: "text", "aria-label": item.label }, choose);
    return [[caption(item), box], ({ value }) => show(String(value ?? ""))];
  },

  number(item, choose) {
    const [box, show] = numberBox(item, choose);
    return [[caption(item), box], ({ value }) => show(value)];
  },

  seed(item, choose) {
    let seed = 0;
    const button = element("button", { click: () => choose((seed += 1)) }, item.again ?? item.label);
    return [[button], ({ value }) => (seed = Number(value))];
  },

  file: (item, _, { set, store }) => fileControl(item, (changes) => set(changes, {}), store?.host),

  button(_, choose) {
    const button = element("button", { click: () => choose(null) });
    return [[button], ({ label }) => setText(button, label)];
  },
};

export class Controls {
  node = element("div", { class: "controls" });
  /** @type {Map<string, { node: HTMLElement, item: Py.Control, show: Made[1] }>} */
  #made = new Map();

  /**
   * @param {(changes: Py.Ask["changes"], gesture: object) => void} set
   * @param {Store} [store] A control whose change it has not answered yet keeps what the visitor gave it.
   */
  constructor(set, store) {
    this.set = set;
    this.store = store;
  }

  /** @param {Py.Control[]} items */
  show(items) {
    // A control that stays is never rebuilt or moved: it may be under a finger, or have the focus.
    const keys = items.map(({ kind, name, label }) => String([kind, name, label]));
    for (const [key, { node }] of this.#made) {
      if (keys.includes(key)) continue;
      node.remove();
      this.#made.delete(key);
    }
    items.forEach((item, place) => {
      const isNew = !this.#made.has(keys[place]);
      const control = Object.assign(this.#made.get(keys[place]) ?? this.#make(item), { item });
      this.#made.set(keys[place], control);
      const occupant = this.node.children.item(place);
      if (occupant !== control.node) this.node.insertBefore(control.node, occupant);
      if (isNew || !(item.name in (this.store?.pending ?? {}))) control.show(item);
    });
  }

  /** @param {Py.Control} item */
  #make(item) {
    /** @type {Choose} */
    const choose = (value, gesture = {}) => this.set(control.item.sets ?? { [item.name]: value }, gesture);
    const [parts, show] = MAKERS[item.kind](item, choose, this);
    const attributes = { class: `control ${item.kind}`, "data-name": item.name, title: item.help || undefined };
    const control = { item, show, node: element("div", attributes, ...parts) };
    return control;
  }
}
