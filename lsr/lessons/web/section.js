// One section of a lesson: its text, with live numbers, and its questions, beside its figure.
import { element, setText } from "../../figures/web/dom.js";
import { percent, short } from "../../figures/web/format.js";
import { rich } from "../../topics/text/rich.js";
import { evaluate } from "./expression.js";
import { ask } from "./question.js";

/** The envelope with only the controls, tiles and caption that the lesson keeps, under the lesson's labels. */
export function trimmed(envelope, figure) {
  const kept = (wanted, all, change) =>
    wanted.flatMap(({ name, label }) =>
      all.filter((each) => each.name === name).map((each) => ({ ...each, ...change(label, each) })),
    );
  const { drawing } = envelope;
  const controls = kept(figure.controls, envelope.controls, (label) => ({ row: "own", ...(label && { label }) }));
  // A tile's note explains its own label, so only an estimate's interval outlives a new one.
  const relabel = (label, { name }) => label && { label, ...(!(`${name}_low` in drawing.numbers) && { note: "" }) };
  const tiles = figure.tiles ? kept(figure.tiles, drawing.tiles, relabel) : drawing.tiles;
  return { ...envelope, controls, drawing: { ...drawing, tiles }, tiles: drawing.tiles };
}

/**
 * Mount a view in `stage`, and give it to `watch`. The host has `key` (under which answers are kept),
 * `solve(task)`, `restart` (a link or button that puts the figure back), and perhaps `elsewhere`.
 */
export class Section {
  scope = {};
  settled = false;
  view = null;
  #texts = {};

  constructor(section, { key, solve, restart, elsewhere }) {
    Object.assign(this, { section, solve, elsewhere });
    this.stage = element("div", { class: "stage", role: "group", "aria-label": section.figure?.title });
    this.stage.classList.toggle("no-caption", section.figure?.caption === false);
    const changed = "You have changed the figure, and this text is about how it began. ";
    this.drift = element("p", { class: "drift", hidden: "" }, changed, restart);
    this.prose = element("div", { class: "prose" }, element("h2", {}, section.title), ...rich(section.text));
    this.prose.append(this.drift);
    this.words = element("div", { class: "words" }, this.prose);
    this.node = element("section", { class: section.figure ? "lesson-section" : "lesson-section alone" }, this.words);
    if (section.figure) this.node.append(this.stage);
    this.questions = section.questions.map((question, index) => ask(question, this, `lsr-answer:${key}:${index}`));
    this.words.append(...this.questions.map(({ node }) => node));
    this.stage.addEventListener("numbers", () => this.update());
    this.refresh();
  }

  watch(view) {
    this.view = view;
    this.update();
  }

  /** Read the figure's numbers and settings again. */
  update() {
    const { envelope, figure } = this.view ?? {};
    if (!figure?.drawing) return;
    this.#hidePanels(figure);
    const waiting = envelope.waiting;
    this.show({
      scope: { ...envelope.settings, ...(waiting ? {} : figure.numbers) },
      // A tile that is hidden is not rewritten by a drag, so its text counts only while its value stands.
      tiles: waiting
        ? []
        : [
            ...envelope.tiles.filter(({ name }) => figure.numbers[name] === figure.drawing.numbers[name]),
            ...figure.tiles,
          ],
      settled: !envelope.progress,
    });
  }

  show({ scope, tiles, settled }) {
    Object.assign(this, { scope, settled });
    this.#texts = Object.fromEntries(tiles.map(({ name, text }) => [name, text]));
    for (const question of this.questions) question.update();
    this.refresh();
  }

  /** Fill in the live numbers, and show the sentences whose conditions hold. */
  refresh() {
    if (!this.questions) return;
    const { live, conditions, figure } = this.section;
    const holds = ({ tree }) => evaluate(tree, this.scope);
    for (const output of this.words.querySelectorAll("[data-live]")) {
      output.ariaLive = "off";
      setText(output, this.#written(live[output.dataset.live], output.dataset.unit));
    }
    for (const aside of this.words.querySelectorAll("[data-when]"))
      aside.hidden = !holds(conditions[aside.dataset.when]);
    const claims = (figure?.claims ?? []).filter(({ changes }) => !Object.keys(changes).length);
    // Where a task or a conditional sentence invites the change, the text has already allowed for it.
    const invited = conditions.some(holds) || this.questions.some(({ question }) => question.kind === "task");
    this.drift.hidden = !this.settled || invited || claims.every(({ condition }) => holds(condition));
    this.node.dispatchEvent(new Event("reworded"));
  }

  #written({ tree }, unit) {
    const value = evaluate(tree, this.scope);
    if (!unit && tree[0] === "name" && Object.hasOwn(this.#texts, tree[1])) return this.#texts[tree[1]];
    if (typeof value === "string") return value;
    if (!Number.isFinite(value)) return this.settled ? "–" : "…";
    return unit ? percent(value).replace(/\.0+%/, "%") : short(value);
  }

  #hidePanels({ panels, body }) {
    const wanted = this.section.figure?.panels;
    if (!wanted?.some((place) => panels[place])) return;
    for (const { node } of panels.filter((_, place) => !wanted.includes(place))) {
      node.classList.add("left-out");
      node.ariaBusy = null; // a chart that is never drawn is not awaited
    }
    for (const column of body.querySelectorAll(".column:has(.left-out)"))
      column.classList.toggle("left-out", !column.querySelector(".panel:not(.left-out)"));
  }
}
