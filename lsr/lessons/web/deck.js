// A lesson as slides, one section at a time: in the app, and in an exported page.
import { element } from "../../figures/web/dom.js";
import { rich } from "../../topics/text/rich.js";
import { SpeakerNotes } from "./notes.js";
import { Attempts } from "./progress.js";
import { Section } from "./section.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowLeft: -1 };
/** What clickers send. For a reader these keys scroll. @type {Record<string, number>} */
const CLICKER = { PageDown: 1, PageUp: -1, ArrowDown: 1, ArrowUp: -1, " ": 1 };
/** The text's largest and smallest size, at 768 pixels high. */
const TYPE = { reading: [18, 15], presenting: [24, 15] };

/**
 * Where the slides are shown. `go` writes a slide's address, which is `href`, and then calls `Deck.show`.
 * `mount` gives a section its figure and its `move`, and returns what takes them away again.
 * @typedef {object} Venue
 * @property {(index: number, presenting: boolean) => string} href
 * @property {(index: number, presenting: boolean) => void} go
 * @property {(section: Section, index: number) => (() => void) | undefined} mount
 * @property {() => Element | null} scroller
 * @property {(index: number) => (Node | string)[]} heading What the bar begins with.
 * @property {HTMLElement[]} links More for the bar.
 * @property {() => HTMLElement | ""} onward The link after the last slide.
 * @property {(by: number) => void} [beyond] Where a clicker leads from the last slide, or back from the first.
 * @property {(index: number) => string | undefined} [elsewhere]
 */

/**
 * Three events bubble from its node. "lsr-slide" follows each slide that is shown, with the deck as its detail.
 * "lsr-turn" precedes each press of a clicker, with the detail 1 or −1, and can be cancelled. "lsr-reveal" has the
 * question whose answer was given away.
 */
export class Deck {
  index = 0;
  presenting = false;
  /** @type {Section | null} */
  section = null;
  #notes = new SpeakerNotes((event) => this.#press(event));
  /** @type {(() => void) | undefined} */
  #unmount;
  #played = false;
  #closing = new AbortController();

