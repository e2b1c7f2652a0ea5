// Each theorem's chain of bounds, one under the other, with a sentence for each.
import { element, setText } from "../../figures/web/dom.js";
import { headerFor, heading, linkTo } from "./heading.js";

/** @type {Script<Py.SlackPicture>} */
export default function slack(board) {
  const header = headerFor(board);
  board.root.classList.add("proof-slack");
  const readings = [0, 1, 2].map((index) => {
    const parent = board.column();
    board.chart(index, { parent });
    return board.shows(index) ? parent.appendChild(element("p", { class: "says" })) : null;
  });
  return (data) => {
    const lead = ["A proof climbs from the true error to its promise. Read upward: each step costs a factor."];
    const onward = [linkTo(board, { step: "theorem-2", r: board.query.r ?? "2" }, "‹ Theorem 2")];
    header.replaceChildren(...heading(board, { place: "The slack", onward, title: "Where the slack goes", lead }));
    readings.forEach((node, index) => node && setText(node, data.readings[index] ?? ""));
  };
}
