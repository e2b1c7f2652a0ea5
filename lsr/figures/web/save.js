// The Save menu: one panel or all, with the numbers and the settings, as SVG, PNG or a web page.
import { element } from "./dom.js";
import { Pen } from "./pen.js";
import { Plot } from "./plot.js";
import { SvgContext, svgElement } from "./svg.js";

const PNG_SCALE = 3;
const MARGIN = 16;
// A saved picture cannot load the page's font, so it is laid out in one that every computer has.
const FONT = "Arial, Helvetica, sans-serif";

const visible = (figure) => figure.panels.filter((panel) => panel.width > 0 && panel.node.isConnected);

async function sheet({ figure, envelope }, panels) {
  const theme = { ...figure.theme, font: FONT, em: 0.93 * figure.theme.em };
  const boxes = panels.map((panel) => panel.node.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  const width = Math.max(right - left, 320);
  const pen = new Pen(new SvgContext("sheet"), { width, height: 0, theme });
  const write = (text, y, style) => (text ? pen.paragraph(text, [MARGIN, y], width, style) + 4 : y);
  const numbers = figure.tiles.map(({ label, text, note }) => `${label}: ${text}${note ? ` (${note})` : ""}`);
  const above = write(numbers.join("  ·  "), write(envelope.title, MARGIN, { bold: true, size: 1.2 })) + 8;
  const pictures = await Promise.all(
    panels.map(async (panel, at) => {
      const [x, y] = [MARGIN + boxes[at].left - left, above + boxes[at].top - top];
      const context = new SvgContext(`panel${at}`);
      const frame = svgElement("svg", { x, y, width: boxes[at].width, height: boxes[at].height }, context.root);
      if (!(panel instanceof Plot)) {
        panel.paintOn(context, { theme, saving: true });
        return frame;
      }
      new Pen(context, { width: panel.width, height: 0, theme }).heading(panel.title);
      const chart = frame.appendChild(await panel.svg(theme));
      chart.setAttribute("y", boxes[at].height - panel.height);
      return frame;
    }),
  );
  const settings = write(envelope.stated, write(figure.caption.textContent, above + bottom - top + 8), {
    colour: "muted",
    size: 0.9,
  });
  const size = { width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(settings + MARGIN) };
  const paper = svgElement("rect", { ...size, fill: theme.colour("paper") });
  const svg = svgElement(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    paper,
    pen.context.root,
    ...pictures,
  );
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

async function png(view, panels) {
  const image = new Image();
  image.src = URL.createObjectURL(await sheet(view, panels));
  await image.decode();
  const canvas = element("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function webPage({ figure, envelope, host }, panels) {
  const only = panels.length < visible(figure).length ? figure.panels.indexOf(panels[0]) : undefined;
  const frame = {
    ...envelope,
    drawing: figure.drawing,
    controls: [],
    notices: [],
    present: false,
    progress: null,
    only,
  };
  const saved = JSON.stringify({ frames: [frame], sliders: [] }).replaceAll("<", "\\u003c");
  const page = await host.page(
    figure.kind,
    panels.some((panel) => panel instanceof Plot),
  );
  return new Blob([page.replace("@figure@", () => saved)], { type: "text/html" });
}

/** Such as "tournament-k8-n40-seed3-the-repair". */
function fileName({ path, view, query }, part) {
  const settings = Object.entries(query).filter(
    ([name, text]) => text.length <= 13 && !["view", "present"].includes(name),
  );
  const told = settings.slice(0, 9).map(([name, text]) => (/^[\d-]/.test(text) ? name + text : text));
  const words = [...new Set([path, view]), ...told, part.slice(0, 40)].join("-").toLowerCase();
  return words
    .replace(/[^a-z0-9.]+/g, "-")
    .replace(/\.-/g, "-")
    .replace(/^-|[-.]+$/g, "");
}

export function saveMenu(view) {
  const which = element("select", { "aria-label": "What to save" });
  const problem = element("span", { role: "status" });
  const save = async (extension, make) => {
    const all = visible(view.figure);
    const one = all[which.selectedIndex - 1];
    try {
      const href = URL.createObjectURL(await make(view, one ? [one] : all));
      element("a", { href, download: `${fileName(view.envelope, one?.title ?? "")}.${extension}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      menu.open = false;
    } catch (error) {
      problem.textContent = `It could not be saved: ${error.message}`;
    }
  };
  const formats = [
    ["SVG", "svg", sheet],
    ["PNG", "png", png],
    ...(view.host.page ? [["Web page", "html", webPage]] : []),
  ];
  const buttons = formats.map(([label, ...format]) => element("button", { click: () => save(...format) }, label));
  const list = () => {
    problem.textContent = "";
    which.replaceChildren(
      new Option("All panels"),
      ...visible(view.figure).map(({ title }, at) => new Option(title || `Panel ${at + 1}`)),
    );
  };
  const menu = element(
    "details",
    { class: "save" },
    element("summary", { click: list }, "Save"),
    element("div", {}, which, ...buttons, problem),
  );
  return menu;
}
