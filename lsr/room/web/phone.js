// A phone in the room. It asks what to show, and keeps sending an answer until the room has it.
import { element, setText } from "../../figures/web/dom.js";
import { FORMS } from "./forms.js";
import { call, Pause, Refusal } from "./wire.js";

const ASK_MS = 1200;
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
  const [form, status] = [element("div"), element("p", { class: "status", role: "status" }, "Joining…")];
  const pause = new Pause();
  /** @type {Py.OnPhone | undefined} */
  let now;
  let [sending, drawn, trouble, refusal, edited] = [held(), "", "", "", false];
  main.append(element("div", { class: "phone" }, form, status));
  document.addEventListener("visibilitychange", () => pause.end());

  function say() {
    const [answered, open] = [Boolean(now?.turn), now?.prompt.open];
    let [mood, text] = ["", open ? "You have not answered yet." : now?.prompt.id ? "You did not answer." : ""];
    if (sending) [mood, text] = ["waiting", trouble ? `Your answer has not arrived yet. ${trouble}` : "Sending…"];
    else if (trouble || refusal) [mood, text] = ["waiting", trouble || refusal];
    else if (edited && open) text = answered ? "Your change is not sent yet." : "Not sent yet.";
    else if (answered) [mood, text] = ["arrived", `✓ Your answer has arrived.${open ? " You can still change it." : ""}`];
    status.dataset.mood = mood;
    setText(status, text);
  }

  /** @param {Py.OnPhone} latest */
  function show(latest) {
    const { id } = latest.prompt;
    // A form that is being filled in is left alone, unless the question changes.
    const identity = JSON.stringify([latest.prompt, latest.guess, latest.prompt.open || latest.answer]);
    if (now && now.prompt.id !== id) edited = false;
    now = latest;
    if (identity === drawn) return;
    drawn = identity;
    const send = (/** @type {Sending["answer"]} */ answer) => {
      const turn = 1 + Math.max(now?.turn ?? 0, sending?.id === id ? sending.turn : 0);
      [sending, refusal, edited] = [hold({ id, turn, answer }), "", false];
      say();
      pause.end();
    };
    const edit = () => {
      [edited, refusal] = [true, ""];
      say();
    };
    const answer = sending?.id === id && latest.prompt.open ? sending.answer : latest.answer;
    form.replaceChildren(...FORMS[latest.prompt.kind]({ ...latest, answer, cafe, send, edit }));
  }

  for (;;) {
    const [sent, before] = [sending, now?.prompt.id];
    try {
      const latest = /** @type {Py.OnPhone} */ (await call(sent ? "room/answer" : "room/now", sent ?? undefined));
      if (sent && sent === sending) sending = hold(null);
      // Another tab's answer had the same turn, and is the one that counts.
      if (sent && !sending && JSON.stringify(latest.answer) !== JSON.stringify(sent.answer)) drawn = "";
      if (before && latest.prompt.open && latest.prompt.id !== before) refusal = "";
      trouble = "";
      show(latest);
    } catch (error) {
      const isFinal = sent && error instanceof Refusal && [400, 409, 413].includes(error.status);
      const reason = error instanceof Refusal ? error.message : "No connection. Trying again…";
      [trouble, refusal] = isFinal ? ["", reason] : [reason, refusal];
      if (isFinal && sent === sending) sending = hold(null);
    }
    say();
    // The phones of a hall must not all ask at the same moment.
    await pause.for(ASK_MS * (document.hidden && !sending ? 10 : 0.75 + Math.random() / 2));
  }
}
