// Two corrections to how Streamlit treats the address bar.

// It adds a history entry for every new query string, so one drag would bury the Back button.
const placeOf = (url) => [url.pathname, url.searchParams.get("lesson")].join();
const pushState = history.pushState.bind(history);
history.pushState = (state, title, url) => {
  if (placeOf(new URL(url, location.href)) !== placeOf(new URL(location.href))) return pushState(state, title, url);
  try {
    return history.replaceState(state, title, url);
  } catch {
    return undefined; // Safari limits how often; the next change writes the whole query again
  }
};

// It remembers the theme under the path by which the visitor came in, so a reload elsewhere would lose it.
const themeKey = (address) => `stActiveTheme-${new URL(address).pathname}-v2`;
addEventListener("pagehide", () => {
  const chosen = localStorage.getItem(themeKey(performance.getEntriesByType("navigation")[0].name));
  if (chosen) localStorage.setItem(themeKey(location.href), chosen);
});
