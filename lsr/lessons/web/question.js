// Questions that mark themselves: a choice, a number, or a task on the live figure.
import { element } from "../../figures/web/dom.js";
import { short } from "../../figures/web/format.js";
import { rich } from "../../topics/text/rich.js";
import { evaluate, typedNumber } from "./expression.js";

const ROUNDING = 1e-9;

/** What the reader did lasts as long as the tab. A learning platform's frame may forbid storage. */
function memory(key) {
  try {
    const storage = sessionStorage;
    return { ...JSON.parse(storage.getItem(key)), save: (state) => storage.setItem(key, JSON.stringify(state)) };
  } catch {
    return { save: () => {} };
  }
}

/**
 * `place` is the section: its `scope`, `refresh()` to fill in live numbers, `solve(task)`, and for a
 * task that cannot be done here the address `elsewhere`.
 */
class Question {
  hints = 0;
  revealed = false;

  constructor(question, place, key) {
    Object.assign(this, { question, place });
    this.kept = memory(key);
    this.body = element("div", { class: "ways" });
    this.hintList = element("div", { class: "hints" });
    this.verdict = element("div", { class: "verdict", role: "status" });
    this.hint = element("button", { class: "quiet", click: () => this.#giveHint() }, "Hint");
    this.hint.hidden = !question.hints.length;
    this.giveUp = element("button", { class: "quiet", hidden: "", click: () => this.reveal() }, "Show the answer");
    const name = element("b", { class: "name" }, question.kind === "task" ? "Try it" : "Question");
    const head = element("div", { class: "head" }, name, this.hint, this.giveUp);
    const text = element("div", { class: "asks" }, ...rich(question.text));
    this.node = element("div", { class: `question ${question.kind}` }, head, text, this.body);
    this.node.append(this.hintList, this.verdict);
  }

  /** Whether its answer is showing. */
  get closed() {
    return this.node.classList.contains("closed");
  }

  update() {}

  reveal() {
    this.revealed = true;
    this.answer();
  }

  keep(state) {
    Object.assign(this.kept, state).save(this.kept);
  }

  /** `mood` is "right", "wrong", "shown" or "going". */
  say(mood, lead, ...texts) {
    const said = JSON.stringify([mood, lead, texts]);
    if (said === this.said) return;
    this.said = said;
    const closed = mood === "right" || mood === "shown";
    const parts = [...texts, closed ? this.question.why : []].filter((text) => text.length);
    this.verdict.replaceChildren(element("b", {}, lead), ...parts.flatMap((text) => [" ", ...rich(text)]));
    this.verdict.dataset.mood = mood;
    this.node.classList.toggle("closed", closed);
    if (mood === "wrong") this.giveUp.hidden = false;
    this.place.refresh();
    if (this.revealed || this.node.contains(document.activeElement)) this.verdict.scrollIntoView({ block: "nearest" });
  }

  #giveHint() {
    this.hintList.append(element("div", {}, element("i", {}, "Hint: "), ...rich(this.question.hints[this.hints])));
    this.hints += 1;
    this.hint.textContent = "Another hint";
    this.hint.hidden = this.hints === this.question.hints.length;
    this.place.refresh();
  }
}

class Choice extends Question {
  constructor(...given) {
    super(...given);
    this.buttons = this.question.options.map(({ text }, index) =>
      element("button", { class: "option", click: () => this.choose(index) }, element("span", {}, ...rich(text))),
    );
    this.body.append(...this.buttons);
    if (this.buttons[this.kept.chosen]) this.choose(this.kept.chosen);
  }

  choose(index, shown = false) {
    const { right, reason } = this.question.options[index];
    this.buttons[index].dataset.mark = right ? "right" : "wrong";
    this.buttons.forEach((button, at) => (button.ariaPressed = String(at === index)));
    if (shown) return this.say("shown", "Answer.", reason);
    this.keep({ chosen: index });
    return this.say(right ? "right" : "wrong", right ? "Right." : "Not quite.", reason);
  }

  answer() {
    this.choose(
      this.question.options.findIndex(({ right }) => right),
      true,
    );
  }
}

class Amount extends Question {
  constructor(...given) {
    super(...given);
    this.box = element("input", {
      type: "text",
      autocomplete: "off",
      "aria-label": "Your answer",
      keydown: (event) => event.key === "Enter" && this.#mark(),
    });
    const check = element("button", { click: () => this.#mark() }, "Check");
    this.body.append(this.box, this.question.percent ? "%" : "", check);
    this.box.value = this.kept.typed ?? "";
  }

  #value({ tree }) {
    return evaluate(tree, this.place.scope);
  }

  #mark() {
    const { answer, tolerance, percent, slips } = this.question;
    const [typed, wanted] = [typedNumber(this.box.value), this.#value(answer)];
    if (!Number.isFinite(typed)) return this.say("going", "Type a number, such as 0.25, 1/4 or 25%.");
    if (Number.isNaN(wanted)) return this.say("going", "The figure has not given its numbers yet.");
    this.keep({ typed: this.box.value });
    // Beside a % sign, 25 means 25%. Whoever types the share itself, 0.25, is right too.
    const readings = percent && !/[%/]/.test(this.box.value) ? [typed / 100, typed] : [typed];
    const near = (value) => (reading) => Math.abs(reading - value) <= tolerance + ROUNDING;
    if (readings.some(near(wanted))) return this.say("right", "Right.");
    const slip = slips.find(({ expression }) => readings.some(near(this.#value(expression))));
    if (slip) return this.say("wrong", "Not quite.", slip.text);
    return this.say("wrong", readings[0] > wanted ? "Too high." : "Too low.");
  }

  answer() {
    this.say("shown", `Answer: ${short(this.#value(this.question.answer), this.question.percent ? "%" : "")}.`);
  }
}

class Task extends Question {
  constructor(...given) {
    super(...given);
    const { offline } = this.question;
    this.away = !offline && this.place.elsewhere;
    if (this.away) this.body.append(element("a", { href: this.away }, "This needs Python: do it in the app ↗"));
    this.giveUp.textContent = "Show a solution";
    this.giveUp.hidden = false;
  }

  /** A task is judged afresh at each change, so that what it says is about the figure as it is now. */
  update() {
    const { goals, least, solution } = this.question;
    const { scope, settled } = this.place;
    if (!settled || (this.away && !this.revealed)) return undefined;
    const unmet = goals.find(({ expression }) => !evaluate(expression.tree, scope));
    const [yours, ours] = least ? [scope[least.name], Number(solution[least.name])] : [0, 0];
    if (!unmet && yours <= ours) return this.say("right", this.revealed ? "Solved." : "Done.");
    if (unmet) return this.say("going", "Not yet.", unmet.text);
    return this.say("going", `That works with ${short(yours)} ${least.label}.`, ["It can be done with fewer."]);
  }

  answer() {
    this.place.solve(this.question);
    this.update();
  }
}

export function ask(question, place, key) {
  return new { choice: Choice, number: Amount, task: Task }[question.kind](question, place, key);
}
