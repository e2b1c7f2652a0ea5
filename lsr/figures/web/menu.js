// A figure's one quiet menu: zoom, save, its files, its charts as tables, and the code for its numbers.
/** @import { Mount } from "./mount.js" */
import { element, setText } from "./dom.js";
import { Panel } from "./panel.js";
import { Plot } from "./plot.js";
import { FORMATS, save, visiblePanels } from "./save.js";

/**
 * @param {string} label
 * @param {(Node | string)[]} parts
 */
const row = (label, ...parts) => element("div", {}, element("span", {}, label), ...parts);

/** @param {Mount} mount */
function zoomRows(mount) {
  const panels = visiblePanels(mount).flatMap((panel) => (panel instanceof Panel && panel.zoom.plane ? [panel] : []));
  return panels.map(({ zoom, title }) =>
    row(
      panels.length > 1 ? `Zoom: ${title}` : "Zoom",
      element("button", { click: () => zoom.by(2), title: "Or Ctrl and the wheel. Then drag to pan." }, "Zoom in"),
      element("button", { click: () => zoom.by(1 / 2) }, "Zoom out"),
      zoom.plane?.error ? element("button", { click: () => zoom.showError() }, "Zoom to the error") : "",
    ),
  );
}

/**
 * @param {Mount} mount
 * @param {() => void} done
 */
function saveRows(mount, done) {
  const panels = visiblePanels(mount);
  const titles = panels.map(({ title }, at) => new Option(title || `Panel ${at + 1}`));
  const which = element("select", { "aria-label": "What to save" }, new Option("All panels"), ...titles);
  const status = element("span", { role: "status" });
  const buttons = FORMATS.filter(({ needsPython }) => !needsPython || mount.host.page).map((format) => {
    const click = async () => {
      try {
        setText(status, "It is saved as soon as the figure is ready.");
        const file = await save(mount, format, which.selectedIndex - 1);
        // A sandboxed frame refuses a download without a word, so there the picture is offered too.
        if (window === top || !file.type.startsWith("image")) return done();
        const picture = element("img", { src: URL.createObjectURL(file), alt: "The figure", width: 260 });
        status.replaceChildren("If nothing was downloaded, right-click or hold this picture to save it. ", picture);
      } catch (error) {
        setText(status, `It could not be saved: ${error instanceof Error ? error.message : error}`);
      }
      return undefined;
    };
    return element("button", { click }, format.label);
  });
  return panels.length ? [row("Save", panels.length > 1 ? which : "", ...buttons, status)] : [];
}

/** @param {Mount} mount */
function fileRows({ host, envelope }) {
  const links = envelope?.downloads.map(([name, label]) =>
    element("a", { href: host.fileAddress?.(envelope, name), download: name }, label),
  );
  return host.fileAddress && links?.length ? [row("Download", ...links)] : [];
}

/** @param {Mount} mount */
function tableRows(mount) {
  const plots = visiblePanels(mount).filter((panel) => panel instanceof Plot);
  const tables = element("div", { class: "tables", tabindex: 0 });
  const fill = () => tables.replaceChildren(...plots.map((plot) => plot.table()));
  const summary = element("summary", { click: fill }, "Show the data as a table");
  return plots.length ? [element("details", {}, summary, tables)] : [];
}

/** @param {Mount} mount */
export function figureMenu(mount) {
  const code = element("pre", { class: "source", tabindex: 0 });
  const source = element("details", {}, element("summary", {}, "Show the code"), code);
  const [sheet, files] = [element("div"), element("div")];
  const close = () => {
    menu.open = false;
  };
  const follow = () => {
    setText(code, mount.envelope?.code ?? "");
    source.hidden = !code.textContent;
    sheet.querySelector("details:has(.tables)")?.removeAttribute("open"); // its numbers are the old ones
    files.replaceChildren(...fileRows(mount));
  };
  const fill = () => {
    sheet.replaceChildren(...zoomRows(mount), ...saveRows(mount, close), files, ...tableRows(mount), source);
    follow();
    mount.node.addEventListener("state", follow);
  };
  const button = element("summary", { "aria-label": "Figure menu", title: "Zoom, save, code", click: fill }, "⋯");
  const menu = element("details", { class: "figure-menu", keydown: ({ key }) => key === "Escape" && close() });
  menu.append(button, sheet);
  return menu;
}
