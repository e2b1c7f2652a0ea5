// A page of the app: a rail of settings, and beside it an article whose sections share one link.
/** @import { App, Page } from "../../ui/web/host.js" */
import { element } from "../../figures/web/dom.js";
import { Mount, noticeBar } from "../../figures/web/mount.js";
import { rail } from "../../figures/web/rail.js";
import { Store } from "../../figures/web/store.js";
import { Section } from "./section.js";

/** Each page's sections' heights when it was left. Figures far from the screen are not drawn again, so without
 * these Back would lead to another place. @type {Map<string, number[]>} */
const heightsLeft = new Map();

/**
 * @param {HTMLElement} parent
 * @param {App} app
 * @param {Py.Article} article
 * @returns {Page}
 */
export default function page(parent, app, article) {
  const views = [...article.views];
  const store = views.length ? new Store(app, article.path, app.writeQuery) : null;
  /** @type {(data: Py.Section, heading: "h1" | "h2" | "summary") => HTMLElement} */
  const build = (data, heading) => {
    const section = new Section(data, { key: `${article.path}/${data.slug}`, inText: true, heading });
    if (data.figure && store) {
      const mount = new Mount(section.stage, app, { store, view: views.shift(), selection: data.figure });
      if (store.mounts.length > 1) mount.computeWhenNear(app.scroller());
      section.watch(mount);
    }
    return section.node;
  };
  const text = element("article", {}, ...article.sections.map((data, at) => build(data, at ? "h2" : "h1")));
  if (article.folded.length)
    text.append(element("h2", {}, article.fold_title), ...article.folded.map((data) => build(data, "summary")));
  const { onward } = article;
  if (onward) text.append(element("a", { class: "onward", href: onward.path }, `Next: ${onward.question} →`));
  const [lesson, present] = [app.lessonLeft(), element("a")];
  const node = parent.appendChild(element("div", { class: "lesson page" }, text));
  if (store) node.append(rail(store, [present]), noticeBar(store));
  if (lesson?.at) {
    const href = `course?${new URLSearchParams(lesson)}`;
    node.append(element("a", { class: "to-lesson", href }, "← Back to the lesson"));
  }

  const sections = [...text.querySelectorAll("section")];
  heightsLeft.get(article.path)?.forEach((height, at) => {
    const { style } = sections[at];
    if (sections[at].querySelector(".lsr")) style.minHeight = `${height}px`;
    sections[at].addEventListener("numbers", () => style.removeProperty("min-height"));
  });
  // By the time that the page is closed, Streamlit has taken it off the screen.
  const measure = () =>
    heightsLeft.set(
      article.path,
      sections.map((each) => each.getBoundingClientRect().height),
    );
  addEventListener("popstate", measure);

  let tab = /** @type {string | undefined} */ (undefined);
  return {
    store,
    open(top) {
      const [query, scroller, isFirst] = [app.readQuery(), app.scroller(), tab === undefined];
      const presenting = node.classList.toggle("presenting", ["1", "true"].includes(query.present));
      present.setAttribute("href", `?present=${Number(!presenting)}`);
      present.textContent = presenting ? "Leave large type" : "Large type, for a projector";
      store?.open(query);
      const named = query[article.tab]?.toLowerCase() ?? "";
      const place = article.views.indexOf(named);
      const renamed = [...article.sections, ...article.folded].find(({ formerly }) => formerly.includes(named));
      const section =
        place > 0
          ? store?.mounts[place].node.closest(".lesson-section")
          : node.querySelector(`#${CSS.escape(`at-${renamed?.slug ?? named}`)}`);
      if (section instanceof HTMLDetailsElement) section.open = true;
      // Back within the page undoes a gesture, and the reader stays where they are.
      if (top !== undefined) scroller?.scrollTo(0, isFirst ? top : scroller.scrollTop);
      else if (section) section.scrollIntoView();
      else if (isFirst || named !== tab) scroller?.scrollTo(0, 0);
      tab = named;
    },
    close() {
      removeEventListener("popstate", measure);
      store?.close();
      node.remove();
    },
  };
}
