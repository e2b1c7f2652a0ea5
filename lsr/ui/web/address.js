// The browser's history: one entry for each gesture, and each entry's scroll position.
// Recheck this on a Streamlit upgrade, since it corrects what Streamlit does with the address bar.

const SETTLING_MS = 1500;
const pushState = history.pushState.bind(history);
const scroller = () => document.querySelector('[data-testid="stMain"]');
const scrolls = new Map();
let wanted = null;

// Streamlit adds an entry for every new query string, so one drag would bury the Back button. The entry that
// an old lesson link is redirected from is replaced too, or Back would only be redirected again.
history.pushState = (state, title, url) => {
  const leaves = new URL(url, location.href).pathname !== location.pathname;
  const redirected = new URLSearchParams(location.search).has("lesson") && !location.pathname.endsWith("/course");
  if (leaves && !redirected) return pushState(state, title, url);
  try {
    return history.replaceState(state, title, url);
  } catch {
    return undefined; // Safari limits how often; the next change writes the whole query again
  }
};

/** Start the entry that a gesture's answers will be written to. */
export function beginEntry(query) {
  pushState({}, "", `?${new URLSearchParams(query)}`);
}

/** Open another view of the app. Streamlit runs whatever the address says after a popstate event. */
export function go(url) {
  scrolls.delete(url.href);
  pushState({}, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

let path = location.pathname;
addEventListener("popstate", () => {
  if (location.pathname !== path) wanted = { top: scrolls.get(location.href) ?? 0 };
  path = location.pathname;
});
for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (wanted = null), true);
addEventListener(
  "scroll",
  ({ target }) => wanted || (target === scroller() && scrolls.set(location.href, target.scrollTop)),
  true,
);

/** Call when a page's figure has arrived. The text below it comes later, so this keeps trying for a moment. */
export function restoreScroll() {
  if (!wanted || wanted.until) return;
  wanted.until = performance.now() + SETTLING_MS;
  const mine = wanted;
  const attempt = () => {
    if (wanted !== mine) return;
    scroller().scrollTop = mine.top;
    if (mine.top && performance.now() < mine.until) requestAnimationFrame(attempt);
    else wanted = null;
  };
  attempt();
}

// Streamlit keeps the theme under the path by which the visitor came in, so a reload elsewhere would lose it.
const themeKey = (address) => `stActiveTheme-${new URL(address).pathname}-v2`;
addEventListener("pagehide", () => {
  const chosen = localStorage.getItem(themeKey(performance.getEntriesByType("navigation")[0].name));
  if (chosen) localStorage.setItem(themeKey(location.href), chosen);
});
