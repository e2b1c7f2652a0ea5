// What a phone shows for each kind of activity. Each works by touch, and by keyboard.
import { element, setText } from "../../figures/web/dom.js";
import { percent, short } from "../../figures/web/format.js";
import { cleared, Pen } from "../../figures/web/pen.js";
import { angleBetween, angleOf, direction, dot, wrap } from "../../figures/web/plane.js";
import { labelColour, labelsOf, letter, readTheme } from "../../figures/web/theme.js";
import { typedNumber } from "../../lessons/web/expression.js";
import { drawCustomer, ordinal, tastePlane } from "../../topics/cafe/cafe.js";
import { drawReports, drawSides, drawTruth, nameSides } from "../../topics/cafe/reports.js";
import { rich } from "../../topics/text/rich.js";

/**
 * `edit` says that the form has changed, and is not sent yet.
 * @typedef {Py.OnPhone & { cafe: Py.Cafe, send(answer: NonNullable<Py.OnPhone["answer"]>): void, edit(): void }} Asked
 * @typedef {(asked: Asked) => (Node | string)[]} Form
 */

const DEGREE = Math.PI / 180;
const WHAT = ["black coffee", "iced milk tea", "hot chocolate", "black tea", "coffee and tonic", "iced coffee"];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const heading = (/** @type {string} */ text) => element("h1", {}, text);
const chip = (/** @type {number} */ label) =>
  element("span", { class: "chip", style: `background: ${labelColour(label)}`, "aria-hidden": "true" }, letter(label));

/**
 * A square to draw on. A touch is a point from −1 to 1, with the one before it in the same drag.
 * @param {Py.Cafe} cafe
 * @param {(pen: Pen) => void} draw
 * @param {{ touch(at: number[], last: number[]): void, key(way: number[]): void } | false} hand
 */
function pad(cafe, draw, hand) {
  const canvas = element("canvas", hand ? { role: "application", tabindex: 0 } : { role: "img" });
  const paint = () => {
    const size = { width: canvas.clientWidth, height: canvas.clientHeight, scale: devicePixelRatio };
    const pen = new Pen(cleared(canvas, size), { ...size, theme: readTheme(document.body, cafe) });
    draw(pen);
    canvas.setAttribute("aria-label", pen.description);
  };
  new ResizeObserver(paint).observe(canvas);
  if (!hand) return canvas;
  let last = [0, 0];
  canvas.onpointerdown = canvas.onpointermove = ({ type, pointerId, offsetX, offsetY }) => {
    if (type === "pointerdown") canvas.setPointerCapture(pointerId);
    else if (!canvas.hasPointerCapture(pointerId)) return;
    const at = [(2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight];
    hand.touch(at, type === "pointerdown" ? at : last);
    last = at;
    paint();
  };
  canvas.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    hand.key(ARROWS[event.key]);
    paint();
  };
  return canvas;
}

/** @type {Form} */
function guessed({ answer, guess, cafe }) {
  if (!Array.isArray(answer)) return [heading("Look at the screen")];
  if (!guess) return [heading("Your guess is on its way"), element("p", {}, "It needs other people's answers too.")];
  const [said, ours] = [answer[2], guess].map(labelsOf);
  const pairs = said.flatMap((first, at) =>
    said.slice(at + 1).map((second) => ours.indexOf(first) < ours.indexOf(second)),
  );
  const list = (/** @type {string} */ title, /** @type {number[]} */ order) =>
    element(
      "div",
      {},
      element("b", {}, title),
      element("ol", {}, ...order.map((label) => element("li", {}, chip(label), cafe.names[label]))),
    );
  return [
    heading(`The guess has ${pairs.filter(Boolean).length} of your ${pairs.length} pairs right`),
    element("p", {}, "It was made from your taste, by arrows that were learned without your answer."),
    element("div", { class: "two" }, list("You said", said), list("The guess", ours)),
  ];
}

