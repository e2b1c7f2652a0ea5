// The paper's assumptions, each with the evidence of this file.
import { element } from "../../figures/web/dom.js";

/** @type {Script<Py.AssumptionsPicture>} */
export default function dataAssumptions(board) {
  /** @type {(tag: "th" | "td", cells: (Node | string)[]) => HTMLElement} */
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody");
  const head = element("thead", {}, row("th", ["The paper assumes", "Here", "Evidence"]));
  board.body.append(element("div", { class: "data-assumptions" }, element("table", {}, head, body)));
  return ({ checks }) =>
    body.replaceChildren(
      ...checks.map(({ assumption, departs, measured }) =>
        row("td", [assumption, departs ? element("b", {}, "No") : "Plausible", measured]),
      ),
    );
}
