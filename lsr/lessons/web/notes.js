// Speaker notes: in a window of their own for the lectern's screen, or where that is refused, over the slide.
import { element } from "../../figures/web/dom.js";

export class SpeakerNotes {
  node = element("div", { class: "speaker-notes", hidden: "" });
  #text = element("div");
  /** @type {Window | null} */
  #window = null;

  /** @param {(event: KeyboardEvent) => void} press The clicker must work while their window has the focus. */
  constructor(press) {
    this.press = press;
  }

  /** @type {(title: string, notes: HTMLElement, next?: string) => void} */
  show(title, notes, next) {
    const copies = [...notes.children].map((each) => each.cloneNode(true));
    const onward = next ? element("p", {}, element("i", {}, `Next: ${next}`)) : "";
    this.#text.replaceChildren(element("b", {}, title), ...copies, onward);
  }

  toggle() {
    if (!this.node.hidden || (this.#window && !this.#window.closed)) return this.close();
    try {
      const page = (this.#window = open("", "", "width=560,height=480"))?.document;
      if (!page) throw new Error("no window");
      page.title = "Speaker notes";
      page.body.style.cssText = "margin: 1em; font: 22px/1.45 system-ui, sans-serif";
      page.body.append(this.#text);
      page.addEventListener("keydown", this.press);
      addEventListener("pagehide", () => this.close(), { once: true });
    } catch {
      this.close();
      this.node.append(this.#text);
      this.node.hidden = false;
    }
    return undefined;
  }

  close() {
    this.#window?.close();
    [this.#window, this.node.hidden] = [null, true];
  }
}