/** @type {Form} */
function tastes(asked) {
  const { prompt, answer, cafe, send, edit } = asked;
  if (!prompt.open) return guessed(asked);
  const { reach, names, axes } = cafe;
  let taste = Array.isArray(answer) ? [answer[0], answer[1]] : null;
  let order = Array.isArray(answer) ? labelsOf(answer[2]) : [];
  const place = (/** @type {number[]} */ at) => {
    taste = at.map((value) => +Math.max(-reach, Math.min(reach, value)).toFixed(2));
    edit();
    refresh();
  };
  const inner = 0.88; // the share of the square that the tastes fill
  /** @param {Pen} pen */
  const draw = (pen) => {
    const [half, { em }, style] = [pen.width / 2, pen, { colour: "muted" }];
    pen.box({ x: half, y: 1.7 * em, width: 0, height: pen.width - 3.4 * em }, { colour: "faint" });
    pen.box({ x: 3.4 * em, y: half, width: pen.width - 6.8 * em, height: 0 }, { colour: "faint" });
    pen.text(axes[0], [0.4 * em, half], { ...style, align: "left" });
    pen.text(axes[1], [pen.width - 0.4 * em, half], { ...style, align: "right" });
    pen.text(axes[2], [half, pen.width - 0.9 * em], style);
    pen.text(axes[3], [half, 0.9 * em], style);
    if (taste) drawCustomer(pen, [half * (1 + (inner * taste[0]) / reach), half * (1 - (inner * taste[1]) / reach)]);
    const told = taste?.map((value, axis) => `${Math.abs(value)} of ${reach} ${axes[2 * axis + Number(value > 0)]}`);
    pen.describe(`Your taste: ${told?.join(", ") ?? "not placed"}. The arrow keys move it.`);
  };
  const square = pad(cafe, draw, {
    touch: (at) => place(at.map((value) => (value * reach) / inner)),
    key: (way) => place(way.map((step, axis) => (taste?.[axis] ?? 0) + 0.2 * step)),
  });
  square.className = "square";
  const drinks = names.map((name, label) => {
    const click = () => {
      order = order.includes(label) ? order.filter((other) => other !== label) : [...order, label];
      edit();
      refresh();
    };
    return element(
      "button",
      { class: "drink", click },
      element("b"),
      element("span", {}, name, element("small", {}, WHAT[label])),
    );
  });
  const click = () => taste && send([taste[0], taste[1], order.map(letter).join("")]);
  const button = element("button", { class: "send", click });
  function refresh() {
    drinks.forEach((drink, label) => {
      drink.setAttribute("aria-pressed", String(order.includes(label)));
      setText(drink.children[0], order.includes(label) ? ordinal(order.indexOf(label)) : "");
    });
    const left = names.length - order.length;
    button.disabled = !taste || left > 0;
    setText(
      button,
      !taste
        ? "First tap the square"
        : left
          ? `Tap ${left} more${order.length ? ", or one again to undo" : ""}`
          : "Send",
    );
  }
  refresh();
  return [
    heading("1. Tap your taste in drinks"),
    square,
    heading("2. Tap all six, favourite first"),
    element("div", { class: "two" }, ...drinks),
    button,
  ];
}

