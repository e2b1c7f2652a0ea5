// Notes as lists of names and what they mean, one list for each part.
import { element } from "../../figures/web/dom.js";
import { rich } from "../text/rich.js";

/** @type {Script<Py.NotesPicture>} */
export default function notes(board) {
  const { notes: all, brief } = board.data;
  /** @param {Py.Note} note */
  const entry = ({ name, says, link }) => {
    const term = link && board.live ? element("a", { href: link }, name) : name;
    return element("div", {}, element("dt", {}, term), element("dd", {}, ...rich(says)));
  };
  const parts = [...new Set(all.map(({ part }) => part))].flatMap((name) => [
    name && element("h3", {}, name),
    element("dl", {}, ...all.filter(({ part }) => part === name).map(entry)),
  ]);
  board.body.before(element("div", { class: `notes${brief ? " brief" : ""}` }, ...parts));
}
