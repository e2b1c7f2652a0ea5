// A link to "#term" with a title is a term of the glossary. Hover, focus or a tap shows what it means.
import { element } from "./dom.js";

const TERM = 'a[href^="#"]:is([title], [aria-description]):not([data-slide])';

/** @type {(root: HTMLElement, signal?: AbortSignal) => void} */
export function explainTerms(root, signal) {
  /** @type {HTMLElement | null} */
  let shown = null;
  const hide = () => {
    shown?.remove();
    shown = null;
  };
  /** @param {Event & { explained?: boolean }} event */
  const show = (event) => {
    const term =
      event.target instanceof Element ? /** @type {HTMLElement | null} */ (event.target.closest(TERM)) : null;
    if (term && event.explained) return; // a figure inside `root` has done it
    hide();
    if (!term) return;
    event.explained = true;
    if (event.type === "click") event.preventDefault();
    // The title moves, or the browser would show it too.
    if (term.title) term.setAttribute("aria-description", term.title);
    term.removeAttribute("title");
    const [name, ...says] = String(term.getAttribute("aria-description")).split(": ");
    shown = element("div", { class: "lsr-term", role: "tooltip" }, element("b", {}, name), says.join(": "));
    shown.style.fontFamily = getComputedStyle(term).fontFamily;
    document.body.append(shown);
    const { left, top, bottom } = term.getBoundingClientRect();
    const below = bottom + shown.offsetHeight + 12 < innerHeight;
    shown.style.left = `${Math.max(8, Math.min(left - 12, innerWidth - shown.offsetWidth - 8))}px`;
    shown.style.top = `${below ? bottom + 6 : top - shown.offsetHeight - 6}px`;
  };
  for (const type of ["pointerover", "focusin", "click"]) root.addEventListener(type, show, { signal });
  for (const type of ["mouseleave", "focusout"]) root.addEventListener(type, hide, { signal });
  addEventListener("scroll", hide, { signal, capture: true });
  addEventListener("keydown", (event) => event.key === "Escape" && hide(), { signal });
  signal?.addEventListener("abort", hide);
}
