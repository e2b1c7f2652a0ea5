// The deck in the app: the address holds the slide and its figure's settings, and Python answers the figure.
/** @import { App, Page } from "../../ui/web/host.js" */
/** @import { Section } from "./section.js" */
import { element } from "../../figures/web/dom.js";
import { Mount, noticeBar } from "../../figures/web/mount.js";
import { Store } from "../../figures/web/store.js";
import { rich } from "../../topics/text/rich.js";
import { Deck, placeOf, titleOf } from "./deck.js";
import { keepInHistory } from "./progress.js";
import { ChoiceQuestion } from "./question.js";

/** These are no settings of a figure. `key` is a room's secret, and is never written to an address. */
const NO_SETTING = ["lesson", "at", "figure", "guess", "present", "key"];
/** @type {(query: Query, names: string[]) => Query} */
const without = (query, names) => Object.fromEntries(Object.entries(query).filter(([name]) => !names.includes(name)));
/** @type {(one: Query, other: Query) => boolean} */
const same = (one, other) => Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);

/**
 * By lesson: the settings that the reader has changed, and the experiment of each slide on which they changed that.
 * They outlast the page, which Back can make anew.
 * @type {Record<string, { carried: Query, experiments: Query[] }>}
 */
const readersChanges = Object.create(null);

/** @type {(parent: HTMLElement, app: App, slides: Py.Slides) => Page} */
export default function slides(parent, app, { lesson, place, asked, start, changes }) {
  /** @type {Store | null} */
  let store = null;
  /** The settings that the next slide opens with, if not its own. @type {Query | undefined} */
  let linked;
  const { carried, experiments } = (readersChanges[lesson.name] ??= { carried: {}, experiments: [] });
  const isFirstPage = !place.lesson;
  const overview = (/** @type {string} */ text) => element("a", { href: "/?view=overview" }, text);
  const explore = element("a", { class: "detour", title: "On its own page, with all its controls" }, "Explore");
  const notice = element("p", { class: "lsr-notice", role: "alert" });

  /** @type {(index: number, presenting: boolean, settings?: Query) => Query} */
  const address = (index, presenting, settings) => ({
    ...place,
    at: lesson.sections[index].slug,
    ...(settings && { figure: lesson.sections[index].figure?.path || "home", ...settings }),
    ...(presenting && { present: "1" }),
  });
  /** @type {(query: Query, isNewEntry: boolean) => void} */
  const write = (query, isNewEntry) => {
    app.writeQuery(query, isNewEntry);
    keepInHistory();
  };

  /** @type {(section: Section, index: number) => (() => void) | undefined} */
  function mount(section, index) {
    const { figure } = section.data;
    explore.hidden = !figure;
    store = null;
    if (!figure) return undefined;
    const own = new Store(app, figure.path, (settings, isNewEntry) => {
      write(address(index, deck.presenting, settings), isNewEntry);
      explore.setAttribute("href", `/${figure.path}?${new URLSearchParams(settings)}`);
      for (const name of isNewEntry || changed ? Object.keys({ ...settings, ...carried }) : []) {
        if (settings[name] === before[name]) continue;
        if (name in settings) carried[name] = settings[name];
        else delete carried[name];
      }
      [before, changed] = [settings, changed || isNewEntry];
    });
    const brought = Object.entries(carried).filter(([name]) => figure.carried.includes(name));
    let before = linked ?? section.answered?.case ?? { ...figure.query, ...Object.fromEntries(brought) };
    let changed = false;
    section.move = (question) => {
      [before, changed] = [question?.case ?? figure.query, false];
      write(address(index, deck.presenting, before), true);
      own.open(before);
    };
    own.addEventListener("change", () => {
      const isAnswer = section.data.questions.some((question) => question.case && same(own.query, question.case));
      const isChanged = Object.entries(own.shared).some(([name, text]) => figure.query[name] !== text);
      experiments[index] = isChanged && !isAnswer ? own.shared : {};
    });
    section.stage.append(noticeBar(own));
    section.watch(new Mount(section.stage, app, { store: own, selection: figure, fit: 10 }));
    section.stage.addEventListener("state", () => {
      const mistake = section.mount?.state === "shown" && same(own.query, figure.query) && section.mistake();
      if (mistake) say(`This lesson has a mistake in line ${mistake}. Run lsr check on it.`);
    });
    (store = own).open(before);
    return () => own.close();
  }

  /** @param {string} text */
  function say(text) {
    notice.textContent = text;
    deck.section?.node.before(notice);
  }

  const deck = new Deck(parent, lesson, {
    mount,
    scroller: app.scroller,
    links: [isFirstPage ? overview("Overview") : explore],
    href: (index, presenting) => `?${new URLSearchParams(address(index, presenting))}`,
    go(index, presenting) {
      linked = index === deck.index ? store?.query : undefined;
      write(address(index, presenting, linked), true);
      deck.show(index, presenting);
    },
    heading(index) {
      if (!isFirstPage) return [element("a", { href: "course?lesson=all" }, "Course"), " › ", titleOf(lesson)];
      // On a page of its own, a lesson opens with its title and its promise.
      return index ? [titleOf(lesson)] : [element("h1", {}, titleOf(lesson)), ...rich(lesson.summary.slice(0, 1))];
    },
    onward: () =>
      isFirstPage ? overview("The overview →") : element("a", { href: "course?lesson=all" }, "All lessons →"),
  });

  return {
    get store() {
      return store;
    },
    get experiment() {
      return isFirstPage ? Object.assign({}, ...experiments.toReversed()) : undefined;
    },
    open() {
      const query = app.readQuery();
      const isOurs = query.at !== undefined && query.lesson === place.lesson;
      // Python is about to show whatever any other address means.
      if (!isOurs && deck.section && !same(without(query, ["present", "key"]), asked)) return;
      const wanted = isOurs ? query : start;
      const found = placeOf(lesson, wanted.at);
      const [index, presenting] = [Math.max(0, found), ["1", "true"].includes(query.present)];
      const { figure } = lesson.sections[index];
      // An address that names the slide's figure holds all its settings.
      linked = figure && wanted.figure === (figure.path || "home") ? without(wanted, NO_SETTING) : undefined;
      if (figure && !isOurs && Object.keys(changes).length)
        linked = without({ ...figure.query, ...changes }, NO_SETTING);
      write(address(index, presenting, linked), false);
      if (store && figure && index === deck.index && presenting === deck.presenting) store.open(linked ?? figure.query);
      else deck.show(index, presenting);
      if (found < 0) say(`This lesson has no section '${wanted.at.slice(0, 40)}', so here is its first.`);
      const first = deck.section?.questions[0];
      if (wanted.guess === "answer" && first instanceof ChoiceQuestion) first.reveal();
      else if (first instanceof ChoiceQuestion) first.buttons[Number(wanted.guess) - 1]?.click();
    },
    close: () => deck.close(),
  };
}
