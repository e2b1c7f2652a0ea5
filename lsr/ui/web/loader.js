// The only script that Streamlit inlines. The rest are ordinary modules, served by lsr/ui/server.py.
const mounted = new WeakMap();

export default function render(component) {
  const { parentElement } = component;
  const text = new TextDecoder().decode(component.data);
  const envelope = JSON.parse(text);
  if (!mounted.has(parentElement)) {
    // Streamlit's own script shows where the app's root is, whatever sub-path it is served under.
    const script = document.querySelector('script[src*="static/js/"]').src;
    const assets = new URL(`../../${envelope.assets}/`, script);
    const modules = [import(`${assets}figure.js`), import(`${assets}figures/${envelope.kind}.js`)];
    mounted.set(
      parentElement,
      Promise.all(modules).then(([{ Figure }, kind]) => new Figure(parentElement, envelope.kind, kind.default)),
    );
  }
  const ready = mounted.get(parentElement);
  ready.then((figure) => figure.receive(envelope, text, component));
  return () => {
    mounted.delete(parentElement);
    ready.then((figure) => figure.close());
  };
}
