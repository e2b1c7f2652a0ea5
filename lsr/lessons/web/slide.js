// A lesson in the app, one section at a time. pages/course.py puts the `slide` in the figure's envelope.
import { element } from "../../figures/web/dom.js";
import { mount } from "../../figures/web/mount.js";
import { Section, trimmed } from "./section.js";

const TURNS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
const TYPE = { reading: [18, 15], presenting: [24, 15] }; // the text's largest and smallest size, at 768 pixels high

export default function slides(parent, host) {
  return new Slides(parent, host);
}

class Slides {
  #closing = new AbortController();
  #identity;
  #view = null;
  #section = null;
  #slide;

  constructor(parent, host) {
    this.host = host;
    this.node = parent.appendChild(element("div", { class: "lesson slide" }));
    const { signal } = this.#closing;
    addEventListener("keydown", (event) => this.#turn(event), { signal });
    addEventListener("resize", () => this.#fit(), { signal });
    document.fonts.ready.then(() => this.#fit());
  }

  get query() {
    return this.#view.query;
  }

  forget() {
    this.#view?.forget();
  }

  show(envelope) {
    const { slide, present } = envelope;
    const identity = JSON.stringify([slide, present]);
    const fresh = identity !== this.#identity;
    if (fresh) this.#open(slide, present);
    this.#identity = identity;
    this.alone.hidden = !envelope.alone;
    this.alone.setAttribute("href", envelope.alone);
    const { figure } = slide.section;
    this.#view.show(figure ? trimmed(envelope, figure) : { ...envelope, tiles: [] });
    if (fresh && present) this.#view.revealer.click(); // a slide has few controls, and its text speaks of them
    this.#section.watch(this.#view);
  }

  #open(slide, present) {
    const turned = this.#slide && this.#slide.here !== slide.here;
    this.#view?.close();
    this.#slide = slide;
    this.#section = new Section(slide.section, {
      key: slide.key,
      solve: ({ solution }) => this.#view.set({ ...this.#undone(), ...solution }),
      restart: element("a", { href: slide.here }, "Put it back"),
    });
    this.node.classList.toggle("presenting", present);
    this.node.replaceChildren(this.#bar(slide, present), this.#section.node);
    if (slide.next) this.node.append(element("a", { class: "turn next below", href: slide.next.link }, "Next →"));
    this.#view = mount(this.#section.stage, this.host);
    this.#section.node.addEventListener("reworded", () => this.#fit());
    const [first] = this.#section.questions;
    if (slide.guess === "answer" && first?.buttons) first.reveal();
    else if (first?.buttons?.[slide.guess - 1]) first.choose(slide.guess - 1);
    if (turned) this.node.closest('[data-testid="stMain"]').scrollTop = 0;
  }

  /** The changes that put the figure's settings back as the lesson gave them. */
  #undone() {
    const own = Object.keys(this.query).filter((name) => !["lesson", "at", "figure", "present"].includes(name));
    return { ...Object.fromEntries(own.map((name) => [name, null])), ...this.#slide.section.figure.query };
  }

  #bar({ title, contents, places, index, previous, next }, present) {
    const link = (attributes, text) => element("a", attributes, text);
    const dots = places.map(({ title: name, link: href }, at) =>
      link({ href, title: `${at + 1}. ${name}`, "aria-current": at === index ? "step" : undefined }, String(at + 1)),
    );
    const turn = (to, kind, text) => (to ? link({ class: `turn ${kind}`, href: to.link, title: to.title }, text) : "");
    this.turns = { "-1": turn(previous, "previous", "← Back"), 1: turn(next, "next", `${next?.word} →`) };
    return element(
      "nav",
      { "aria-label": "Lesson" },
      element("span", { class: "where" }, ...(contents ? [link({ href: contents }, "Course"), " › "] : []), title),
      element("span", { class: "places" }, ...dots),
      (this.alone = link({ class: "detour", title: "On its own page, with all its controls" }, "Explore this figure")),
      link({ href: `?present=${Number(!present)}` }, present ? "Leave presenter view" : "Present"),
      this.turns[-1],
      this.turns[1],
    );
  }

  /** A clicker sends these keys. Before a room, its first press shows the answer and its second turns. */
  #turn(event) {
    const by = TURNS[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const presenting = this.node.classList.contains("presenting");
    // The arrows also move sliders and handles, and the page keys scroll for a reader.
    const taken = event.defaultPrevented || event.target.closest("input, select, textarea, [role=dialog]");
    if (event.key.startsWith("Page") ? !presenting : taken) return;
    event.preventDefault();
    const open = presenting && by > 0 && this.#section.questions.find(({ closed, revealed }) => !closed && !revealed);
    if (open) open.reveal();
    else if (this.turns[by]) this.turns[by].click();
  }

  /** Shrink the text until it fits beside the figure. Past the smallest size it scrolls by itself. */
  #fit() {
    const words = this.#section?.words;
    if (!words?.isConnected || this.#view?.figure?.held) return;
    const beside = getComputedStyle(words).display !== "contents" && innerWidth >= 900;
    const room =
      innerHeight - words.getBoundingClientRect().top - words.closest('[data-testid="stMain"]').scrollTop - 10;
    const [largest, smallest] = TYPE[this.node.classList.contains("presenting") ? "presenting" : "reading"];
    words.style.maxHeight = beside ? `${room}px` : "";
    for (let size = beside ? largest * Math.max(1, Math.sqrt(innerHeight / 768)) : 16; ; size -= 0.5) {
      words.style.setProperty("--words", `${size}px`);
      if (size <= smallest || words.scrollHeight <= words.clientHeight) break;
    }
  }

  close() {
    this.#closing.abort();
    this.#view?.close();
    this.node.remove();
  }
}
