// The controls that lsr/ui/controls.py describes. Sliders report while they are being dragged.
import { element, setText } from "../dom.js";
import * as link from "../link.js";

const caption = (item) => element("span", {}, item.label);

function numberBox(item, choose) {
  const box = element("input", {
    type: "number",
    step: "any",
    "aria-label": `${item.label}, exact value`,
    change: () => choose(box.value === "" ? null : box.value),
    input: () => (box.edited = true),
    blur: () => (box.edited = false),
    keydown: (event) => event.key === "Enter" && (box.edited = false),
  });
  box.show = (value) => {
    if (box.edited) return;
    box.value = Number.isInteger(value) ? value : Math.abs(value) < 1e-3 ? value.toExponential(1) : +value.toPrecision(Math.abs(value) < 1 ? 3 : 5);
    box.style.minWidth = `${box.value.length + 1}ch`;
  };
  return box;
}

// Each maker returns the control's parts and a function that shows the server's state of it.
const MAKERS = {
  slider(item, choose) {
    let stops;
    let held = false;
    let sent;
    const box = numberBox(item, choose);
    const report = (final) => {
      const value = stops[range.value];
      box.show(value);
      range.ariaValueText = box.value;
      if (sent !== value && (final || item.live !== false)) choose((sent = value));
    };
    const range = element("input", {
      type: "range",
      min: 0,
      "aria-label": item.label,
      pointerdown: () => (held = true),
      pointerup: () => (held = false),
      pointercancel: () => (held = false),
      input: () => report(false),
      change: () => report(true),
    });
    const show = (state) => {
      if (held) return;
      ({ stops, value: sent } = state);
      const distances = stops.map((stop) => Math.abs(stop - state.value));
      range.max = stops.length - 1;
      range.value = distances.indexOf(Math.min(...distances));
      range.disabled = stops.length < 2;
      box.show(state.value);
      range.ariaValueText = box.value;
    };
    return [[caption(item), range, box], show];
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

  seed(item, choose) {
    const box = numberBox(item, choose);
    const next = element("button", { click: () => choose((box.value = Number(box.value) + 1)) }, "Draw again");
    return [[caption(item), box, next], ({ value }) => box.show(value)];
  },

  button(item, choose) {
    const button = element("button", { click: () => choose() });
    return [[button], ({ label }) => setText(button, label)];
  },
};

export default function controls(figure) {
  const row = figure.root.appendChild(element("div", { class: "controls" }));
  const made = new Map();

  function make(item) {
    const control = {};
    const choose = (value) => {
      const { name, kind, clears = [] } = control.item;
      const cleared = Object.fromEntries(clears.map((other) => [other, null]));
      const values = { ...cleared, ...(kind === "button" ? control.item.value : { [name]: value }) };
      link.send(figure, values);
    };
    const [parts, show] = MAKERS[item.kind](item, choose);
    const group = item.kind === "tabs" ? { role: "group", "aria-label": item.label } : {};
    const attributes = { class: `control ${item.kind}`, "data-name": item.name, title: item.help, ...group };
    return Object.assign(control, { show, node: element("div", attributes, ...parts) });
  }

  return ({ name: rowName, items }) => {
    row.classList.toggle("experiment", rowName === "experiment");
    // A control that stays is never rebuilt or moved: it may be under a finger, or have the focus.
    const identities = items.map(({ kind, name, label, options }) => String([kind, name, label, kind === "tabs" && options]));
    for (const [identity, { node }] of made) {
      if (!identities.includes(identity)) node.remove();
      if (!identities.includes(identity)) made.delete(identity);
    }
    items.forEach((item, place) => {
      if (!made.has(identities[place])) made.set(identities[place], make(item));
      const control = Object.assign(made.get(identities[place]), { item });
      if (row.children[place] !== control.node) row.insertBefore(control.node, row.children[place] ?? null);
      if (!link.isPending(item.name)) control.show(item);
    });
  };
}
