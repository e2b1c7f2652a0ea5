// The only script that Streamlit inlines. The rest is one bundle, served by lsr/ui/routes.py.
const mounted = new WeakMap();

export default function render(component) {
  const { parentElement } = component;
  const envelope = JSON.parse(new TextDecoder().decode(component.data));
  if (!mounted.has(parentElement)) {
    // Streamlit's own script shows where the app's root is, whatever sub-path it is served under.
    const script = document.querySelector('script[src*="static/js/"]').src;
    const assets = new URL(`../../${envelope.assets}/`, script);
    const start = ({ default: modules }) => modules["ui/web/host.js"].host(parentElement, modules, assets);
    mounted.set(parentElement, import(`${assets}figures.js`).then(start));
  }
  const ready = mounted.get(parentElement);
  ready.then((host) => host.show(envelope, component));
  return () => {
    mounted.delete(parentElement);
    ready.then((host) => host.close());
  };
}
