// The list of lessons, with what the reader has done in each, beside a figure to play with.
/** @import { App, Page } from "../../ui/web/host.js" */
import { element } from "../../figures/web/dom.js";
import { Mount } from "../../figures/web/mount.js";
import { Store } from "../../figures/web/store.js";
import { rich } from "../../topics/text/rich.js";
import { Attempts } from "./progress.js";

/** @type {(entry: Py.CourseEntry, asked: string) => HTMLElement} */
function listed({ name, heading, summary, minutes, language, questions, mistakes }, asked) {
  if (mistakes.length) {
    const title = element("summary", {}, element("b", {}, ...rich(heading)), " has mistakes");
    const lines = mistakes.map((mistake) => element("p", {}, mistake));
    return element("details", { class: "listed", open: name === asked ? "" : undefined }, title, ...lines);
  }
  const attempts = new Attempts(name);
  const forget = () => {
    attempts.forget(questions);
    done.remove();
  };
  const tally = attempts.tally(questions);
  const done = element(
    "small",
    { class: "done" },
    tally,
    element("button", { class: "quiet", click: forget }, "Forget"),
  );
  const href = `course?${new URLSearchParams({ lesson: name })}`;
  const link = element("a", { href, lang: language }, element("b", {}, ...rich(heading)));
  const text = element("div", { lang: language }, ...rich(summary));
  return element(
    "div",
    { class: "listed" },
    link,
    element("small", {}, minutes ? `${minutes} min` : ""),
    tally && done,
    text,
  );
}

/** @type {(parent: HTMLElement, app: App, course: Py.Course) => Page} */
export default function course(parent, app, { title, entries, figure, asked, notice }) {
  const stage = element("div", { class: "stage", role: "group", "aria-label": figure?.title });
  const words = element(
    "div",
    { class: "words" },
    element("h2", {}, title),
    ...entries.map((each) => listed(each, asked)),
  );
  const node = element(
    "div",
    { class: "lesson slide course" },
    notice && element("p", { class: "lsr-notice", role: "alert" }, notice),
    element("section", { class: "lesson-section" }, words, stage),
  );
  parent.append(node);
  const store = figure && new Store(app, figure.path);
  if (store) new Mount(stage, app, { store, selection: figure, fit: 10 });
  store?.open(figure?.query ?? {});
  return {
    open: (top = 0) => app.scroller()?.scrollTo(0, top),
    close() {
      store?.close();
      node.remove();
    },
  };
}
