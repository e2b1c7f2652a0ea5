// A figure with no Python behind it: sliders choose among frames that were computed beforehand.
import { element, setText } from "./dom.js";
import { mount } from "./mount.js";

/** Run the gzipped plotly.js that `bytes()` promises, unless the document has plotly already. */
export function unpackPlotly(bytes) {
  const script = document.querySelector("script[data-lsr-plotly-unpacked]");
  if (script) return script.ready;
  const fresh = element("script", { "data-lsr-plotly-unpacked": "" });
  fresh.ready = (async () => {
    const stream = new Blob([await bytes()]).stream().pipeThrough(new DecompressionStream("gzip"));
    fresh.textContent = await new Response(stream).text();
    return window.Plotly;
  })();
  return document.head.appendChild(fresh).ready;
}

async function packedBytes() {
  // The element may stand after the figure, in a document that is still being read.
  if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const text = atob(document.querySelector("script[data-lsr-plotly]").textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Mount what lsr.figures.standalone.saved wrote. Returns the view. */
export function mountSaved(parent, { frames, sliders }, { modules, wholePage = false }) {
  const view = mount(parent, { modules, plotly: () => unpackPlotly(packedBytes), fit: wholePage ? 16 : undefined });
  const stated = element("span", { class: "stated" });
  const show = () => {
    const frame = frames[sliders.reduce((index, { texts }, at) => index * texts.length + Number(ranges[at].value), 0)];
    sliders.forEach(({ texts }, at) => setText(values[at], (ranges[at].ariaValueText = texts[ranges[at].value])));
    setText(stated, frame.stated);
    view.show(frame);
  };
  const ranges = sliders.map(({ label, texts, start }) =>
    element("input", { type: "range", min: 0, max: texts.length - 1, value: start, "aria-label": label, input: show }),
  );
  const values = sliders.map(() => element("b"));
  const controls = sliders.map(({ name, label }, at) =>
    element("div", { class: "control slider", "data-name": name }, element("span", {}, label), ranges[at], values[at]),
  );
  view.node.prepend(element("div", { class: "controls own" }, ...controls));
  if (wholePage) {
    document.title = frames[0].title;
    view.node.prepend(element("header", {}, element("h1", {}, frames[0].title), stated));
  }
  show();
  return view;
}
