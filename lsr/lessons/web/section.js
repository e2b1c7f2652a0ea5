// One section of a page or a lesson: its text, with live numbers, its figure, and its questions.
/** @import { Mount } from "../../figures/web/mount.js" */
import { element, setText } from "../../figures/web/dom.js";
import { percent, short } from "../../figures/web/format.js";
import { rich } from "../../topics/text/rich.js";
import { evaluate } from "./expression.js";
import { ask } from "./question.js";

/**
 * Put a Mount in `stage`, with the section's `figure` as its selection, and give it to `watch`. Answers are kept
 * under `key`. `solve(task)` shows a solution, `restart` is a link or button that puts the figure back, and
 * `elsewhere` the address of the app. The figure stands beside the text, or with `inText` where the file has it.
 * With the heading "summary" the section is folded.
 * @typedef {object} Setting
 * @property {string} key
 * @property {(task: Py.Question) => void} [solve]
 * @property {HTMLElement} [restart]
 * @property {string} [elsewhere]
 * @property {boolean} [inText]
 * @property {"h1" | "h2" | "summary"} [heading]
 */

export class Section {
  /** @type {Record<string, number | string>} */
  scope = {};
  settled = false;
  /** @type {Mount | null} */
  mount = null;
  /** @type {ReturnType<typeof ask>[]} */
  questions = [];
  /** @type {Record<string, string>} */
  #texts = {};

  /**
   * @param {Py.Section} section
   * @param {Setting} setting
   */
  constructor(section, { key, solve, restart, elsewhere, inText = false, heading = "h2" }) {
    this.section = section;
    this.solve = solve;
    this.elsewhere = elsewhere;
    this.stage = element("div", { class: "stage", role: "group", "aria-label": section.figure?.title });
    const changed = "You have changed the figure, and this text is about how it began. ";
    this.drift = element("p", { class: "drift", hidden: "" }, changed, restart ?? "");
    const [title, blocks] = [element(heading, {}, section.title), rich(section.text)];
    if (section.figure && inText) blocks.splice(section.figure.place, 0, this.stage);
    this.prose = element("div", { class: "prose" }, ...blocks, restart ? this.drift : "");
    this.words = element("div", { class: "words" }, this.prose);
    const attributes = { id: `at-${section.slug}`, class: `lesson-section${section.figure ? "" : " alone"}` };
    this.node = element(heading === "summary" ? "details" : "section", attributes, this.words);
    (heading === "summary" ? this.node : this.prose).prepend(title);
    if (section.figure && !inText) this.node.append(this.stage);
    this.questions = section.questions.map((question, index) => ask(question, this, `lsr-answer:${key}:${index}`));
    this.words.append(...this.questions.map(({ node }) => node));
    for (const type of ["numbers", "state"]) this.stage.addEventListener(type, () => this.update());
    this.refresh();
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
    const { live, conditions, figure } = this.section;
    const holds = (/** @type {Py.Expression} */ { tree }) => evaluate(tree, this.scope);
    for (const output of this.words.querySelectorAll("output")) {
      if (!output.dataset.live) continue;
      output.ariaLive = "off";
      setText(output, this.#written(live[Number(output.dataset.live)], output.dataset.unit));
    }
    for (const aside of this.words.querySelectorAll("aside"))
      if (aside.dataset.when) aside.hidden = !holds(conditions[Number(aside.dataset.when)]);
    const claims = (figure?.claims ?? []).filter(({ changes }) => !Object.keys(changes).length);
    // Where a task or a conditional sentence invites the change, the text has already allowed for it.
    const invited = conditions.some(holds) || this.questions.some(({ question }) => question.kind === "task");
    this.drift.hidden = !this.settled || invited || claims.every(({ condition }) => holds(condition));
    this.node.dispatchEvent(new Event("reworded"));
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
    if (!Number.isFinite(value)) return this.settled ? "–" : "…";
    return unit ? percent(value).replace(/\.0+%/, "%") : short(value);
  }
}
