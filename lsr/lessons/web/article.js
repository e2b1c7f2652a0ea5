// Lessons as one page with no Python behind it: an article, which one key turns into slides.
import { element } from "../../figures/web/dom.js";
import { explainTerms } from "../../figures/web/terms.js";
import { rich } from "../../topics/text/rich.js";
import { Deck, placeOf, titleOf } from "./deck.js";
import { OfflineFigure } from "./offline.js";
import { layOutForPaper, printWhole } from "./paper.js";
import { enter, keepPlace, present, stayAt } from "./place.js";
import { Attempts } from "./progress.js";
import { Section } from "./section.js";

const NEAR = "300px";
const SLIDES = "?slides";

/** @type {(deck: Py.Deck, index: number) => string} */
const idOf = ({ name, sections }, index) => `${name}/${sections[index].slug}`;

/** @type {(label: string, ...parts: (HTMLElement | string)[]) => HTMLDetailsElement} */
function dropDown(label, ...parts) {
  const click = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest("a, button") && (node.open = false);
  const node = element("details", { class: "drop-down", name: "menu", click }, element("summary", {}, label));
  node.append(element("div", {}, ...parts));
  return node;
}

/** @param {Py.Deck[]} decks */
function contents(decks) {
  const menu = dropDown("Contents");
  const entry = (/** @type {Py.Deck} */ deck) => {
    const attempts = new Attempts(deck.name);
    const keys = deck.sections.map(({ questions }) => questions.map(({ key }) => key));
    const items = deck.sections.map(({ heading }, at) => {
      const link = element("a", { href: `#${idOf(deck, at)}` }, ...rich(heading));
      return element("li", {}, link, attempts.tally(keys[at]).startsWith("✓") ? " ✓" : "");
    });
    const about = element(
      "small",
      {},
      ` ${attempts.tally(keys.flat()) || (deck.minutes ? `${deck.minutes} min` : "")}`,
    );
    const title = element("summary", {}, element("a", { href: `#${deck.name}` }, titleOf(deck)), about);
    const attributes = { open: decks.length === 1 ? "" : undefined, lang: deck.language };
    return element("details", attributes, title, element("ol", {}, ...items));
  };
  const fill = () => menu.lastElementChild?.replaceChildren(...decks.map(entry));
  menu.firstChild?.addEventListener("click", fill);
  return menu;
}

/** Each picture is in the file once, in the text for readers with no scripts. @type {(value: unknown, plain: Element | null) => void} */
function findPictures(value, plain) {
  if (!value || typeof value !== "object") return;
  if ("data-picture" in value && !("src" in value))
    Object.assign(value, {
      src: plain?.querySelector(`[data-picture="${value["data-picture"]}"]`)?.getAttribute("src"),
    });
  for (const part of Object.values(value)) findPictures(part, plain);
}

