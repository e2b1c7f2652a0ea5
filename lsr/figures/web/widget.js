// The browser's half of lsr/figures/widget.py.
import { mount } from "./mount.js";
import { unpackPlotly } from "./saved.js";

export function render({ model, el }, modules) {
  const fromKernel = () =>
    new Promise((resolve) => {
      model.on("msg:custom", (message, [bytes]) => message.has === "plotly" && resolve(bytes));
      model.send({ wants: "plotly" });
    });
  el.dataset.lmSuppressShortcuts = true; // or JupyterLab takes the keys typed in a control as its own commands
  const view = mount(el, {
    modules,
    plotly: () => unpackPlotly(fromKernel),
    ask: (message) => model.send(message),
    news: () => Promise.resolve(),
  });
  const show = () => view.show(JSON.parse(model.get("envelope")));
  // Jupyter attaches the element only later, and the theme cannot be read before that.
  const attached = new ResizeObserver(() => {
    if (!el.isConnected) return;
    attached.disconnect();
    model.on("change:envelope", show);
    show();
  });
  attached.observe(view.node);
  return () => {
    attached.disconnect();
    model.off("change:envelope", show);
    view.close();
  };
}
