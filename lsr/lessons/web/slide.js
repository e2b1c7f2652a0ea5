// A lesson in the app, one section at a time.
import { element } from "../../figures/web/dom.js";
import { Mount, noticeBar } from "../../figures/web/mount.js";
import { Store } from "../../figures/web/store.js";
import { Section } from "./section.js";

const TURNS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
const TYPE = { reading: [18, 15], presenting: [24, 15] }; // the text's largest and smallest size, at 768 pixels high

export default function slides(parent, app, slide) {
  return new Slides(parent, app, slide);
}

class Slides {
  #closing = new AbortController();
  store = null;
  #opened = false;
  #section = null;
  #slide;

  constructor(parent, app, slide) {
    this.app = app;
    this.#slide = slide;
    this.node = parent.appendChild(element("div", { class: "lesson slide" }));
    const { signal } = this.#closing;
    addEventListener("keydown", (event) => this.#turn(event), { signal });
    addEventListener("resize", () => this.#fit(), { signal });
    document.fonts.ready.then(() => this.#fit());
  }

  open() {
    const [slide, { app }] = [this.#slide, this];
    const { figure } = slide.section;
    if (this.#opened) {
      const query = app.readQuery();
      if (query.at === slide.query.at && query.figure) this.store?.open(query);
      return;
    }
    this.#opened = true;
    const present = ["1", "true"].includes(slide.query.present);
    this.#section = new Section(slide.section, {
      key: slide.key,
      solve: ({ solution }) => this.#section.mount.set({ ...this.#undone(), ...solution }),
      restart: element("a", { href: slide.here }, "Put it back"),
    });
    this.node.classList.toggle("presenting", present);
    this.node.replaceChildren(this.#bar(slide, present), this.#section.node);
    if (slide.next) this.node.append(element("a", { class: "turn next below", href: slide.next.link }, "Next →"));
    this.alone.hidden = !figure;
    if (figure) {
      const store = (this.store = new Store(app, figure.path, app.writeQuery));
      this.#section.stage.append(noticeBar(store));
      this.#section.watch(new Mount(this.#section.stage, app, { store, selection: figure, fit: 10 }));
      store.addEventListener("change", () => {
        const own = Object.entries(store.query).filter(([name]) => !["lesson", "at", "figure", "guess"].includes(name));
        this.alone.setAttribute("href", `/${figure.path}?${new URLSearchParams(own)}`);
      });
      store.open(slide.query);
    }
    this.#section.node.addEventListener("reworded", () => this.#fit());
    const [first] = this.#section.questions;
    if (slide.guess === "answer" && first?.buttons) first.reveal();
    else if (first?.buttons?.[slide.guess - 1]) first.choose(slide.guess - 1);
    app.scroller().scrollTop = 0;
  }

  /** The changes that put the figure's settings back as the lesson gave them. */
  #undone() {
    const own = Object.keys(this.store.query).filter((name) => !["lesson", "at", "figure", "present"].includes(name));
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
    if (!words?.isConnected || this.#section.mount?.board?.held) return;
    const beside = getComputedStyle(words).display !== "contents" && innerWidth >= 900;
    const room =
      innerHeight - words.getBoundingClientRect().top - this.app.scroller().scrollTop - 10;
    const [largest, smallest] = TYPE[this.node.classList.contains("presenting") ? "presenting" : "reading"];
    words.style.maxHeight = beside ? `${room}px` : "";
    for (let size = beside ? largest * Math.max(1, Math.sqrt(innerHeight / 768)) : 16; ; size -= 0.5) {
      words.style.setProperty("--words", `${size}px`);
      if (size <= smallest || words.scrollHeight <= words.clientHeight) break;
    }
  }

  close() {
    this.#closing.abort();
    this.store?.close();
    this.node.remove();
  }
}
