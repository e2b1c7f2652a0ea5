// How to join, on the projector: a line in the slides' bar, a small code beside an activity, and a screenful.
/** @import { Deck } from "../../lessons/web/deck.js" */
import { element, setText } from "../../figures/web/dom.js";
import { plural } from "../../figures/web/format.js";
import { call, Refusal } from "./wire.js";

const AFRESH = "Start with a new class? The answers so far stay in the file, and can still be downloaded.";
const DELETE = "Delete every answer of every class in this room's file? This cannot be undone.";
const NO_KEY = "To run the room, open the presenter's link, which lsr printed when it started.";

export class Entrance {
  hasKey = true;
  /** @type {Py.Invitation | undefined} */
  #invitation;
  #isStale = true;
  /** Whether to open by itself, which is decided once. @type {boolean | undefined} */
  #greets;
  #sittings = "";
  #button = element(
    "button",
    { class: "room-button", title: "The room (or press Q)", click: () => this.toggle() },
    "Room",
  );
  #trouble = element("p", { class: "lsr-notice", role: "alert", hidden: "" });
  #card = element("div", { class: "room-card", lang: "en" });
  #invite = element("div");
  #seats = element("p", { role: "status" });
  #files = element("span");

  /**
   * @param {URL} address The room's.
   * @param {() => void} emptied It is called once the room has started afresh.
   */
  constructor(address, emptied) {
    this.address = address;
    /** @type {(label: string, route: string, question: string) => HTMLElement} */
    const risky = (label, route, question) => {
      const click = () =>
        confirm(question) && call(new URL(route, address), {}).then(emptied, (error) => alert(error.message));
      return element("button", { click }, label);
    };
    const votes = element("a", { href: new URL("votes.csv", address), download: "" }, "Download votes and lines");
    const buttons = [risky("Start afresh", "afresh", AFRESH), risky("Delete everything", "delete", DELETE)];
    const close = element("button", { class: "next", click: () => this.toggle() }, "To the slide →");
    const tools = element("footer", {}, this.#files, votes, ...buttons, close);
    const attributes = { class: "room-screen", lang: "en", "aria-label": "The room", hidden: "" };
    this.screen = element("section", attributes, this.#invite, this.#seats, tools);
  }

  get isOpen() {
    return !this.screen.hidden;
  }

  toggle() {
    [this.screen.hidden, this.#isStale] = [this.isOpen, true];
  }

  /** `gathers` says that the slide asks for answers, so latecomers need the code. @type {(deck: Deck, gathers: boolean) => void} */
  placeIn({ node, section, index }, gathers) {
    if (!this.hasKey) {
      const needsRoom = section?.data.figure?.path === "classroom" || section?.data.questions.some(({ vote }) => vote);
      if (needsRoom) node.querySelector("nav")?.after(element("p", { class: "lsr-notice", lang: "en" }, NO_KEY));
      return;
    }
    this.#isStale = true; // the computer may have moved to another network
    this.#greets ??= index === 0;
    node.querySelector("nav .present")?.before(this.#button);
    node.querySelector("nav")?.after(this.#trouble);
    node.append(this.screen);
    if (gathers) section?.words.append(this.#card);
  }

  /** @param {unknown} error */
  warn(error) {
    const lost = "The server does not answer. Answers that have arrived are safe, and phones keep trying.";
    this.#say(error instanceof Refusal ? error.message : lost);
  }

  /** `inStep` says that the phones have this slide. @type {(feed: Py.Feed, inStep: boolean) => Promise<void>} */
  async show({ seats, sittings, trouble }, inStep) {
    if (this.#isStale) await this.#fetchInvitation();
    if (this.#greets) [this.screen.hidden, this.#greets] = [false, false];
    if (inStep || trouble) this.#say(trouble);
    setText(this.#button, `Room: ${plural(seats, "phone")}`);
    setText(this.#seats, trouble || `${plural(seats, "phone")} joined`);
    if (String(sittings) === this.#sittings) return;
    this.#sittings = String(sittings);
    const link = (/** @type {number} */ number) => {
      const label = sittings.length > 1 || number > 1 ? `Download class ${number}'s tastes` : "Download the tastes";
      return element("a", { href: new URL(`tastes.csv?class=${number}`, this.address), download: "" }, label);
    };
    this.#files.replaceChildren(...sittings.map(link));
  }

  /** @param {string} text */
  #say(text) {
    setText(this.#trouble, text);
    this.#trouble.hidden = !text;
  }

  async #fetchInvitation() {
    const asked = new URL(`invitation?${new URLSearchParams({ origin: location.origin })}`, this.address);
    const invitation = /** @type {Py.Invitation} */ (await call(asked));
    this.#isStale = false;
    if (JSON.stringify(invitation) === JSON.stringify(this.#invitation)) return;
    const { link, code, warning } = (this.#invitation = invitation);
    const picture = () => element("img", { src: code, alt: `QR code for ${link}` });
    const parts = link.replace("http://", "").split(/(?=\/\w)/); // so that a long one breaks at a slash
    const address = () => element("b", {}, ...parts.flatMap((part) => [part, element("wbr")]));
    const note = warning ? element("p", { class: "lsr-notice" }, warning) : element("p", {}, "No account and no name.");
    this.#invite.replaceChildren(picture(), element("div", {}, element("p", {}, "Join by phone"), address(), note));
    this.#card.replaceChildren(picture(), address());
  }
}
