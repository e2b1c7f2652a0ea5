// Streamlit as the host of a figure: messages go through the component, and gestures into the history.
import { element } from "../../figures/web/dom.js";
import { mount } from "../../figures/web/mount.js";
import { explainTerms } from "../../figures/web/terms.js";
import { beginEntry, restoreScroll } from "./address.js";
import { followLinks, remember } from "./links.js";

const LONGEST_WAIT_MS = 4000;
let plotly;

function loadPlotly(assets) {
  plotly ??= new Promise((resolve, reject) => {
    const error = () => {
      plotly = undefined;
      reject(new Error("the chart library could not be loaded"));
    };
    document.head.append(element("script", { src: `${assets}plotly.js`, load: () => resolve(window.Plotly), error }));
  });
  return plotly;
}

async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

export function host(parent, modules, assets) {
  const closing = new AbortController();
  const { pathname } = location;
  let view, component, shown;
  let unanswered = null;
  const ask = (message) => {
    if (location.pathname !== pathname) return;
    unanswered = { ...(unanswered ?? Promise.withResolvers()), serial: message.serial };
    component.setTriggerValue("ask", message);
  };
  // A link waits for the run under way, whose answer would otherwise put the old address back.
  const answered = () =>
    Promise.race([unanswered?.promise, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
  const services = {
    modules,
    fit: 10,
    plotly: () => loadPlotly(assets),
    ask,
    begin: beginEntry,
    news: ({ news }, signal) => news && fetched(`${assets}news?${new URLSearchParams(news)}`, { signal }),
    page: async (kind, charts) =>
      (await fetched(`${assets}page?${new URLSearchParams({ kind, ...(charts && { charts }) })}`)).text(),
  };
  document.body.classList.add("lsr-terms");
  explainTerms(document.body, closing.signal);
  followLinks(new URL("..", assets), { query: () => view.query, answered }, closing.signal);
  addEventListener("popstate", () => view.forget(), { signal: closing.signal });

  return {
    show(envelope, latest) {
      if (closing.signal.aborted) return;
      component = latest;
      if (!view || envelope.module !== shown) {
        view?.close();
        view = (envelope.module ? modules[envelope.module].default : mount)(parent, services);
      }
      shown = envelope.module;
      view.show(envelope);
      if (envelope.seen >= unanswered?.serial) {
        unanswered.resolve();
        unanswered = null;
      }
      remember(pathname, envelope.query);
      restoreScroll();
    },
    close() {
      closing.abort();
      view?.close();
    },
  };
}
