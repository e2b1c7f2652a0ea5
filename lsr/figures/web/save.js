// One panel or all, as they are on the screen, with their numbers and settings: as SVG, PNG or a web page.
/** @import { Board } from "./board.js" */
/** @import { Mount } from "./mount.js" */
/** @import { Panel } from "./panel.js" */
import { element } from "./dom.js";
import { Pen } from "./pen.js";
import { Plot } from "./plot.js";
import { SvgContext, svgElement } from "./svg.js";

const PNG_SCALE = 3;
const MARGIN = 16;
// A saved picture cannot load the page's font, so it is laid out in one that every computer has.
const FONT = "Arial, Helvetica, sans-serif";

/**
 * @typedef {{ board: Board<unknown>, envelope: Py.Envelope, panels: (Panel | Plot)[] }} Shown
 * @typedef {{ label: string, extension: string, make: (shown: Shown) => Promise<Blob>, needsPython?: boolean }} Format
 */

/** @param {Mount} mount */
export const visiblePanels = ({ board }) => board?.panels.filter(({ width, node }) => width && node.isConnected) ?? [];

/** What is true of the picture, to go above and below it. Numbers are those of a player's last step. @param {Shown} shown */
function wording({ board, envelope }) {
  const { playing } = board;
  const step = playing && `Step ${playing.index + 1} of ${playing.steps.length}. ${playing.step.caption ?? ""}`;
  const tiles = board.shownTiles.map(({ label, text, note }) => `${label}: ${text}${note ? ` (${note})` : ""}`);
  const unfinished = envelope.progress ? `Unfinished: ${envelope.progress.text}` : "";
  if (playing && !playing.atEnd) return { above: [step, unfinished], below: "" };
  return { above: [step, tiles.join("  ·  "), unfinished], below: board.caption.textContent };
}

/** @param {Shown} shown */
async function sheet(shown) {
  const { board, envelope, panels } = shown;
  const theme = { ...board.theme, font: FONT, em: 0.93 * board.theme.em };
  const boxes = panels.map((panel) => panel.node.getBoundingClientRect());
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
  const width = Math.max(right - left, 320);
  const words = new SvgContext("sheet");
  const pen = new Pen(words, { width, height: 0, theme });
  let y = MARGIN;
  /** @type {(text: string | null, style?: Parameters<Pen["paragraph"]>[3]) => void} */
  const write = (text, style) => {
    if (text) y = pen.paragraph(text, [MARGIN, y], width, style) + 4;
  };
  const { above, below } = wording(shown);
  write(envelope.title, { bold: true, size: 1.2 });
  for (const line of above) write(line);
  const pictures = await Promise.all(
    panels.map(async (panel, at) => {
      const corner = { x: MARGIN + boxes[at].left - left, y: y + 8 + boxes[at].top - top };
      const context = new SvgContext(`panel${at}`);
      const frame = svgElement("svg", { ...corner, width: boxes[at].width, height: boxes[at].height }, context.root);
      if (!(panel instanceof Plot)) {
        panel.paintOn(context, { theme, saving: true });
        return frame;
      }
      new Pen(context, { width: panel.width, height: 0, theme }).heading(panel.title);
      const chart = frame.appendChild(await panel.svg(theme));
      chart.setAttribute("y", String(boxes[at].height - panel.height));
      return frame;
    }),
  );
  y += bottom - top + 16;
  write(below);
  write(envelope.stated, { colour: "muted", size: 0.9 });
  const size = { width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(y + MARGIN) };
  const paper = svgElement("rect", { ...size, fill: theme.colour("paper") });
  const viewBox = `0 0 ${size.width} ${size.height}`;
  const svg = svgElement("svg", { ...size, viewBox }, paper, words.root, ...pictures);
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

/** @param {Shown} shown */
async function png(shown) {
  const image = new Image();
  image.src = URL.createObjectURL(await sheet(shown));
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @param {Shown} shown */
async function webPage({ board, envelope, panels }) {
  const viewing = Object.entries(board.viewing).map(([name, text]) => [name, text ?? undefined]);
  const query = { ...envelope.query, ...Object.fromEntries(viewing), paused: "1" };
  /** @type {Py.Saved} */
  const saved = {
    frames: [{ ...envelope, query, controls: [], downloads: [], then: null }],
    sliders: [],
    panels: panels.map((panel) => board.panels.indexOf(panel)),
  };
  const hasCharts = panels.some((panel) => panel instanceof Plot);
  const page = (await board.host.page?.(board.script, hasCharts)) ?? "";
  return new Blob([page.replace("@figure@", () => JSON.stringify(saved).replaceAll("<", "\\u003c"))], {
    type: "text/html",
  });
}

/** @type {Format[]} */
export const FORMATS = [
  { label: "SVG", extension: "svg", make: sheet },
  { label: "PNG", extension: "png", make: png },
  { label: "Web page", extension: "html", make: webPage, needsPython: true },
];

/**
 * Such as "tournament-k8-n40-seed3-the-repair".
 * @param {Py.Envelope} envelope
 * @param {string} part
 */
function fileName({ path, view, query }, part) {
  const settings = Object.entries(query).filter(
    ([name, text]) => text.length <= 13 && !/^(view|present)$|\./.test(name),
  );
  const told = settings.slice(0, 9).map(([name, text]) => (/^[\d-]/.test(text) ? name + text : text));
  const words = [...new Set([path, view]), ...told, part.slice(0, 40)].join("-").toLowerCase();
  return words
    .replace(/[^a-z0-9.]+/g, "-")
    .replace(/\.-/g, "-")
    .replace(/^-|[-.]+$/g, "");
}

/**
 * Download the figure, once it shows what its link says.
 * @param {Mount} mount
 * @param {Format} format
 * @param {number} only The place of one among the visible panels, or −1 for all.
 */
export async function save(mount, { make, extension }, only) {
  await mount.upToDate();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // new panels get their sizes
  const [{ board, envelope }, all] = [mount, visiblePanels(mount)];
  if (!board || !envelope || !all.length) throw new Error("there is no picture");
  const file = await make({ board, envelope, panels: all[only] ? [all[only]] : all });
  const href = URL.createObjectURL(file);
  element("a", { href, download: `${fileName(envelope, all[only]?.title ?? "")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return file;
}
