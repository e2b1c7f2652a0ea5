// A figure with no Python behind it: sliders choose among frames that were computed beforehand.
/** @import { Selection } from "./mount.js" */
import { element, setText } from "./dom.js";
import { Mount } from "./mount.js";

/**
 * Run the gzipped plotly.js that `bytes()` promises, unless the document has plotly already.
 * @param {() => Promise<BlobPart>} bytes
 * @returns {Promise<Plotly>}
 */
export function unpackPlotly(bytes) {
  const unpack = async () => {
    const stream = new Blob([await bytes()]).stream().pipeThrough(new DecompressionStream("gzip"));
    document.head.append(element("script", {}, await new Response(stream).text()));
    return window.Plotly;
  };
  return (window.lsrPlotly ??= unpack());
}

async function packedBytes() {
  // The element may stand after the figure, in a document that is still being read.
  if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const text = atob(document.querySelector("script[data-lsr-plotly]")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * @param {Element} parent
 * @param {Py.Saved} saved
 * @param {{ modules: Host["modules"], wholePage?: boolean, selection?: Selection, fit?: number }} options
 */
export function mountSaved(parent, { frames, sliders, panels }, { modules, wholePage, selection = { panels }, fit }) {
  const host = { modules, plotly: () => unpackPlotly(packedBytes) };
  const mount = new Mount(parent, host, { selection, fit: wholePage ? 16 : fit });
  const stated = element("span", { class: "stated" });
  const show = () => {
    const places = ranges.map((range) => range.valueAsNumber);
    const frame = frames[sliders.reduce((index, { texts }, at) => index * texts.length + places[at], 0)];
    sliders.forEach(({ texts }, at) => setText(values[at], (ranges[at].ariaValueText = texts[places[at]])));
    setText(stated, frame.stated);
    mount.receive(frame);
  };
  const ranges = sliders.map(({ label, texts, start }) =>
    element("input", { type: "range", min: 0, max: texts.length - 1, value: start, "aria-label": label, input: show }),
  );
  const values = sliders.map(() => element("b"));
  const controls = sliders.map(({ name, label }, at) =>
    element("div", { class: "control slider", "data-name": name }, element("span", {}, label), values[at], ranges[at]),
  );
  mount.controls.node.append(...controls);
  if (wholePage) {
    document.title = frames[0].title;
    mount.node.before(element("header", {}, element("h1", {}, frames[0].title), stated));
  }
  show();
  return mount;
}
