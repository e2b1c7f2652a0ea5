// An exported page as a handout.
/** @import { OfflineFigure } from "./offline.js" */
import { isOnPaper } from "../../figures/web/dom.js";
import { Panel } from "../../figures/web/panel.js";

const PATIENCE_MS = 20000;
const DIALOG_MS = 700;

/** Paper is narrower and always light, and a canvas must be drawn for it beforehand. @type {(figures: OfflineFigure[], on: boolean) => void} */
export function layOutForPaper(figures, on) {
  const changes = on !== isOnPaper();
  document.documentElement.classList.toggle("on-paper", on);
  for (const figure of changes ? figures : []) {
    // A figure that an answer has moved would give that answer away.
    const { answered } = figure.section;
    if (answered) figure.open(on ? undefined : answered);
    else if (on) figure.mount();
  }
  const boards = figures.flatMap(({ section }) => section.mount?.board ?? []);
  // Paper cannot be played, and a player's first step shows nothing yet.
  for (const { playing } of changes ? boards : []) playing?.jump(on ? Infinity : playing.start);
  for (const board of boards) board.restyle();
  const panels = boards.flatMap((board) => board.panels).filter(({ node }) => node.clientWidth);
  for (const panel of panels) {
    const room = panel instanceof Panel ? panel.node : (panel.plot.parentElement ?? panel.node);
    const { width, height } = room.getBoundingClientRect();
    const whole = panel instanceof Panel ? Math.round : Math.floor; // as each measures itself
    Object.assign(panel, { width: whole(width), height: whole(height) });
  }
  for (const panel of panels) panel.paint();
}

/**
 * Charts are drawn later than canvases, and the browser's own Print would not wait for them. It gives false where
 * printing is refused, as in a sandboxed frame, which says nothing but never announces "beforeprint".
 * @param {OfflineFigure[]} figures
 */
export async function printWhole(figures) {
  layOutForPaper(figures, true);
  const until = performance.now() + PATIENCE_MS;
  const drawing = () => [...document.querySelectorAll(".chart[aria-busy=true]")].some((chart) => chart.clientWidth);
  for (let frames = 0; (frames < 3 || drawing()) && performance.now() < until; frames += 1)
    await new Promise(requestAnimationFrame);
  return new Promise((resolve) => {
    addEventListener("beforeprint", () => resolve(true), { once: true });
    print();
    setTimeout(resolve, DIALOG_MS, false);
  });
}