/** @type {Form} */
function lines({ prompt: { dots, truth, open }, answer, cafe, send, edit }) {
  if (!dots) return [];
  const given = typeof answer === "number";
  let angle = given ? answer * DEGREE : 0;
  const count = element("p");
  const turn = (/** @type {number} */ by) => {
    angle = wrap(angle + by);
    edit();
  };
  /** @param {Pen} pen */
  const draw = (pen) => {
    const [plane, normal] = [tastePlane(pen), direction(angle)];
    if (open || given) {
      drawSides(plane, normal, dots.pair);
      plane.boundary(normal, { colour: "accent", width: 4 });
      nameSides(plane, normal, dots.pair);
    }
    if (truth) drawTruth(plane, truth);
    drawReports(plane, dots, dots.points.length);
    const wrong = dots.points.filter((point, at) => dot(point, normal) > 0 !== Boolean(dots.wins[at])).length;
    const error =
      truth && given ? `Yours is wrong for ${percent(angleBetween(normal, truth) / Math.PI)} of future customers.` : "";
    setText(
      count,
      truth
        ? `The dashed line is the true one. ${error}`
        : `Dots on the wrong side: ${wrong} of ${dots.points.length}.`,
    );
    pen.describe(`${count.textContent}${open ? " The arrow keys turn the line." : ""}`);
  };
  const disc = pad(
    cafe,
    draw,
    open && { touch: (at, last) => turn(angleOf(at) - angleOf(last)), key: ([x, y]) => turn(2 * (y - x) * DEGREE) },
  );
  if (!open) return [heading(given ? "Your line" : "The true line"), disc, count];
  const [first, second] = dots.pair.map((label) => `${cafe.names[label]} (${letter(label)})`);
  return [
    heading("Drag to turn the line"),
    element("p", {}, `Split those who like ${first} from those who like ${second}. Some chose by mistake.`),
    disc,
    count,
    element("button", { class: "send", click: () => send(+(angle / DEGREE).toFixed(1)) }, "Send"),
  ];
}

/** @param {Py.Prompt} prompt */
const question = ({ text = [], language, round, open }) => [
  heading(!open ? "The vote has closed" : round > 1 ? "Vote again, after discussion" : "Vote"),
  element("div", { class: "asks", lang: language }, ...rich(text)),
];

/** @type {Form} */
function choice({ prompt, answer, send }) {
  const buttons = (prompt.options ?? []).map((text, place) => {
    const click = () => {
      buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(at === place)));
      send(place);
    };
    const notes = [place === prompt.right && "✓ The right answer", !prompt.open && place === answer && "Your vote"];
    const state = {
      "aria-pressed": String(place === answer),
      disabled: prompt.open ? undefined : "",
      lang: prompt.language,
    };
    return element(
      "button",
      { class: "option", click, ...state },
      ...rich(text),
      element("small", { lang: "en" }, notes.filter(Boolean).join(" · ")),
    );
  });
  return [...question(prompt), ...buttons];
}

/** @type {Form} */
function number({ prompt, answer, send, edit }) {
  const { right, margin = 0 } = prompt;
  const unit = prompt.percent ? "%" : "";
  const given = typeof answer === "number";
  if (!prompt.open) {
    const judged =
      given &&
      right !== undefined &&
      (Math.abs(answer - right) <= margin ? "right" : answer < right ? "too low" : "too high");
    const yours = given ? `You said ${short(answer, unit)}${judged ? `, which is ${judged}` : ""}.` : "";
    return [
      ...question(prompt),
      heading(right === undefined ? "" : `Answer: ${short(right, unit)}`),
      element("p", {}, yours),
    ];
  }
  const input = () => {
    box.setCustomValidity("");
    edit();
  };
  const value = given ? +((unit ? 100 : 1) * answer).toPrecision(12) : "";
  const box = element("input", { "aria-label": "Your answer", autocomplete: "off", maxlength: 30, value, input });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    // Beside a % sign, 25 means 25%.
    const typed = typedNumber(box.value) / (unit && !/[%/]/.test(box.value) ? 100 : 1);
    if (Number.isFinite(typed)) return send(typed);
    box.setCustomValidity(`Type a number, such as ${unit ? "25 or 1/4" : "0.25, 1/4 or 25%"}.`);
    return box.reportValidity();
  };
  return [...question(prompt), element("form", { submit }, box, unit, element("button", { class: "send" }, "Send"))];
}

/** @type {Record<Py.Prompt["kind"], Form>} */
export const FORMS = {
  rest: () => [heading("You are in the room"), element("p", {}, "Keep this page open. It follows the presenter.")],
  tastes,
  lines,
  choice,
  number,
};
