// Questions that mark themselves: a choice, a number, or a task on the live figure.
/** @import { Attempt } from "./progress.js" */
/** @import { Section } from "./section.js" */
import { element } from "../../figures/web/dom.js";
import { short } from "../../figures/web/format.js";
import { rich } from "../../topics/text/rich.js";
import { evaluate, typedNumber } from "./expression.js";
import { showVotes, simulatedVotes } from "./tally.js";

const ROUNDING = 1e-9;

/** Its node announces "lsr-attempt" when an attempt is kept, and "lsr-reveal" when the answer is given away. */
export class Question {
  revealed = false;
  body = element("div", { class: "ways" });
  /** Each round's votes, once it has been put to a room. @type {number[][] | null} */
  votes = null;
  tally = element("div", { class: "tally" });
  verdict = element("div", { class: "verdict", role: "status" });
  giveUp = element("button", { class: "quiet", hidden: "", click: () => this.reveal() }, "Show the answer");
  #hint = element("button", { class: "quiet", click: () => this.#giveHint() }, "Hint");
  #hints = element("div", { class: "hints", role: "status" });
  #said = "";

  /**
   * @param {Py.Question} data
   * @param {Section} section
   */
  constructor(data, section) {
    this.data = data;
    this.section = section;
    this.#hint.hidden = !data.hints.length;
    const name = element("b", { class: "name" }, data.vote ? "Vote" : data.kind === "task" ? "Try it" : "Question");
    const head = element("div", { class: "head", lang: "en" }, name, this.#hint, this.giveUp);
    const text = element("div", { class: "asks" }, ...rich(data.text));
    this.node = element("div", { class: `question ${data.kind}` }, head, text, this.body, this.tally);
    this.node.append(this.#hints, this.verdict);
  }

  /** Whether its answer is showing. */
  get closed() {
    return this.node.classList.contains("closed");
  }

  get attempt() {
    return this.section.attempts.of(this.data.key);
  }

  /** Show what the reader did here before. */
  restore() {}

  /** The figure's numbers have changed. */
  update() {}

  reveal() {
    this.revealed = true;
    this.showAnswer();
    this.showCase();
    this.node.dispatchEvent(new CustomEvent("lsr-reveal", { bubbles: true, detail: this }));
  }

  showAnswer() {}

  /** The right option's place, or the right number and how far off one may be. */
  get target() {
    return { value: this.data.options.findIndex(({ right }) => right), margin: 0 };
  }

  showTally() {
    if (this.closed && this.votes) showVotes(this, this.votes, "");
    else if (this.closed && this.data.vote) showVotes(this, simulatedVotes(this), "Simulated class: ");
  }

  /** Move the figure to the case that the answer is about. */
  showCase() {
    if (this.data.case) this.section.move?.(this.data);
  }

  /** @param {Attempt} attempt */
  keep(attempt) {
    this.section.attempts.keep(this.data.key, { ...attempt, done: attempt.done || this.attempt.done });
    this.node.dispatchEvent(new Event("lsr-attempt", { bubbles: true }));
  }

  /**
   * @param {"right" | "wrong" | "shown" | "going" | "earlier"} mood
   * @param {string} lead
   * @param {RichNode[]} [text]
   */
  say(mood, lead, text = []) {
    const said = JSON.stringify([mood, lead, text]);
    if (said === this.#said) return;
    this.#said = said;
    const closed = mood === "right" || mood === "shown";
    const parts = [text, closed ? this.data.why : []].filter((part) => part.length);
    this.verdict.replaceChildren(element("b", { lang: "en" }, lead), ...parts.flatMap((part) => [" ", ...rich(part)]));
    this.verdict.dataset.mood = mood;
    this.node.classList.toggle("closed", closed);
    if (mood === "wrong") this.giveUp.hidden = false;
    this.showTally();
    this.section.refresh();
    if (this.revealed || this.node.contains(document.activeElement)) this.verdict.scrollIntoView({ block: "nearest" });
  }

  #giveHint() {
    const { hints } = this.data;
    this.#hints.append(element("div", {}, element("i", {}, "Hint: "), ...rich(hints[this.#hints.children.length])));
    this.#hint.textContent = "Another hint";
    this.#hint.hidden = this.#hints.children.length === hints.length;
    this.section.refresh();
  }
}

export class ChoiceQuestion extends Question {
  /** @type {HTMLButtonElement[]} */
  buttons = [];

  restore() {
    this.buttons = this.data.options.map(({ text }, index) =>
      element("button", { class: "option", click: () => this.choose(index) }, element("span", {}, ...rich(text))),
    );
    this.body.append(...this.buttons);
    const { chosen = -1 } = this.attempt;
    if (this.buttons[chosen]) this.#mark(chosen);
  }

  /** @param {number} index */
  choose(index) {
    const { right } = this.data.options[index];
    this.#mark(index);
    this.keep({ chosen: index, done: right && !this.revealed });
    if (right) this.showCase();
  }

  showAnswer() {
    const right = this.data.options.findIndex((option) => option.right);
    this.#mark(right, true);
  }

  /** @param {number} index */
  #mark(index, shown = false) {
    const { right, reason } = this.data.options[index];
    this.buttons[index].dataset.mark = right ? "right" : "wrong";
    this.buttons.forEach((button, at) => (button.ariaPressed = String(at === index)));
    if (shown) this.say("shown", "Answer.", reason);
    else this.say(right ? "right" : "wrong", right ? "Right." : "Not quite.", reason);
  }
}

class NumberQuestion extends Question {
  #shown = NaN;
  /** @type {HTMLInputElement} */
  #box = element("input", {
    type: "text",
    autocomplete: "off",
    "aria-label": "Your answer",
    keydown: ({ key }) => key === "Enter" && this.#mark(),
  });

  restore() {
    const { typed = "", done } = this.attempt;
    const check = element("button", { click: () => this.#mark() }, "Check");
    this.body.append(this.#box, this.data.percent ? "%" : "", check);
    this.#box.value = typed;
    if (done) this.say("right", "Right.");
  }

  showAnswer() {
    const [value, unit] = [this.#value(this.data.answer), this.data.percent ? "%" : ""];
    const scale = unit ? 100 : 1;
    // Three digits, unless they would themselves be marked wrong.
    const roughIsRight = this.#near(value)(+value.toPrecision(3)) && Math.abs(scale * value) < 1000;
    const exact = (scale * value).toLocaleString("en-US", { maximumSignificantDigits: 10 }) + unit;
    this.say("shown", `Answer: ${Number.isNaN(value) ? "…" : roughIsRight ? short(value, unit) : exact}.`);
  }

  /** An answer that was shown before the figure had its numbers gets them now. */
  update() {
    if (this.revealed && this.verdict.firstChild?.textContent?.includes("…")) this.showAnswer();
  }

  /** @param {Py.Expression | null} expression */
  #value(expression) {
    return Number(evaluate(expression?.tree ?? NaN, this.section.scope));
  }

  /** Ask for it once the answer shows. It then stays, though the figure may move on. */
  get target() {
    if (Number.isNaN(this.#shown)) this.#shown = this.#value(this.data.answer);
    return { value: this.#shown, margin: this.#margin(this.#shown) };
  }

  /** @param {number} value */
  #margin(value) {
    return (this.data.relative ? Math.abs(value) : 1) * this.data.tolerance + ROUNDING * Math.abs(value);
  }

  /** @type {(value: number) => (reading: number) => boolean} */
  #near(value) {
    return (reading) => Math.abs(reading - value) <= this.#margin(value);
  }

  #mark() {
    const [{ answer, percent, slips }, text] = [this.data, this.#box.value];
    const [typed, wanted] = [typedNumber(text), this.#value(answer)];
    if (!Number.isFinite(typed)) return this.say("going", "Type a number, such as 0.25, 1/4 or 25%.");
    if (Number.isNaN(wanted)) return this.say("going", "The figure has not given its numbers yet.");
    // Beside a % sign, 25 means 25%.
    const bare = percent && !/[%/]/.test(text);
    const reading = bare ? typed / 100 : typed;
    const done = this.#near(wanted)(reading);
    const slip = slips.find(({ expression }) => this.#near(this.#value(expression))(reading));
    if (done || !this.attempt.done) this.keep({ typed: text, done: done && !this.revealed });
    if (done) this.say("right", "Right.");
    else if (slip) this.say("wrong", "Not quite.", slip.text);
    else if (bare && typed < 1 && this.#near(wanted)(typed))
      this.say("going", `That reads as ${short(reading, "%")}. If you mean ${short(typed, "%")}, type that.`);
    else this.say("wrong", reading > wanted ? "Too high." : "Too low.");
    return done ? this.showCase() : undefined;
  }
}

class Task extends Question {
  /** Where it can be done, if not here. */
  get #elsewhere() {
    return this.data.offline ? undefined : this.section.elsewhere;
  }

  restore() {
    const href = this.#elsewhere;
    if (href) this.body.append(element("a", { href, target: "_blank" }, "This needs Python: do it in the app ↗"));
    this.giveUp.textContent = "Show a solution";
    this.giveUp.hidden = false;
    if (this.attempt.done) this.say("earlier", "Done earlier.");
  }

  /** A task is judged afresh at each change, so that what it says is about the figure as it is now. */
  update() {
    const [{ goals, least, changes }, { scope, settled }] = [this.data, this.section];
    if (!settled || (this.#elsewhere && !this.revealed)) return;
    const unmet = goals.find(({ expression }) => !evaluate(expression.tree, scope));
    const [yours, ours] = least ? [Number(scope[least.name]), Number(changes[least.name])] : [0, 0];
    const { done } = this.attempt;
    if (!unmet && yours <= ours) {
      if (!done && !this.revealed) this.keep({ done: true });
      this.say("right", this.revealed ? "Solved." : "Done.");
    } else if (done) this.say("earlier", "Done earlier.", unmet?.text);
    else if (unmet) this.say("going", "Not yet.", unmet.text);
    else this.say("going", `That works with ${short(yours)} ${least?.label}.`, ["It can be done with fewer."]);
  }
}

export const QUESTION_KINDS = { choice: ChoiceQuestion, number: NumberQuestion, task: Task };
