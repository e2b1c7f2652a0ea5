// The address bar and the history: what a page reads its settings from, and writes them to.
import { navigate, scroller } from "../adapter/streamlit.js";

// These are Streamlit's. They stay in every address, and are no setting of ours.
const EMBEDDING = ["embed", "embed_options"];
/** Where each address was scrolled to when it was left. @type {Map<string, number>} */
const scrolls = new Map();
let [here, isLeaving] = [location.href, false];

/** @returns {Query} */
export const readQuery = (search = location.search) =>
  Object.fromEntries([...new URLSearchParams(search)].filter(([name]) => !EMBEDDING.includes(name)));

/**
 * @param {Query} query
 * @param {URL | Location} [page]
 */
export function addressOf(query, page = location) {
  const embedding = [...new URLSearchParams(location.search)].filter(([name]) => EMBEDDING.includes(name));
  const url = new URL(page.pathname, page.origin);
  url.search = String(new URLSearchParams([...Object.entries(query), ...embedding])).replaceAll("%7E", "~");
  return url;
}

/**
 * @param {Query} query
 * @param {boolean} isNewEntry
 */
export function writeQuery(query, isNewEntry) {
  const url = addressOf(query);
  if (url.search === location.search) return;
  try {
    history[isNewEntry ? "pushState" : "replaceState"]({}, "", url);
    here = url.href;
  } catch {
    // Safari limits how often. The next change writes the whole query again.
  }
}

/** Follow a link, to the top of its page or to the section that it names. @param {URL} url */
export function go(url) {
  scrolls.delete(url.href);
  navigate(url);
}

/** How far down this address was when the visitor left it. Call it once a page has been laid out. */
export function arrive() {
  [here, isLeaving] = [location.href, false];
  return scrolls.get(here);
}

addEventListener("popstate", () => {
  if (!isLeaving) scrolls.set(here, scroller()?.scrollTop ?? 0);
  isLeaving = true;
});
