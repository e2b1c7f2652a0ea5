// The browser's half of lsr/figures/widget.py.
import { Mount, noticeBar } from "./mount.js";
import { unpackPlotly } from "./saved.js";
import { Store } from "./store.js";

/**
 * What we use of anywidget's model.
 * @typedef {(message: { serial: string }, buffers: DataView<ArrayBuffer>[]) => void} Listener
 * @typedef {object} Model
 * @property {((name: "path") => string) & ((name: "query") => Query)} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: Listener) => void} on
 * @property {(event: string, listener: Listener) => void} off
 */

/**
 * @param {{ model: Model, el: HTMLElement }} context
 * @param {Host["modules"]} modules
 */
export function render({ model, el }, modules) {
  /** @type {(message: object) => Promise<DataView<ArrayBuffer>>} */
  const fromKernel = (message) =>
    new Promise((resolve) => {
      const serial = String(Math.random());
      /** @type {Listener} */
      const listener = (reply, [bytes]) => {
        if (reply.serial !== serial) return;
        model.off("msg:custom", listener);
        resolve(bytes);
      };
      model.on("msg:custom", listener);
      model.send({ ...message, serial });
    });
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys typed in a control as its own commands
  const host = {
    modules,
    plotly: () => unpackPlotly(() => fromKernel({})),
    ask: async (/** @type {Py.Ask} */ ask) => JSON.parse(new TextDecoder().decode(await fromKernel({ ask }))),
  };
  const store = new Store(host, model.get("path"));
  const mount = new Mount(el, host, { store });
  mount.node.prepend(noticeBar(store));
  // Jupyter attaches the element only later, and the theme cannot be read before that.
  const attached = new ResizeObserver(() => {
    if (!el.isConnected) return;
    attached.disconnect();
    store.open(model.get("query"));
  });
  attached.observe(mount.node);
  return () => {
    attached.disconnect();
    store.close();
  };
}
