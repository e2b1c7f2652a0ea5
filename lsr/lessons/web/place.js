// The reader's place in an exported page. Figures take their height only as they come near, so the browser's own
// memory, which is in pixels from the top, would land sections away. This one is a section and a distance into it.
import { keepInHistory } from "./progress.js";

const REST_MS = 150;
const HEADER = 48;

/** @typedef {{ id: string, top: number }} Place */

/** @type {Place | null} */
let held = null;
let timer = 0;

/** @type {(method: "pushState" | "replaceState", state: object, hash?: string) => void} */
function write(method, state, hash = location.hash) {
  try {
    history[method](state, "", location.href.split("#")[0] + hash);
    keepInHistory();
  } catch {
    // A frame may refuse, and Safari limits how often. The page works on without the address.
  }
}

/** Make an entry in the history, with this fragment. @param {string} hash */
export function enter(hash) {
  remember();
  write("pushState", {}, hash);
}

/** The section at the top of the screen. @returns {Place | undefined} */
export function present() {
  const parts = [...document.querySelectorAll("article > :is(.opening, .lesson-section)")];
  const part = parts.find((each) => each.getBoundingClientRect().bottom > 2 * HEADER);
  return part && { id: part.id, top: part.getBoundingClientRect().top };
}

function remember() {
  clearTimeout(timer);
  const lsrPlace = held ?? present();
  if (lsrPlace) write("replaceState", { ...history.state, lsrPlace });
}

function pin() {
  const part = held && document.getElementById(held.id);
  if (held && part?.offsetParent) scrollBy(0, part.getBoundingClientRect().top - held.top);
}

/** Go to a place, and stay there while the page takes shape, until the reader moves. @param {Partial<Place>} place */
export function stayAt({ id = "", top = HEADER }) {
  held = document.getElementById(id) && { id, top };
  pin();
}

/** @param {HTMLElement} main */
export function keepPlace(main) {
  history.scrollRestoration = "manual";
  new ResizeObserver(pin).observe(main);
  for (const type of ["wheel", "pointerdown", "keydown", "touchstart"])
    addEventListener(type, () => (held = null), true);
  addEventListener("scroll", () => {
    // The scroll bar and the browser's search announce nothing but the scroll itself.
    const top = held && document.getElementById(held.id)?.getBoundingClientRect().top;
    if (held && Math.abs(Number(top) - held.top) > innerHeight / 4) held = null;
    clearTimeout(timer);
    timer = setTimeout(remember, REST_MS);
  });
  addEventListener("beforeunload", remember);
}
