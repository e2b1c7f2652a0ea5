// The one owner of a page's settings. Gestures go in; the link, the history and every figure follow from it.
//
//   opening ──answer──▶ settled ──change──▶ asking ──answer──▶ settled
//      ▲                                      │  ▲
//      └── Back, Forward (from any state)     ▼  │ retry
//                                         unreachable
//
// Changes go to Python one at a time, so a dragged slider cannot pile up work and no answer can overtake another.
/** @import { Mount } from "./mount.js" */

const RETRY_MS = 1500;
// Figures other than the one in hand wait for a lull in a drag.
const LULL_MS = 120;

/**
 * Changes with the same `gesture` are undone together, and those with none are not undone by themselves.
 * @typedef {{ changes: Py.Ask["changes"], origin?: Mount, gesture: object | null, byHand?: boolean }} Change
 */

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** It announces each answer, and each change of `state`, with the event "change". */
export class Store extends EventTarget {
  /** @type {"opening" | "settled" | "asking" | "unreachable"} */
  state = "opening";
  /** The link, as Python last corrected it. @type {Query} */
  query = {};
  /** @type {Query} */
  shared = {};
  /** @type {Py.Control[]} */
  rail = [];
  /** Why the last gesture, or the link, was not followed to the letter. @type {string[]} */
  notices = [];
  /** @type {Mount[]} */
  mounts = [];
  /** The first is under way. @type {Change[]} */
  #queue = [];
  /** @type {object | null} */
  #lastGesture = null;
  #visit = new AbortController();
  /** Figures that show, or are fetching, the present link. @type {Map<Mount, AbortController>} */
  #current = new Map();
  #lull = 0;

  /**
   * Mount the figures, then call `open`.
   * @param {Required<Pick<Host, "ask">> & Pick<Host, "upload" | "forgetUploads">} host
   * @param {string} path
   * @param {(query: Query, isNewEntry: boolean) => void} [writeLink]
   */
  constructor(host, path, writeLink) {
    super();
    this.host = host;
    this.path = path;
    this.writeLink = writeLink;
    document.addEventListener("visibilitychange", this.refresh);
  }

  /** Show a link, dropping whatever is under way. @param {Query} query */
  open(query) {
    this.#stop();
    [this.query, this.state, this.#lastGesture] = [query, "opening", null];
    this.#queue = [{ changes: {}, gesture: null }];
    this.#work();
  }

  /** Change settings; null restores a default. @param {Change} change */
  change(change) {
    const last = this.#queue.length > 1 ? this.#queue.at(-1) : undefined;
    if (last?.gesture && last.gesture === change.gesture) Object.assign(last.changes, change.changes);
    else {
      // What a search has found goes in the link first, so that Back returns to it.
      const found = this.#found();
      if (Object.keys(found).length) this.#queue.push({ changes: found, gesture: null });
      this.#queue.push(change);
    }
    if (this.state === "settled") this.#work();
  }

  /** The changes that Python has not answered yet. @returns {Py.Ask["changes"]} */
  get pending() {
    return Object.assign({}, ...this.#queue.map(({ changes }) => changes));
  }

  /** Whether a change made in this figure's picture is unanswered. @param {Mount} mount */
  awaitsHand(mount) {
    return this.#queue.some(({ origin, byHand }) => byHand && origin === mount);
  }

  /** A promise that the link holds all that the visitor has done, a search's best find included. */
  async quiet() {
    if (Object.keys(this.#found()).length) this.change({ changes: {}, gesture: null });
    while (this.state === "asking" || this.state === "opening")
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }

  /** Bring the figures that are near the screen up to the link, and keep only their work going. */
  refresh = () => {
    for (const mount of this.mounts) {
      const wanted = this.state === "settled" && mount.near && !document.hidden;
      if (wanted && !this.#current.has(mount)) this.#watch(mount);
      else if (!wanted && mount.state !== "shown") this.#release(mount);
    }
  };

  close() {
    this.#stop();
    document.removeEventListener("visibilitychange", this.refresh);
    for (const mount of this.mounts) mount.close();
  }

  /** What a running search has found so far, which any other change must not throw away. */
  #found() {
    const searching = this.state === "settled" && this.mounts.find(({ latest }) => latest?.progress && latest.then);
    return (searching && searching.latest?.then) || {};
  }

  #stop() {
    clearTimeout(this.#lull);
    this.#visit.abort();
    this.#visit = new AbortController();
  }

  /** @param {Mount} mount */
  #release(mount) {
    this.#current.get(mount)?.abort();
    this.#current.delete(mount);
  }

  /** @param {Store["state"]} state */
  #enter(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }

  async #work() {
    const { signal } = this.#visit;
    const opening = this.state === "opening";
    clearTimeout(this.#lull);
    for (const mount of this.mounts) {
      this.#release(mount);
      mount.outdate(opening);
    }
    for (let first = true; this.#queue.length; first = false) {
      const { changes, origin, gesture } = this.#queue[0];
      const lead = origin ?? this.mounts.find((mount) => mount.inSight) ?? this.mounts[0];
      this.#enter(opening && first ? "opening" : "asking");
      const more = { changes, origin: origin?.view ?? "", opening: opening && first };
      const answer = await this.#ask(lead, more, signal);
      if (!answer) return;
      this.#queue.shift();
      const moved = String(new URLSearchParams(answer.query)) !== String(new URLSearchParams(this.query));
      this.writeLink?.(answer.query, moved && gesture !== null && gesture !== this.#lastGesture);
      if (moved && gesture) this.#lastGesture = gesture;
      if (gesture || more.opening || answer.notices.length) this.notices = answer.notices;
      [this.query, this.shared, this.rail] = [answer.query, answer.shared, answer.rail];
      if (this.#queue.length) {
        lead.receive(answer.envelope, false);
        continue;
      }
      this.#enter("settled");
      this.#watch(lead, answer.envelope);
      break;
    }
    this.#lull = setTimeout(this.refresh, opening ? 0 : LULL_MS);
  }

  /**
   * Give a figure each stage of its work.
   * @param {Mount} mount
   * @param {Py.Envelope} [first]
   */
  async #watch(mount, first) {
    const watching = new AbortController();
    const signal = AbortSignal.any([watching.signal, this.#visit.signal]);
    this.#current.set(mount, watching);
    let latest = first ?? (await this.#ask(mount, {}, signal))?.envelope;
    while (latest && !signal.aborted) {
      mount.receive(latest, true);
      if (!latest.progress || (latest.query.paused && !latest.waiting)) return;
      latest = (await this.#ask(mount, { news: true }, signal))?.envelope;
    }
  }

  /**
   * Ask until Python answers, or `signal` says that the answer is no longer wanted.
   * @param {Mount} mount
   * @param {Partial<Py.Ask>} more
   * @param {AbortSignal} signal
   */
  async #ask(mount, more, signal) {
    const [{ path, query, state }, held] = [this, mount.latest];
    const views = this.mounts.map(({ view }) => view);
    const plain = { changes: {}, origin: "", news: false, opening: false };
    const ask = { path, query, views, draw: mount.view, has: held?.id ?? "", ...plain, ...more };
    while (!signal.aborted) {
      const answer = await this.host.ask(ask, signal).catch(() => null);
      if (signal.aborted) break;
      if (answer) {
        answer.envelope.drawing ??= held?.drawing ?? null;
        if (this.state === "unreachable") this.#enter(state === "unreachable" ? "settled" : state);
        if (this.state === "settled" && this.#queue.length) this.#work();
        return answer;
      }
      this.#enter("unreachable");
      await pause(RETRY_MS);
    }
    return null;
  }
}
