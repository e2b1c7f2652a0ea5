// What a reader has done with each question. It stays in their browser, and is sent nowhere.

/**
 * `chosen` is the place of an option, and `typed` a number as they wrote it.
 * @typedef {{ chosen?: number, typed?: string, done?: boolean }} Attempt
 */

const PREFIX = "lsr-answer-1:";
/** Where storage is blocked, as in a learning platform's frame, the history's entries hold the attempts. */
const unstored = /** @type {Record<string, Attempt>} */ ({ ...history.state?.lsrAttempts });
/** Those made before a class last until a reload, so that a rehearsal gives nothing away. @type {Record<string, Attempt>} */
const inClass = {};

/** Call it after each write to the history. */
export function keepInHistory() {
  try {
    if (Object.keys(unstored).length) history.replaceState({ ...history.state, lsrAttempts: unstored }, "");
  } catch {
    // Safari limits how often. The next write holds them all.
  }
}

/** One reader's attempts at one lesson. */
export class Attempts {
  /** @param {string} lesson */
  constructor(lesson, presenting = false) {
    this.lesson = lesson;
    this.presenting = presenting;
  }

  /** @type {(key: string) => Attempt} */
  of(key) {
    const name = `${PREFIX}${this.lesson}/${key}`;
    if (this.presenting) return inClass[name] ?? {};
    try {
      return unstored[name] ?? { ...JSON.parse(localStorage.getItem(name) ?? "{}") };
    } catch {
      return {};
    }
  }

  /** @type {(key: string, attempt: Attempt) => void} */
  keep(key, attempt) {
    const name = `${PREFIX}${this.lesson}/${key}`;
    try {
      if (this.presenting) inClass[name] = attempt;
      else localStorage.setItem(name, JSON.stringify(attempt));
    } catch {
      unstored[name] = attempt;
      keepInHistory();
    }
  }

  /** Such as "3 of 12 done", or "" before the first. @param {string[]} keys */
  tally(keys) {
    const done = keys.filter((key) => this.of(key).done).length;
    return done ? `${done === keys.length ? "✓ " : ""}${done} of ${keys.length} done` : "";
  }

  /** @param {string[]} keys */
  forget(keys) {
    for (const key of keys) this.keep(key, {});
  }
}
