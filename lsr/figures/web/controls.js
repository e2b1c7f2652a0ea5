// The controls that lsr/figures/settings.py declares. Sliders report while they are being dragged.
import { element, setText } from "./dom.js";

const caption = (item) => element("span", {}, item.label);

/** A box that the visitor may be typing in, which an answer must then leave alone. */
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
  const show = (text) => {
    if (edited) return;
    box.value = text;
    box.style.minWidth = `${Math.min(box.value.length, 30) + 1}ch`;
  };
  return [box, show];
}

function numberBox(item, choose) {
  const scale = item.percent ? 100 : 1;
  const attributes = { type: "number", step: "any", "aria-label": `${item.label}, exact value` };
  const [box, show] = typingBox(attributes, (text) => choose(text && +(text / scale).toPrecision(12)));
  // Only noise in the last digits is rounded away: the box never shows another value than the one in use.
  const write = (value) => (value && Math.abs(value) < 1e-4 ? value.toExponential() : value);
  return [box, (value) => show(typeof value === "number" ? write(+(scale * value).toPrecision(12)) : "")];
}

// Each maker returns the control's parts, and a function that shows Python's state of it.
const MAKERS = {
  slider(item, choose) {
    let stops, sent, gesture;
    const [box, showBox] = numberBox(item, choose);
    const report = (final) => {
      const value = stops[range.value];
      showBox(value);
      range.ariaValueText = box.value;
      if (sent !== value && (final || item.live !== false)) choose((sent = value), gesture);
    };
    const begin = (event) => event.repeat || (gesture = {});
    const end = () => (gesture = undefined);
    const range = element("input", {
      type: "range",
      min: 0,
      "aria-label": item.label,
      pointerdown: begin,
      keydown: begin,
      pointerup: end,
      pointercancel: end,
      keyup: end,
      blur: end,
      input: () => report(false),
      change: () => report(true),
    });
    const show = (state) => {
      if (gesture && state.stops.length === stops?.length) return;
      ({ stops, value: sent } = state);
      const distances = stops.map((stop) => Math.abs(stop - state.value) || 0);
      range.max = stops.length - 1;
      range.value = distances.indexOf(Math.min(...distances));
      range.disabled = stops.length < 2;
      showBox(state.value);
      range.ariaValueText = box.value;
    };
    return [[caption(item), range, box, ...(item.percent ? [element("b", { class: "unit" }, "%")] : [])], show];
  },

  menu(item, choose) {
    const select = element("select", { "aria-label": item.label, change: () => choose(select.value) });
    let listed;
    const show = ({ options, value }) => {
      if (listed !== String(options)) select.replaceChildren(...options.map(([key, text]) => new Option(text, key)));
      listed = String(options);
      select.value = value;
    };
    return [[caption(item), select], show];
  },

  tabs(item, choose) {
    const show = ({ value }) => buttons.forEach((button) => (button.ariaPressed = String(button.value === value)));
    const pick = (value) => {
      show({ value });
      choose(value);
    };
    const buttons = item.options.map(([value, text]) => element("button", { value, click: () => pick(value) }, text));
    return [buttons, show];
  },

  flag(item, choose) {
    const box = element("input", { type: "checkbox", change: () => choose(Number(box.checked)) });
    return [[element("label", {}, box, item.label)], ({ value }) => (box.checked = value)];
  },

  text(item, choose) {
    const [box, show] = typingBox({ type: "text", "aria-label": item.label }, choose);
    return [[caption(item), box], ({ value }) => show(value)];
  },

  seed(item, choose) {
    const [box, show] = numberBox(item, choose);
    const next = element("button", { click: () => choose((box.value = Number(box.value) + 1)) }, "Draw again");
    return [[caption(item), box, next], ({ value }) => show(value)];
  },

  button(item, choose) {
    const button = element("button", { click: () => choose() });
    return [[button], ({ label }) => setText(button, label)];
  },
};

/** The experiment's row, the view's own, and a third behind "More". */
export class Controls {
  #made = new Map();
  #rows = Object.fromEntries(
    ["experiment", "own", "more"].map((name) => [name, element("div", { class: `controls ${name}` })]),
  );
  #more = element("button", { class: "toggle", "aria-expanded": "false", click: () => this.#toggle() }, "More");

  /** `set(changes, gesture)` sends a change, and `awaits(name)` says whether one is unanswered. */
  constructor(set, awaits) {
    Object.assign(this, { set, awaits });
    this.#rows.more.hidden = true;
    this.node = element("div", { class: "all-controls" }, ...Object.values(this.#rows));
  }

  show(items) {
    // A control that stays is never rebuilt or moved: it may be under a finger, or have the focus.
    const identity = ({ kind, name, label, row, options }) =>
      String([kind, name, label, row, kind === "tabs" && options]);
    const wanted = new Set(items.map(identity));
    for (const [key, { node }] of this.#made) {
      if (wanted.has(key)) continue;
      node.remove();
      this.#made.delete(key);
    }
    for (const [name, row] of Object.entries(this.#rows)) {
      items
        .filter((item) => item.row === name)
        .forEach((item, place) => {
          if (!this.#made.has(identity(item))) this.#made.set(identity(item), this.#make(item));
          const control = Object.assign(this.#made.get(identity(item)), { item });
          if (row.children[place] !== control.node) row.insertBefore(control.node, row.children[place] ?? null);
          if (!this.awaits(item.name)) control.show(item);
        });
    }
    const has = (name) => items.some(({ row }) => row === name);
    const home = this.#rows[has("own") || !has("experiment") ? "own" : "experiment"];
    if (!has("more")) this.#more.remove();
    else if (home.lastChild !== this.#more) home.append(this.#more);
  }

  #toggle() {
    this.#rows.more.hidden = !this.#rows.more.hidden;
    this.#more.ariaExpanded = String(!this.#rows.more.hidden);
  }

  #make(item) {
    const control = {};
    const choose = (value, gesture = {}) =>
      this.set(item.kind === "button" ? control.item.value : { [item.name]: value }, gesture);
    const [parts, show] = MAKERS[item.kind](item, choose);
    const group = item.kind === "tabs" ? { role: "group", "aria-label": item.label } : {};
    const attributes = {
      class: `control ${item.kind}`,
      "data-name": item.name,
      title: item.help || undefined,
      ...group,
    };
    return Object.assign(control, { show, node: element("div", attributes, ...parts) });
  }
}
