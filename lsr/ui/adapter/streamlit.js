// What our scripts assume of Streamlit's page. tests/ui/test_adapter.py tests each assumption.

/** The element that scrolls. */
export const scroller = () => document.querySelector('[data-testid="stMain"]');

/**
 * Open another address of the app. Streamlit runs whatever the address says after a popstate event.
 * @param {URL} url
 * @param {boolean} [replaces] Back then skips the address that is left.
 */
export function navigate(url, replaces = false) {
  history[replaces ? "replaceState" : "pushState"]({}, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Streamlit's own handler never sees a click on its links, so its menus are closed here. @param {Element} link */
export function closeMenus(link) {
  const collapse = document.querySelector('[data-testid="stSidebarCollapseButton"] button');
  if (link.closest('[data-testid="stSidebar"]') && collapse instanceof HTMLElement) collapse.click();
  else if (link.matches('[data-testid^="stTopNav"]'))
    link.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
}

// Streamlit keeps the theme under the path by which the visitor came in, so a reload elsewhere would lose it.
const themeKey = (/** @type {string} */ address) => `stActiveTheme-${new URL(address).pathname}-v2`;
addEventListener("pagehide", () => {
  try {
    const chosen = localStorage.getItem(themeKey(performance.getEntriesByType("navigation")[0].name));
    if (chosen) localStorage.setItem(themeKey(location.href), chosen);
  } catch {
    // Storage is blocked, so no theme was kept.
  }
});
