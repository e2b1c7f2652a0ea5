// A phone in the room. It asks what to show, and keeps sending an answer until the room has it.
import { element, setText } from "../../figures/web/dom.js";
import { FORMS } from "./forms.js";
import { call, Pause, Refusal } from "./wire.js";

const REFUSAL_MS = 15_000;
const HELD = "lsr-room-1";

/** @typedef {{ id: string, turn: number, answer: NonNullable<Py.OnPhone["answer"]> }} Sending */

/** Keep the answer that has not arrived yet, through a reload too. @param {Sending | null} sending */
function hold(sending) {
  try {
    localStorage.setItem(HELD, JSON.stringify(sending));
  } catch {
    // Storage is blocked, so it is only sent while this page stays open.
  }
  return sending;
}

/** @returns {Sending | null} */
function held() {
  try {
    return JSON.parse(localStorage.getItem(HELD) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(main: HTMLElement, cafe: Py.Cafe) => Promise<void>} */
export async function phone(main, cafe) {
  const [place, status] = [element("div"), element("p", { class: "status", role: "status" }, "Joining…")];
  const pause = new Pause();
  /** A half-filled form is still there if the presenter comes back to it. @type {Map<string, HTMLElement>} */
  const forms = new Map();
  /** The activities whose forms have changes that are not sent. */
  const edited = new Set();
  /** @type {Py.OnPhone | undefined} */
  let now;
  let [sending, trouble, refusal] = [held(), "", { text: "", until: 0 }];
  main.append(element("div", { class: "phone" }, place, status));
  document.addEventListener("visibilitychange", () => pause.end());

  function say() {
    const { id, open } = now?.prompt ?? {};
    let [mood, text] = ["", open ? "You have not answered yet." : id ? "You did not answer." : ""];
    if (sending) [mood, text] = ["waiting", trouble ? `Your answer has not arrived yet. ${trouble}` : "Sending…"];
    else if (Date.now() < refusal.until) [mood, text] = ["waiting", refusal.text];
    else if (trouble) [mood, text] = ["waiting", `${now?.turn ? "Your answer is safe. " : ""}${trouble}`];
    else if (open && edited.has(id)) text = now?.turn ? "Your change is not sent yet." : "Not sent yet.";
    else if (now?.turn) [mood, text] = ["arrived", "✓ Your answer has arrived."];
    status.dataset.mood = mood;
    setText(status, text);
  }

  /** @param {Py.OnPhone} latest */
  function show(latest) {
    const { id, open, kind } = latest.prompt;
    const edit = () => {
      edited.add(id);
      refusal.until = 0;
      say();
    };
    const send = (/** @type {Sending["answer"]} */ answer) => {
      sending = hold({ id, turn: 1 + Math.max(now?.turn ?? 0, sending?.id === id ? sending.turn : 0), answer });
      edited.delete(id);
      refusal.until = 0;
      say();
      pause.end();
    };
    // A form shows the answer that counts, which may have come from another tab, unless it is being changed.
    const isOurs = sending?.id === id || edited.has(id);
    const identity = JSON.stringify([latest.prompt, latest.guess, open || latest.answer]);
    if (now?.prompt.id === id && now.turn !== latest.turn && !isOurs) forms.delete(identity);
    const answer = open && sending?.id === id ? sending.answer : latest.answer;
    const form = forms.get(identity) ?? element("div", {}, ...FORMS[kind]({ ...latest, answer, cafe, send, edit }));
    forms.set(identity, form);
    if (!form.isConnected) place.replaceChildren(form);
    now = latest;
  }

  for (;;) {
    const sent = sending;
    try {
      const latest = /** @type {Py.OnPhone} */ (await call(sent ? "room/answer" : "room/now", sent ?? undefined));
      // If another tab took this turn first, its answer is the one that counts.
      if (sent && JSON.stringify(latest.answer) !== JSON.stringify(sent.answer)) forms.clear();
      else if (sent) now = latest;
      if (sent && sent === sending) sending = hold(null);
      show(latest);
      trouble = "";
    } catch (error) {
      trouble = error instanceof Refusal ? error.message : "No connection. Trying again…";
      if (sent && error instanceof Refusal && [400, 409].includes(error.status)) {
        [refusal, trouble] = [{ text: trouble, until: Date.now() + REFUSAL_MS }, ""];
        if (sent === sending) sending = hold(null);
        forms.clear();
      }
    }
    say();
    // The phones of a hall must not all ask at the same moment.
    await pause.for(1000 * (now?.wait ?? 1) * (document.hidden && !sending ? 10 : 0.75 + Math.random() / 2));
  }
}
