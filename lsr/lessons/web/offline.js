// A section's figure in an exported page: the frames that lsr/lessons/offline.py computed, and nothing else.
/** @import { Section } from "./section.js" */
import { element, setText } from "../../figures/web/dom.js";
import { mountSaved } from "../../figures/web/saved.js";

const LOADING_MS = 20;
const ASKS_FOR_A_HAND = /(?<!Press )\b(Drag|Click|Paint|then drag)\b/;

/** Until it is mounted, the figure's place holds its description. */
export class OfflineFigure {
  /** @type {Py.OfflineFigure | undefined} */
  #figure;
  #timer = 0;
  #elsewhere = element("p", { class: "elsewhere", hidden: "" });

  /**
   * @param {Section} section
   * @param {Py.ExportedFigure} data
   * @param {{ modules: Host["modules"], fit?: number }} options
   */
  constructor(section, data, options) {
    this.section = section;
    this.data = data;
    this.options = options;
    section.stage.append(element("p", { class: "described" }, data.description));
    section.stage.addEventListener("painted", () => this.#sayWhatIsLacking());
    section.show({ ...data, settled: true });
    section.move = (question) => this.open(question);
  }

  mount() {
    if (!this.section.mount) this.open(this.section.answered);
  }

  /** Show the figure afresh: as it opens, or at the case that a question's answer is about. @param {Py.Question} [question] */
  open(question) {
    const { section } = this;
    const script = document.getElementById(this.data.frames);
    this.close();
    // Its frames stand further down the file, which may still be loading.
    if (!script?.nextSibling && document.readyState === "loading") {
      this.#timer = setTimeout(() => this.open(question), LOADING_MS);
      return;
    }
    const { saved, answers, buttons } = (this.#figure ??= /** @type {Py.OfflineFigure} */ (
      JSON.parse(String(script?.textContent))
    ));
    section.stage.replaceChildren();
    const selection = { ...section.data.figure, controls: undefined };
    const mount = mountSaved(section.stage, saved, { ...this.options, selection });
    for (const [label, to] of Object.entries(buttons)) {
      const button = element("button", { click: () => this.#show(to) }, label);
      mount.controls.node.append(element("div", { class: "control button" }, button));
    }
    mount.node.append(this.#elsewhere);
    section.mount = mount;
    if (question) this.#show(answers[question.key]);
    section.watch(mount);
    const mistake = section.missingPanels();
    if (mistake) mount.node.append(element("p", { role: "alert" }, `This lesson has a mistake in line ${mistake}.`));
  }

  pause() {
    const player = this.section.mount?.board?.playing;
    if (player?.toggle.textContent === "Pause") player.jump(player.index);
  }

  close() {
    clearTimeout(this.#timer);
    this.section.mount?.close();
  }

  /** @param {Py.OfflineCase} to */
  #show({ places, texts, frame }) {
    const { mount } = this.section;
    const ranges = [...(mount?.controls.node.querySelectorAll("input") ?? [])];
    ranges.forEach((range, at) => (range.valueAsNumber = places[at] ?? range.valueAsNumber));
    mount?.outdate(true);
    if (!frame) {
      if (ranges.length) ranges[0].dispatchEvent(new Event("input"));
      else if (this.#figure) mount?.receive(this.#figure.saved.frames[0]);
      return;
    }
    mount?.receive(frame);
    ranges.forEach((range, at) => setText(range.previousElementSibling ?? range, (range.ariaValueText = texts[at])));
  }

  /** Only a drawn figure knows which of its handles work without Python. */
  #sayWhatIsLacking() {
    const { stage, prose } = this.section;
    const canBeHandled = stage.querySelector('.handle, canvas[style*="cursor"]');
    const lacking = [...this.data.lacking];
    if (!canBeHandled && ASKS_FOR_A_HAND.test(prose.textContent)) lacking.push("dragging and clicking in this picture");
    const text = lacking.length ? `Only in the app: ${lacking.join("; ")} ↗` : "";
    if (text === this.#elsewhere.textContent) return;
    this.#elsewhere.replaceChildren(element("a", { href: this.data.elsewhere, target: "_blank" }, text));
    this.#elsewhere.hidden = !text;
  }
}
