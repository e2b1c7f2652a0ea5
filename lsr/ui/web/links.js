// Links within the app, the menu's among them, take the visitor's experiment along, in a new tab too.
/** @import { Store } from "../../figures/web/store.js" */
import { closeMenus } from "../adapter/streamlit.js";
import { addressOf, go, readQuery } from "./address.js";

/** Each page's settings when it was left, so that the menu leads back to them. @type {Map<string, Query>} */
const left = new Map();
const pageOf = (/** @type {URL | Location} */ { pathname }) => pathname.replace(/\/$/, "");

/** @param {URL} page */
export const settingsLeftAt = (page) => left.get(pageOf(page));

/** Note the present address as its page's latest. */
export const rememberPage = () => left.set(pageOf(location), readQuery());

/**
 * A link that names an experiment, or a slide, keeps it. Any other gets the visitor's.
 * @param {URL} url
 * @param {Query} experiment
 * @param {string[]} shared The names of the experiment's settings.
 */
function destination(url, experiment, shared) {
  const [named, current] = [readQuery(url.search), readQuery()];
  const names = Object.keys(named);
  let query = names.length ? named : { ...settingsLeftAt(url) };
  if (names.join() === "present") query = { ...current };
  else if (!query.lesson && !query.at && !names.some((name) => shared.includes(name))) {
    const own = Object.entries(query).filter(([name]) => !shared.includes(name));
    query = { ...experiment, ...Object.fromEntries(own) };
  }
  query.present = named.present ?? current.present ?? "0";
  if (query.present === "0") delete query.present;
  return addressOf(query, url);
}

/**
 * @param {URL} root The app's address.
 * @param {() => { store?: Store | null, experiment?: Query, shared: string[] }} showing
 * @param {AbortSignal} signal
 */
export function followLinks(root, showing, signal) {
  /** @type {WeakMap<Element, { original: string, href: string }>} */
  const written = new WeakMap();
  /** @param {EventTarget | null} target */
  const aim = (target) => {
    const link =
      target instanceof Element &&
      target.closest("a[href]:not([download], [data-slide], [href^='#'], [target=_blank])");
    if (!link) return null;
    const [href, last] = [link.getAttribute("href") ?? "", written.get(link)];
    const original = last?.href === href ? last.original : href;
    // In our Markdown "/noise" and "noise" are both pages of the app, under whatever sub-path it has.
    const url = original.startsWith("?")
      ? new URL(original, location.href)
      : new URL(original.replace(/^\/(?!\/)/, "./"), root);
    if (!`${url.origin}${url.pathname}/`.startsWith(root.href)) return null;
    const { store, experiment, shared } = showing();
    const inAddress = Object.entries(readQuery()).filter(([name]) => shared.includes(name));
    const aimed = destination(url, experiment ?? store?.shared ?? Object.fromEntries(inAddress), shared);
    link.setAttribute("href", aimed.href);
    written.set(link, { original, href: aimed.href });
    return { link, aimed };
  };
  /** @param {MouseEvent} event */
  const follow = async (event) => {
    const clicked = aim(event.target);
    if (!clicked || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    closeMenus(clicked.link);
    await showing().store?.quiet();
    rememberPage();
    go((aim(clicked.link) ?? clicked).aimed);
  };
  for (const type of ["pointerover", "pointerdown", "focusin"])
    addEventListener(type, ({ target }) => aim(target), { capture: true, signal });
  addEventListener("click", follow, { capture: true, signal });
}
