// Links within the app, the menu's among them, take the visitor's experiment along, in a new tab too.
import { go } from "./address.js";

// The same as SHARED in lsr/figures/request.py.
const SHARED = ["d", "k", "eta", "noise", "n", "seed", "w", "route", "learner", "present"];
const pick = (query, wanted) => Object.fromEntries(Object.entries(query).filter(([name]) => wanted(name)));
const placeOf = (pathname) => `lsr:${pathname.replace(/\/$/, "")}`;

/** Keep a page's settings for this tab, so that the menu leads back to the view that was left. */
export function remember(pathname, query) {
  sessionStorage.setItem(placeOf(pathname), JSON.stringify(query));
}

function destination(url, current) {
  const named = Object.fromEntries(url.searchParams);
  const names = Object.keys(named);
  let query = names.length ? named : JSON.parse(sessionStorage.getItem(placeOf(url.pathname)) ?? "{}");
  if (names.join() === "present") query = { ...current };
  else if (!query.lesson && !names.some((name) => SHARED.includes(name))) {
    query = { ...pick(current, (name) => SHARED.includes(name)), ...pick(query, (name) => !SHARED.includes(name)) };
  }
  query.present = named.present ?? current.present;
  if ([undefined, "0"].includes(query.present)) delete query.present;
  return new URL(`?${new URLSearchParams(query)}`.replace(/\?$/, ""), url.origin + url.pathname);
}

/** Streamlit's own handler never sees the click, so its menus are closed here. */
function closeMenus(link) {
  if (link.closest('[data-testid="stSidebar"]'))
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  else if (link.matches('[data-testid^="stTopNav"]'))
    link.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
}

/** `root` is the app's address, `query()` gives the settings on show, and `answered()` promises a lull. */
export function followLinks(root, { query, answered }, signal) {
  const written = new WeakMap();
  const aim = ({ target }) => {
    const link = target.closest?.("a[href]:not([download], [href^='#'])");
    if (!link) return null;
    const href = link.getAttribute("href");
    const original = written.get(link)?.href === href ? written.get(link).original : href;
    // In our Markdown "/noise" and "noise" are both pages of the app, under whatever sub-path it has.
    const url = original.startsWith("?")
      ? new URL(original, location.href)
      : new URL(original.replace(/^\/(?!\/)/, "./"), root);
    if (!`${url.origin}${url.pathname}/`.startsWith(root.href)) return null;
    link.href = destination(url, query());
    written.set(link, { original, href: link.getAttribute("href") });
    return link;
  };
  const follow = async (event) => {
    const link = aim(event);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    closeMenus(link);
    await answered();
    go(new URL(aim({ target: link }).href));
  };
  for (const type of ["pointerover", "pointerdown", "focusin"]) addEventListener(type, aim, { capture: true, signal });
  addEventListener("click", follow, { capture: true, signal });
}