  /**
   * @param {HTMLElement} parent
   * @param {Py.Deck} lesson
   * @param {Venue} venue
   */
  constructor(parent, lesson, venue) {
    this.lesson = lesson;
    this.venue = venue;
    this.node = parent.appendChild(element("div", { class: "lesson slide" }));
    const { signal } = this.#closing;
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("resize", () => this.#fit(), { signal });
    this.node.addEventListener("lsr-attempt", () => this.#markDone());
    this.node.addEventListener("load", () => this.#fit(), { capture: true });
    document.fonts.ready.then(() => this.#fit());
  }

  /** @type {(index: number, presenting: boolean) => void} */
  show(index, presenting) {
    const [{ lesson, venue, node }, isFirst] = [this, !this.section];
    this.#unmount?.();
    [this.index, this.presenting, this.#played] = [index, presenting, false];
    const attempts = new Attempts(lesson.name, presenting);
    const section = new Section(lesson.sections[index], { attempts, elsewhere: venue.elsewhere?.(index) });
    this.section = section;
    node.classList.toggle("presenting", presenting);
    node.replaceChildren(this.#bar(), section.node, this.#next("below"), this.#notes.node);
    this.#unmount = venue.mount(section, index);
    section.node.addEventListener("reworded", () => this.#fit());
    venue.scroller()?.scrollTo(0, 0);
    // The link that was pressed has gone, and a screen reader should go on from the new heading.
    section.heading.tabIndex = -1;
    if (!isFirst) section.heading.focus({ preventScroll: true });
    this.#markDone();
    this.#fit();
    node.dispatchEvent(new CustomEvent("lsr-slide", { bubbles: true, detail: this }));
  }

  close() {
    this.#closing.abort();
    this.#unmount?.();
    this.#notes.close();
    this.node.remove();
  }

  /** @type {(index: number, attributes: Record<string, unknown>, text: string, presenting?: boolean) => HTMLElement} */
  #link(index, attributes, text, presenting = this.presenting) {
    const click = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.venue.go(index, presenting);
    };
    return element("a", { ...attributes, href: this.venue.href(index, presenting), "data-slide": index, click }, text);
  }

  /** @param {string} place */
  #next(place) {
    const next = this.lesson.sections[this.index + 1];
    const link = next ? this.#link(this.index + 1, { title: next.title }, "Next →") : this.venue.onward();
    if (link) link.classList.add("next", place);
    return link;
  }

  #bar() {
    const { index, presenting, venue } = this;
    const { sections } = this.lesson;
    const places = sections.map(({ title }, at) =>
      this.#link(at, { title: `${at + 1}. ${title}`, "aria-current": at === index ? "step" : undefined }, `${at + 1}`),
    );
    const hasNotes = presenting && sections.some(({ notes }) => notes.length);
    return element(
      "nav",
      { "aria-label": "Lesson", lang: "en" },
      element("div", { class: "where" }, ...venue.heading(index)),
      element("span", { class: "places" }, ...places),
      element("span", { class: "count" }, `${index + 1}/${sections.length}`),
      ...venue.links,
      hasNotes ? element("button", { title: "Or press N", click: () => this.#notes.toggle() }, "Notes") : "",
      this.#link(index, { class: "present" }, presenting ? "Leave presenter view" : "Present", !presenting),
      index ? this.#link(index - 1, { class: "previous", title: sections[index - 1].title }, "← Back") : "",
      this.#next("above"),
    );
  }

  #markDone() {
    this.node.querySelectorAll(".places a").forEach((place, at) => {
      const { questions, title } = this.lesson.sections[at];
      const done = questions.length > 0 && questions.every(({ key }) => this.section?.attempts.of(key).done);
      place.classList.toggle("done", done);
      place.ariaLabel = `${at + 1}. ${title}${done ? " (done)" : ""}`;
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ key }, { presenting, node }] = [event, this];
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Other keys than the page keys also type, and move sliders and handles.
    const own = `input, select, textarea, [role=dialog]${key === " " ? ", button, summary" : ""}`;
    if (!key.startsWith("Page") && (event.defaultPrevented || /** @type {Element} */ (event.target).closest?.(own)))
      return;
    if (presenting && key === "f") document.documentElement.requestFullscreen?.().catch(() => {});
    if (presenting && key === "n") this.#notes.toggle();
    if (presenting && (key === "b" || key === ".")) node.classList.toggle("blank");
    const by = ARROWS[key] ?? (presenting ? CLICKER[key] : 0);
    if (!by) return;
    event.preventDefault();
    if (node.classList.contains("blank")) node.classList.remove("blank");
    else if (node.dispatchEvent(new CustomEvent("lsr-turn", { bubbles: true, cancelable: true, detail: by }))) {
      if (presenting && by > 0 && this.#advance()) return;
      if (this.lesson.sections[this.index + by]) this.venue.go(this.index + by, presenting);
      else this.venue.beyond?.(by);
    }
  }

  /** Before a class, a clicker starts the slide's player, and then shows each answer. False once that is done. */
  #advance() {
    const player = this.section?.mount?.board?.playing;
    const plays = !this.#played && player?.node.offsetParent && !player.index && !player.atEnd;
    const open = this.section?.questions.find(({ closed, revealed }) => !closed && !revealed);
    this.#played = true;
    if (plays) player.play();
    else open?.reveal();
    return Boolean(plays || open);
  }

  /** Shrink the text until it fits beside the figure. Past the smallest size it scrolls by itself. */
  #fit() {
    if (!this.section?.words.isConnected || this.section.mount?.board?.held) return;
    const { words, notes, data } = this.section;
    this.#notes.show(`${this.index + 1}. ${data.title}`, notes, this.lesson.sections[this.index + 1]?.title);
    const beside = innerWidth >= 900;
    const room = innerHeight - words.getBoundingClientRect().top - (this.venue.scroller()?.scrollTop ?? 0) - 10;
    const [largest, smallest] = TYPE[this.presenting ? "presenting" : "reading"];
    words.style.maxHeight = beside ? `${room}px` : "";
    for (let size = beside ? largest * Math.max(1, Math.sqrt(innerHeight / 768)) : 16; ; size -= 0.5) {
      words.style.setProperty("--words", `${size}px`);
      if (size <= smallest || words.scrollHeight <= words.clientHeight) break;
    }
  }
}

/** The index of the section that a link names, as `Lesson.place` gives it, or −1. @type {(lesson: Py.Deck, at: string) => number} */
export function placeOf({ sections }, at) {
  const named = sections.findIndex(({ slug, formerly }) => slug === at || formerly.includes(at));
  return named < 0 && sections[Number(at) - 1] ? Number(at) - 1 : named;
}

/** @param {Py.Deck} lesson */
export const titleOf = ({ heading, language }) => element("span", { lang: language }, ...rich(heading));
