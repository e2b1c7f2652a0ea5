// What the proofs' views share: links between them, and a heading under a breadcrumb.
import { element } from "../../figures/web/dom.js";

/**
 * A page follows the link, and takes the experiment along. A notebook has no address, so the figure changes instead.
 * @param {Board<unknown>} board
 * @param {Query} settings
 * @param {(Node | string)[]} content
 */
export function linkTo(board, settings, ...content) {
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (board.root.closest(".page")) return;
    event.preventDefault();
    board.set(settings);
  };
  const href = board.live ? `proof?${new URLSearchParams(settings)}` : undefined;
  return element("a", { href, click }, ...content);
}

/**
 * @param {Board<unknown>} board
 * @param {{ place: string, onward: Node[], title: string, lead: (Node | string)[] }} parts
 */
export function heading(board, { place, onward, title, lead }) {
  const where = element("span", {}, linkTo(board, { step: "map" }, "All proofs"), element("span", {}, ` › ${place}`));
  const crumbs = element("nav", { "aria-label": "Steps", hidden: board.live ? undefined : "" }, where, ...onward);
  return [crumbs, element("h1", {}, title), element("div", { class: "lead" }, ...lead)];
}

/** An empty header above the figure and its menu, which goes when the figure does. @param {Board<unknown>} board */
export function headerFor(board) {
  const header = element("header", { class: "proof-head" });
  board.root.before(header);
  board.onClose(() => header.remove());
  return header;
}
