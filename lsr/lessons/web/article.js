// Lessons as one page with no Python behind it. A figure is mounted only when it nears the screen.
import { element } from "../../figures/web/dom.js";
import { rich } from "../../topics/text/rich.js";
import { mountSaved } from "../../figures/web/saved.js";
import { explainTerms } from "../../figures/web/terms.js";
import { Section } from "./section.js";

const NEAR = "300px";
const PRINT_PATIENCE_MS = 20000;
const nextFrame = () => new Promise(requestAnimationFrame);

/** A section, and the saved figure that it mounts on demand. */
class Part {
  constructor(data, modules) {
    Object.assign(this, { data, modules });
    this.section = new Section(data.section, {
      key: data.id,
      elsewhere: data.elsewhere,
      solve: (task) => this.#solve(task),
      restart: element("button", { class: "quiet", click: () => this.#restart() }, "Put it back"),
    });
    this.section.node.id = data.id;
    this.section.stage.addEventListener("input", () => this.section.update());
    if (data.opening) this.section.show({ ...data.opening, settled: true });
  }

  /** Its frames stand further down the file, which may still be loading. */
  get #frames() {
    const script = document.getElementById(this.data.frames);
    return script?.nextSibling || document.readyState !== "loading" ? script : null;
  }

  mount() {
    if (this.section.mount) return;
    if (!this.#frames) {
      setTimeout(() => this.mount(), 20);
      return;
    }
    const saved = JSON.parse(this.#frames.textContent);
    this.saved = saved;
    const selection = { ...this.data.section.figure, controls: undefined };
    this.section.watch(mountSaved(this.section.stage, saved, { modules: this.modules, selection }));
  }

  pause() {
    for (const button of this.section.stage.querySelectorAll(".play"))
      if (button.textContent === "Pause") button.click();
  }

  #restart() {
    this.section.mount?.close();
    this.section.mount = null;
    this.mount();
  }

  #solve({ solution, line }) {
    this.#restart();
    for (const { name, values, start } of this.saved.sliders) {
      const range = this.section.stage.querySelector(`.control[data-name="${name}"] input`);
      range.value = values.includes(solution[name]) ? values.indexOf(solution[name]) : start;
      range.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const offTheSliders = this.saved.solutions[line];
    if (offTheSliders) this.section.mount.receive(offTheSliders);
    this.section.update();
  }
}

function contents(lessons, print) {
  const link = (id, text) => element("a", { href: `#${id}` }, text);
  const entry = ({ id, title, minutes, parts }) =>
    element(
      "details",
      {},
      element("summary", {}, link(id, title), minutes ? element("small", {}, ` ${minutes} min`) : ""),
      element("ol", {}, ...parts.map((part) => element("li", {}, link(part.id, part.section.title)))),
    );
  const entries = lessons.map(entry);
  entries[0].open = lessons.length === 1;
  const menu = element(
    "details",
    { class: "contents", click: ({ target }) => target.closest("a") && (menu.open = false) },
    element("summary", {}, "Contents"),
    element("div", {}, ...entries),
  );
  return element("nav", { "aria-label": "Contents" }, menu, element("button", { click: print }, "Print"));
}

/** Paper is narrower and always light, and a canvas must be drawn for it beforehand. */
function layOutForPaper(parts, on) {
  document.documentElement.classList.toggle("on-paper", on);
  for (const part of on ? parts : []) part.mount();
  const figures = parts.map(({ section }) => section.mount?.board).filter(Boolean);
  for (const figure of figures) figure.restyle();
  const panels = figures.flatMap((figure) => figure.panels).filter(({ node }) => node.clientWidth);
  for (const panel of panels) {
    const room = panel.canvas ? panel.node : panel.plot.parentElement;
    const { width, height } = room.getBoundingClientRect();
    const whole = panel.canvas ? Math.round : Math.floor; // as each measures itself
    Object.assign(panel, { width: whole(width), height: whole(height) });
  }
  for (const panel of panels) panel.paint();
}

/** Charts are drawn later than canvases, and the browser's own Print would not wait for them. */
async function printWhole(parts) {
  layOutForPaper(parts, true);
  const until = performance.now() + PRINT_PATIENCE_MS;
  const drawing = () => [...document.querySelectorAll(".chart[aria-busy=true]")].some((chart) => chart.clientWidth);
  for (let frames = 0; (frames < 3 || drawing()) && performance.now() < until; frames += 1) await nextFrame();
  print();
}

export function article(main, { title, lessons }, modules) {
  const figured = new Map();
  const print = () => printWhole([...figured.values()]);
  main.classList.add("lesson", "lsr-terms");
  main.append(element("header", {}, element("b", {}, title), contents(lessons, print)));
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) figured.get(target)[isIntersecting ? "mount" : "pause"]();
    },
    { rootMargin: NEAR },
  );
  for (const lesson of lessons) {
    const parts = lesson.parts.map((data) => new Part(data, modules));
    const opening = element("div", { class: "opening" }, element("h1", {}, lesson.title), ...rich(lesson.summary));
    main.append(element("article", { id: lesson.id }, opening, ...parts.map(({ section }) => section.node)));
    for (const part of parts.filter(({ data }) => data.frames)) {
      figured.set(part.section.stage, part);
      observer.observe(part.section.stage);
    }
  }
  explainTerms(main);
  document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  addEventListener("beforeprint", () => layOutForPaper([...figured.values()], true));
  addEventListener("afterprint", () => layOutForPaper([...figured.values()], false));
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    print();
  });
}
