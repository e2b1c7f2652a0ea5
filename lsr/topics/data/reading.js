// How the file was read, as text and controls. All that comes from the file is set as text, never as markup.
import { Controls } from "../../figures/web/controls.js";
import { element, setText } from "../../figures/web/dom.js";
import { plural } from "../../figures/web/format.js";

/** @type {Script<Py.ReadingPicture>} */
export default function dataReading(board) {
  // A role's changes are worked out from the present reading, so the next must wait for its answer.
  let asked = false;
  /** @param {Py.Ask["changes"]} changes */
  const ask = (changes) => {
    asked = true;
    board.set(Object.fromEntries(Object.entries(changes).map(([name, text]) => [name, text === "" ? null : text])));
  };
  const roles = new Controls((changes) => {
    const column = board.data.roles.find(({ menu }) => menu.name in changes);
    if (column && !asked) ask(column.changes[String(changes[column.menu.name])] ?? {});
    else roles.show(board.data.roles.map(({ menu }) => menu));
  });
  const [cure, options] = [new Controls(ask), new Controls(ask)];
  const [trouble, account] = [element("p", { class: "failure", role: "alert" }), element("div")];
  const [further, notes, files] = [element("p"), element("ul"), element("p", { class: "files" })];
  const counted = element("summary");
  const folds = [
    element("details", {}, counted, notes),
    element("details", {}, element("summary", {}, "All options"), options.node),
  ];
  const parts = [trouble, cure.node, account, roles.node, further, ...folds, files];
  board.body.append(element("div", { class: "data-reading" }, ...parts));
  for (const node of [cure.node, roles.node, options.node]) node.inert = !board.live;

  return (data) => {
    asked = false;
    setText(trouble, data.trouble);
    cure.show(data.cure);
    account.replaceChildren(...data.account.map((text) => element("p", {}, text)));
    roles.show(data.roles.map(({ menu }) => menu));
    setText(further, data.further_columns ? `Name any of the other ${data.further_columns} under “All options”.` : "");
    setText(counted, `${plural(data.notes.length, "note")} on this file`);
    notes.replaceChildren(...data.notes.map((text) => element("li", {}, text)));
    folds[0].hidden = !data.notes.length;
    options.show(data.options);
    const links = data.downloads.flatMap(([name, label]) => {
      const href = board.host.fileAddress?.({ path: "data", query: board.query }, name);
      return href && board.live ? [element("a", { href, download: name }, label)] : [];
    });
    files.replaceChildren(...(links.length ? ["Download:", ...links] : []));
  };
}
