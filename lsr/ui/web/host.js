// The app as the host of a page. Streamlit says which page to show; its figures then talk to lsr/ui/routes.py.
/** @import { Store } from "../../figures/web/store.js" */
import { element } from "../../figures/web/dom.js";
import { explainTerms } from "../../figures/web/terms.js";
import { Presenter } from "../../room/web/presenter.js";
import { navigate, scroller } from "../adapter/streamlit.js";
import { addressOf, arrive, readQuery, writeQuery } from "./address.js";
import { followLinks, settingsLeftAt } from "./links.js";

/** Lets the server tell visitors apart, so that none takes all its workers. It lasts until the tab is reloaded. */
const VISITOR = Math.random().toString(36).slice(2);

/**
 * What a page's module gets: all that a figure's host has, and the address. `lessonLeft` is the place in a lesson
 * from which the visitor has come.
 * @typedef {Required<Host> & { assets: URL, visitor: string, scroller: typeof scroller, readQuery: () => Query,
 *   writeQuery: typeof writeQuery, lessonLeft: () => Query | undefined }} App
 */

/**
 * A page's module exports a `PageMaker` by default. `open` shows the settings in the address: at first, and after
 * each link, Back or Forward within the page. `top` is how far the visitor had scrolled there, if they have been.
 * Links to other pages take the `experiment` along, which by default is the store's.
 * @typedef {{ store?: Store | null, experiment?: Query, open(top?: number): void, close(): void }} Page
 * @typedef {(parent: HTMLElement, app: App, data: unknown) => Page} PageMaker
 */

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** @param {URL} assets */
function loadPlotly(assets) {
  return (window.lsrPlotly ??= new Promise((resolve, reject) => {
    const error = () => {
      window.lsrPlotly = undefined;
      reject(new Error("the chart library could not be loaded"));
    };
    document.head.append(element("script", { src: `${assets}plotly.js`, load: () => resolve(window.Plotly), error }));
  }));
}

/**
 * @param {HTMLElement} parent
 * @param {Host["modules"]} modules
 * @param {URL} assets
 */
export function host(parent, modules, assets) {
  const [closing, root] = [new AbortController(), new URL("..", assets)];
  /** @type {{ page: Page, content: Py.Content, pathname: string } | undefined} */
  let shown;
  const isHere = () => shown?.pathname === location.pathname;
  /** @type {Presenter | undefined} */
  let presenter;
  /** @type {App["ask"]} */
  const send = async (ask, signal) =>
    (await fetched(`${assets}ask?visitor=${VISITOR}`, { method: "POST", body: JSON.stringify(ask), signal })).json();
  /** @type {App} */
  const app = {
    modules,
    assets,
    visitor: VISITOR,
    scroller,
    readQuery,
    writeQuery: (query, isNewEntry) => void (isHere() && writeQuery(query, isNewEntry)),
    lessonLeft: () => settingsLeftAt(new URL("course", root)),
    plotly: () => loadPlotly(assets),
    ask: (ask, signal) => presenter?.withAnswers(ask, (whole) => send(whole, signal)) ?? send(ask, signal),
    page: async (script, hasCharts) =>
      (await fetched(`${assets}page?${new URLSearchParams({ script, charts: String(hasCharts) })}`)).text(),
    upload: async (file) => {
      const address = `${assets}upload?${new URLSearchParams({ name: file.name })}`;
      const response = await fetch(address, { method: "PUT", body: file }).catch(() => null);
      if (response?.ok) return response.text();
      const isOurs = response?.headers.get("content-type")?.startsWith("text/plain");
      throw new Error(isOurs ? await response?.text() : "The server did not take it. Try again.");
    },
    forgetUploads: () => fetched(`${assets}upload`, { method: "DELETE" }),
    fileAddress: ({ path, query }, name) =>
      `${assets}file?${new URLSearchParams({ visitor: VISITOR, name, path, query: JSON.stringify(query) })}`,
  };
  const { signal } = closing;
  document.body.classList.add("lsr-terms");
  explainTerms(document.body, signal);
  followLinks(root, () => ({ ...shown?.page, shared: shown?.content.shared ?? [] }), signal);
  addEventListener("popstate", () => isHere() && shown?.page.open(arrive()), { signal });

  return {
    /** @param {Py.Content} content */
    show(content) {
      if (signal.aborted || JSON.stringify(content) === JSON.stringify(shown?.content)) return;
      // Links of the first release named a page and a stop of the tour.
      if (readQuery().lesson && content.path !== "course") {
        navigate(addressOf(readQuery(), new URL("course", root)), true);
        return;
      }
      shown?.page.close();
      if (content.has_room) presenter ??= new Presenter(parent, root, signal);
      const make = /** @type {PageMaker} */ (modules[content.module].default);
      shown = { page: make(parent, app, content.data), content, pathname: location.pathname };
      shown.page.open(arrive());
    },
    close() {
      closing.abort();
      shown?.page.close();
    },
  };
}