/** @type {(main: HTMLElement, course: Py.Exported, modules: Host["modules"]) => void} */
export function article(main, { title, lessons }, modules) {
  const [plain, answerKey] = [".plain", ".answer-key"].map((name) => main.querySelector(name));
  if (plain?.querySelector("img")) findPictures(lessons, plain);
  /** @type {Map<Element, OfflineFigure>} */
  const figures = new Map();
  /** @type {Deck | null} */
  let slides = null;

  const articles = lessons.map(({ deck, figures: exported }) => {
    const attempts = new Attempts(deck.name);
    const sections = deck.sections.map((data, at) => {
      const section = new Section(data, { attempts, elsewhere: exported[at]?.elsewhere });
      if (exported[at]) figures.set(section.stage, new OfflineFigure(section, exported[at], { modules }));
      return Object.assign(section.node, { id: idOf(deck, at) });
    });
    const words = [element("h1", {}, ...rich(deck.heading)), deck.byline && element("p", {}, deck.byline)];
    const opening = element("div", { class: "opening", id: deck.name, dir: "auto" }, ...words, ...rich(deck.summary));
    return element("article", { lang: deck.language }, opening, ...sections);
  });

  const notice = element("p", { class: "lsr-notice", role: "alert", hidden: "", lang: "en" });
  /** @param {string} text */
  const say = (text) => {
    const dismiss = element("button", { click: () => (notice.hidden = true) }, "Dismiss");
    notice.replaceChildren(element("span", {}, text), dismiss);
    notice.hidden = false;
  };
  /** @type {ReturnType<typeof present>} */
  let beforePrinting;
  /** @param {boolean} on */
  const onPaper = (on) => {
    if (on) beforePrinting ??= present();
    layOutForPaper([...figures.values()], on);
    if (on) return;
    answerKey?.setAttribute("hidden", "");
    stayAt(beforePrinting ?? {});
    beforePrinting = undefined;
  };
  /** @param {boolean} withAnswers */
  const print = async (withAnswers) => {
    beforePrinting = present();
    answerKey?.toggleAttribute("hidden", !withAnswers);
    if (await printWhole([...figures.values()])) return;
    onPaper(false);
    say("Printing is not allowed here. Download this page, or open it in a tab of its own, and print it there.");
  };

  /** Show what a fragment names: a lesson or a section, in the article or as a slide. @param {string} hash */
  function show(hash) {
    const asSlides = hash.endsWith(SLIDES);
    const id = new URLSearchParams(`id=${hash.slice(1).replace(SLIDES, "")}`.replaceAll(/[&+]/g, encodeURIComponent));
    const [name, at = "1"] = String(id.get("id")).split("/");
    const lesson = lessons.find(({ deck }) => deck.name === name) ?? lessons[0];
    const index = Math.max(0, placeOf(lesson.deck, at));
    if (!asSlides || slides?.lesson !== lesson.deck) slides?.close();
    slides = !asSlides ? null : slides?.lesson === lesson.deck ? slides : deckOf(lesson);
    main.classList.toggle("as-slides", asSlides);
    slides?.show(index, true);
    const named = hash.includes("/") ? idOf(lesson.deck, index) : lesson.deck.name;
    stayAt(slides ? {} : (history.state?.lsrPlace ?? { id: named }));
  }

  /** @param {string} hash */
  function go(hash) {
    enter(hash);
    show(hash);
  }

  /** @param {Py.ExportedLesson} lesson */
  function deckOf(lesson) {
    const [{ deck }, next] = [lesson, lessons[lessons.indexOf(lesson) + 1]?.deck];
    /** @type {(index: number, presenting: boolean) => string} */
    const href = (index, presenting) => `#${idOf(deck, index)}${presenting ? SLIDES : ""}`;
    return new Deck(main, deck, {
      href,
      go: (index, presenting) => go(href(index, presenting)),
      mount(section, index) {
        const data = lesson.figures[index];
        const figure = data && new OfflineFigure(section, data, { modules, fit: 10 });
        figure?.mount();
        return () => figure?.close();
      },
      elsewhere: (index) => lesson.figures[index]?.elsewhere,
      scroller: () => document.scrollingElement,
      heading: () => [titleOf(deck)],
      links: [],
      beyond(by) {
        const other = lessons[lessons.indexOf(lesson) + by]?.deck;
        if (other) go(`#${idOf(other, by > 0 ? 0 : other.sections.length - 1)}${SLIDES}`);
      },
      onward: () => (next ? element("a", { href: `#${next.name}${SLIDES}` }, "Next lesson →") : ""),
    });
  }

  const toSlides = () => go(`#${present()?.id ?? ""}${SLIDES}`);
  const nav = element(
    "nav",
    { "aria-label": "This page", lang: "en" },
    contents(lessons.map(({ deck }) => deck)),
    element("button", { click: toSlides, title: "Or press S. Escape comes back." }, "Slides"),
    dropDown(
      "Print",
      element("button", { click: () => print(false) }, "Handout"),
      answerKey?.querySelector("li") ? element("button", { click: () => print(true) }, "Handout with answers") : "",
    ),
  );
  main.classList.add("lesson", "lsr-terms");
  plain?.replaceWith(element("header", {}, element("b", {}, title), nav), notice, ...articles);
  explainTerms(main);

  /** @param {IntersectionObserverEntry[]} entries */
  const follow = (entries) => {
    for (const { target, isIntersecting } of entries) figures.get(target)?.[isIntersecting ? "mount" : "pause"]();
  };
  const observer = new IntersectionObserver(follow, { rootMargin: NEAR });
  for (const stage of figures.keys()) observer.observe(stage);

  main.addEventListener("click", (event) => {
    const href = /** @type {Element} */ (event.target).closest("a:not([download])")?.getAttribute("href");
    if (!href || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    // In a frame, the browser would load any link over the lesson, or over the course round it.
    event.preventDefault();
    if (href.startsWith("#")) {
      go(slides && !href.endsWith(SLIDES) ? href + SLIDES : href);
      return;
    }
    const opened = open(href);
    if (opened) opened.opener = null;
    else say(`Links cannot open a new tab from here. The address is ${href}`);
  });
  addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, target } = event;
    if (key === "p" && (ctrlKey || metaKey)) {
      event.preventDefault();
      print(false);
    }
    if (ctrlKey || metaKey || altKey || /** @type {Element} */ (target).matches?.("input[type=text], select")) return;
    if (key.toLowerCase() === "s" && !slides) toSlides();
    else if (["s", "S", "Escape"].includes(key) && slides) go(`#${idOf(slides.lesson, slides.index)}`);
  });
  addEventListener("beforeprint", () => onPaper(true));
  addEventListener("afterprint", () => onPaper(false));
  addEventListener("popstate", () => show(location.hash));
  keepPlace(main);
  show(location.hash);
}
