// One section of a page or a lesson: its text, with live numbers, its figure, and its questions.
/** @import { Mount } from "../../figures/web/mount.js" */
/** @import { Question } from "./question.js" */
import { element, setText } from "../../figures/web/dom.js";
import { percent, short } from "../../figures/web/format.js";
import { rich } from "../../topics/text/rich.js";
import { evaluate } from "./expression.js";
import { Attempts } from "./progress.js";
import { QUESTION_KINDS } from "./question.js";

/**
 * Answers are kept in `attempts`, or else under `key`. `elsewhere` is the address of the app, where there is no Python
 * here. The figure stands beside the text, or with `inText` where the file has it. The heading "summary" folds it.
 * @typedef {{ attempts?: Attempts, key?: string, elsewhere?: string, inText?: boolean,
 *   heading?: "h1" | "h2" | "summary" }} SectionOptions
 */

/** Put a Mount in `stage`, with the section's `figure` as its selection, and give it to `watch`. */
export class Section {
  /** @type {Record<string, number | string>} */
  scope = {};
  settled = false;
  /** @type {Mount | null} */
  mount = null;
  /** @type {Question[]} */
  questions = [];
  /** Moves the figure to a question's case, or back to how it opens. @type {((to?: Py.Question) => void) | null} */
  move = null;
  /** @type {Record<string, string>} */
  #texts = {};

  /**
   * @param {Py.Section} data
   * @param {SectionOptions} options
   */
  constructor(data, { key = "", attempts = new Attempts(key), elsewhere, inText = false, heading = "h2" }) {
    this.data = data;
    this.attempts = attempts;
    this.elsewhere = elsewhere;
    this.stage = element("div", {
      class: "stage",
      role: "group",
      lang: data.figure ? "en" : undefined,
      "aria-label": data.figure?.title,
    });
    const changed = "You have changed the figure, and this text is about how it began. ";
    const putBack = element("button", { class: "quiet", click: () => this.move?.() }, "Put it back");
    this.drift = element("p", { class: "drift", hidden: "", lang: "en" }, changed, putBack);
    this.heading = element(heading, {}, ...rich(data.heading));
    this.notes = element("div", { hidden: "" }, ...rich(data.notes));
    const blocks = rich(data.text);
    if (data.figure && inText) blocks.splice(data.figure.place, 0, this.stage);
    this.prose = element("div", { class: "prose" }, ...blocks, inText ? "" : this.drift);
    this.words = element("div", { class: "words", dir: "auto" }, this.prose, this.notes);
    // With no figure, a section's only picture takes that place.
    const pictures = this.prose.querySelectorAll(":scope > .picture");
    if (!data.figure && !inText && pictures.length === 1 && blocks.length + data.questions.length > 1)
      this.stage.append(pictures[0]);
    const staged = data.figure || this.stage.firstChild;
    const attributes = { id: `at-${data.slug}`, class: `lesson-section${staged ? "" : " alone"}`, lang: data.language };
    this.node = element(heading === "summary" ? "details" : "section", attributes, this.words);
    (heading === "summary" ? this.node : this.prose).prepend(this.heading);
    if (staged && !inText) this.node.append(this.stage);
    this.questions = data.questions.map((question) => new QUESTION_KINDS[question.kind](question, this));
    this.words.append(...this.questions.map(({ node }) => node));
    for (const question of this.questions) question.restore();
    for (const type of ["numbers", "state"]) this.stage.addEventListener(type, () => this.update());
    this.refresh();
  }

  /** The last question whose answer is showing, and is about another case than the one that the figure opens on. */
  get answered() {
    return this.questions.findLast(({ closed, data }) => closed && data.case && data.kind !== "task")?.data;
  }

  /** @param {Mount} mount */
  watch(mount) {
    this.mount = mount;
    this.update();
  }

  /** Read the figure's numbers and settings again. */
  update() {
    const { envelope, board, state } = this.mount ?? {};
    this.node.classList.toggle("waiting", state === "waiting");
    if (!board || !envelope) return;
    const scope = { ...envelope.settings, ...board.words, ...board.numbers };
    this.show({ scope, tiles: board.tiles, settled: state !== "waiting" && !envelope.progress });
  }

  /** @param {{ scope: Section["scope"], tiles: { name: string, text: string }[], settled: boolean }} shown */
  show({ scope, tiles, settled }) {
    Object.assign(this, { scope, settled });
    this.#texts = Object.fromEntries(tiles.map(({ name, text }) => [name, text]));
    for (const question of this.questions) question.update();
    this.refresh();
  }

  /** Fill in the live numbers, and show the sentences whose conditions hold. */
  refresh() {
    const { live, conditions, questions } = this.data;
    const holds = (/** @type {Py.Expression} */ { tree }) => evaluate(tree, this.scope);
    for (const output of this.words.querySelectorAll("output")) {
      if (!output.dataset.live) continue;
      output.ariaLive = "off";
      setText(output, this.#written(live[Number(output.dataset.live)], output.dataset.unit));
    }
    for (const aside of this.words.querySelectorAll("aside"))
      if (aside.dataset.when) aside.hidden = !holds(conditions[Number(aside.dataset.when)]);
    const allowsChange = conditions.some(holds) || this.answered || questions.some(({ kind }) => kind === "task");
    this.drift.hidden = Boolean(!this.settled || allowsChange || this.#claims.every(holds));
    this.node.dispatchEvent(new Event("reworded"));
  }

  /** What is wrong with the text, given that the figure is as the lesson opens it. */
  mistake() {
    for (const { line, names } of [...this.data.live, ...this.data.conditions, ...this.#claims]) {
      const unknown = names.find((name) => !Object.hasOwn(this.scope, name));
      if (unknown) return `${line}: the figure has no number '${unknown}'`;
    }
    const untrue = this.#claims.find(({ tree }) => !evaluate(tree, this.scope));
    return untrue ? `${untrue.line}: the claim ${untrue.text} is false` : this.missingPanels();
  }

  /** The one mistake that `lsr check` cannot see. */
  missingPanels() {
    const [count, { figure }] = [this.mount?.board?.panels.length ?? Infinity, this.data];
    return figure?.panels?.some((panel) => panel >= count) && `${figure.line}: the figure's Panels go up to ${count}`;
  }

  /** Those about the figure as it opens. */
  get #claims() {
    const claims = this.data.figure?.claims ?? [];
    return claims.filter(({ changes }) => !Object.keys(changes).length).map(({ condition }) => condition);
  }

  /**
   * @param {Py.Expression} expression
   * @param {string} [unit]
   */
  #written({ tree }, unit) {
    const value = evaluate(tree, this.scope);
    const name = Array.isArray(tree) && tree[0] === "name" ? String(tree[1]) : "";
    if (!unit && Object.hasOwn(this.#texts, name)) return this.#texts[name];
    if (typeof value === "string") return value;
    if (typeof value !== "number" || !Number.isFinite(value)) return this.settled ? "–" : "…";
    return unit ? percent(value).replace(/\.0+%/, "%") : short(value);
  }
}
