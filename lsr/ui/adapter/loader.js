// The only script that Streamlit inlines. The rest is one bundle, served by lsr/ui/routes.py.
/** @import { host } from "../web/host.js" */

/** @type {WeakMap<Element, Promise<ReturnType<typeof host>>>} */
const hosts = new WeakMap();

/** @param {{ parentElement: HTMLElement, data: Uint8Array }} component */
export default function render({ parentElement, data }) {
  /** @type {Py.Content} */
  const content = JSON.parse(new TextDecoder().decode(data));
  const start = async () => {
    // Streamlit's own script shows where the app's root is, whatever sub-path it is served under.
    const script = /** @type {HTMLScriptElement} */ (document.querySelector('script[src*="static/js/"]'));
    const assets = new URL(`../../${content.assets}/`, script.src);
    const { default: modules } = await import(`${assets}figures.js`);
    return modules["ui/web/host.js"].host(parentElement, modules, assets);
  };
  const ready = hosts.get(parentElement) ?? start();
  hosts.set(parentElement, ready);
  ready.then(({ show }) => show(content));
  return () => {
    hosts.delete(parentElement);
    ready.then(({ close }) => close());
  };
}
