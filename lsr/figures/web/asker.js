// Changes to one figure's settings, on their way to Python. Each message has a serial number, which the
// answer repeats, so an answer to an older change can be told from the newest. Only one is under way at a
// time, so that a dragged slider cannot pile up work.

// A message can be lost when the connection drops, so it is sent again after this long.
const PATIENCE_MS = 4000;

export class Asker {
  /** The settings of the last answer. */
  query = {};
  #unconfirmed = new Map();
  #serial = Date.now();
  #sent = 0;
  #timer = 0;
  #gesture;

  constructor(host) {
    this.host = host;
  }

  get busy() {
    return this.#sent > 0;
  }

  /** The settings as they will be once Python has answered. */
  get expected() {
    const all = Object.entries({ ...this.query, ...this.#changes() });
    return Object.fromEntries(all.filter(([, value]) => value !== null));
  }

  awaits(name) {
    return this.#unconfirmed.has(name);
  }

  /** Changes with the same `gesture` are undone together, and those with none are not undone at all. */
  send(changes, gesture) {
    this.#serial += 1;
    for (const [name, value] of Object.entries(changes)) this.#unconfirmed.set(name, { value, serial: this.#serial });
    if (!this.busy) this.#flush();
    if (gesture && gesture !== this.#gesture) this.host.begin?.(this.expected);
    this.#gesture = gesture ?? this.#gesture;
    return this.#serial;
  }

  confirm({ seen, query }) {
    if (this.busy && !(seen >= this.#sent)) return;
    this.query = query;
    for (const [name, { serial }] of this.#unconfirmed) if (serial <= seen) this.#unconfirmed.delete(name);
    clearTimeout(this.#timer);
    this.#sent = 0;
    if (this.#unconfirmed.size) this.#flush();
  }

  /** Drop what is under way, because the visitor has gone to another view. */
  forget() {
    clearTimeout(this.#timer);
    this.#unconfirmed.clear();
    [this.#sent, this.#gesture] = [0, undefined];
  }

  #changes() {
    return Object.fromEntries([...this.#unconfirmed].map(([name, { value }]) => [name, value]));
  }

  #flush() {
    this.#sent = this.#serial;
    this.host.ask({ serial: this.#serial, query: this.query, changes: this.#changes() });
    this.#timer = setTimeout(() => this.#flush(), PATIENCE_MS);
  }
}
