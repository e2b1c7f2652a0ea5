// The presenter's side of a room. While a lesson is presented, phones follow its slide, and the slide their answers.
/** @import { Deck } from "../../lessons/web/deck.js" */
/** @import { Question } from "../../lessons/web/question.js" */
import { element, setText } from "../../figures/web/dom.js";
import { plural } from "../../figures/web/format.js";
import { Entrance } from "./entrance.js";
import { call, Pause, Refusal } from "./wire.js";

const ASK_MS = 200;
/** @type {Py.Wish} */
const REST = { name: "", revealed: false };

/** The answers as lsr/topics/classroom/answers.py reads them. @param {Py.Feed} feed */
const asSetting = ({ rounds: [answers = []] }) =>
  answers.map(([, answer]) => [answer].flat().join("_")).join("~") || "none";
const lacksKey = (/** @type {unknown} */ error) => error instanceof Refusal && error.status === 403;

export class Presenter {
  /** @type {Deck | undefined} */
  #lastDeck;
  /** The question that the phones are shown. @type {Question | undefined} */
  #vote;
  #round = 1;
  /** The wish that the room has taken, as text. */
  #sent = JSON.stringify(REST);
  /** The answers that the figure was last asked to draw. @type {Py.Feed | undefined} */
  #drawn;
  #pause = new Pause();
  #count = element("b", { role: "status" });
  #button = element("button", { title: "Or press V", click: () => this.#nextVote() });
  #ballot = element("div", { class: "ballot", lang: "en" }, this.#count, this.#button);

  /**
   * @param {HTMLElement} parent It holds the slides.
   * @param {URL} root The app's address.
   * @param {AbortSignal} signal
   */
  constructor(parent, root, signal) {
    this.address = new URL("room/", root);
    this.entrance = new Entrance(this.address, () => {
      this.#sent = "";
      this.#deck?.show(this.#deck.index, true);
    });
    /** @type {(type: string, listener: (event: CustomEvent) => void) => void} */
    const on = (type, listener) => parent.addEventListener(type, /** @type {EventListener} */ (listener), { signal });
    on("lsr-slide", ({ detail }) => this.#enter(detail));
    on("lsr-turn", (event) => {
      const opensVote = event.detail > 0 && this.#waiting?.data.vote && this.#waiting !== this.#vote;
      if (this.entrance.isOpen) this.entrance.toggle();
      else if (opensVote) this.#nextVote();
      else return;
      event.preventDefault();
    });
    for (const type of ["lsr-reveal", "lsr-attempt"]) on(type, () => this.#pause.end());
    addEventListener("keydown", (event) => this.#press(event), { signal });
    this.#run(signal);
  }

  /**
   * Add the room's answers to a request for a class's figure, and keep them out of the link that comes back.
   * @type {(ask: Py.Ask, send: (ask: Py.Ask) => Promise<Py.Answer>) => Promise<Py.Answer>}
   */
  async withAnswers(ask, send) {
    await null; // a slide asks for its figure just before it announces itself
    const { name } = this.#figureWish;
    const feed = name && (await this.#feed(name).catch((error) => (lacksKey(error) ? null : Promise.reject(error))));
    if (!feed) return send(ask);
    this.#drawn = feed;
    const answer = await send({ ...ask, query: { ...ask.query, [name]: asSetting(feed) } });
    delete answer.query[name];
    return answer;
  }

  get #deck() {
    const deck = this.#lastDeck;
    return deck?.presenting && deck.node.isConnected && this.entrance.hasKey ? deck : undefined;
  }

  /** The slide's first question that is still to be answered. */
  get #waiting() {
    return this.#deck?.section?.questions.find(({ closed, data }) => !closed && data.kind !== "task");
  }

  /** @returns {Py.Wish} */
  get #figureWish() {
    const { data, mount } = this.#deck?.section ?? {};
    if (data?.figure?.path !== "classroom") return REST;
    const { view, revealed, tastes } = mount?.latest ? mount.query : data.figure.query;
    if (view === "lines") return { name: "lines", revealed: ["1", "true"].includes(revealed) };
    if (view !== "guess") return { name: "tastes", revealed: false };
    const isCurrent = mount?.state === "shown" && this.#drawn && tastes === asSetting(this.#drawn);
    const guesses = (isCurrent && /** @type {Py.ClassGuess | null} */ (mount.board?.data)?.guesses) || [];
    const seats = this.#drawn?.rounds[0] ?? [];
    return { name: "tastes", revealed: true, guesses: guesses.map((order, at) => [seats[at][0], order]) };
  }

  /** @returns {Py.Wish} */
  get #wish() {
    if (!this.#deck || !this.#vote) return this.#figureWish;
    const { data, node, closed } = this.#vote;
    const outputs = [...node.querySelectorAll("output")].filter((output) => output.closest(".asks, .option"));
    const live = Object.fromEntries(outputs.map(({ dataset, textContent }) => [dataset.live, textContent]));
    const target = closed ? [this.#vote.target.value, this.#vote.target.margin] : [NaN];
    const wish = { name: `${this.#deck.lesson.name}/${data.key}`, revealed: closed, round: this.#round, live };
    return target.every(Number.isFinite) ? { ...wish, target } : wish;
  }

  /** @param {string} name */
  async #feed(name) {
    return /** @type {Py.Feed} */ (await call(new URL(`feed?${new URLSearchParams({ name })}`, this.address)));
  }

  /** @param {Deck} deck */
  #enter(deck) {
    [this.#lastDeck, this.#vote, this.#round] = [deck, undefined, 1];
    this.#pause.end();
    const { figure } = deck.section?.data ?? {};
    const gathers = this.#figureWish.name === "lines" ? !this.#figureWish.revealed : figure?.query.show === "dots";
    if (deck.presenting) this.entrance.placeIn(deck, gathers);
    if (!this.#deck) return;
    for (const question of deck.section?.questions ?? []) if (question.data.vote) question.votes = [[]];
    if (this.#waiting?.data.vote) this.#nextVote();
    else this.#offerVote();
  }

  /** Put the waiting question to the room, or do so a second time once somebody has voted. */
  #nextVote() {
    const question = this.#waiting;
    if (!question || (question === this.#vote && !question.votes?.[0].length)) return;
    [this.#vote, this.#round] = [question, question === this.#vote ? 2 : 1];
    question.votes ??= [[]];
    question.giveUp.hidden = false;
    this.#offerVote();
    this.#pause.end();
  }

  /** Until the reveal, the projector shows only how many have voted. */
  #offerVote(isOpen = true) {
    const question = this.#waiting;
    if (!question) return this.#ballot.remove();
    const rounds = question === this.#vote ? (question.votes ?? []) : [];
    const counted = plural(rounds.at(-1)?.length ?? 0, "vote");
    const told = !isOpen
      ? `Closed, with ${counted}`
      : `${rounds[1] ? "Second vote" : "Vote by phone"}: ${counted} so far`;
    setText(this.#count, rounds.length ? told : "");
    setText(this.#button, rounds.length ? "Vote again" : "Put it to the room");
    this.#button.hidden = rounds.length > 1 || rounds[0]?.length === 0;
    if (question.node.contains(this.#ballot)) return undefined;
    question.tally.after(this.#ballot);
    return question.section.refresh();
  }

  /** @param {KeyboardEvent} event */
  #press({ key, target, altKey, ctrlKey, metaKey, repeat }) {
    const isTyping = target instanceof Element && target.closest("input, select, textarea");
    if (!this.#deck || isTyping || altKey || ctrlKey || metaKey || repeat) return;
    if (key.toLowerCase() === "q" || (key === "Escape" && this.entrance.isOpen)) this.entrance.toggle();
    if (key.toLowerCase() === "v") this.#nextVote();
  }

  /** One request at a time, so that no slide can overtake a later one. @param {AbortSignal} signal */
  async #run(signal) {
    while (!signal.aborted) {
      /** @type {unknown[]} */
      const errors = [];
      for (const step of [this.#tell, this.#listen]) await step.call(this).catch((error) => errors.push(error));
      if (errors.some(lacksKey)) return this.#standDown();
      if (errors.length) this.entrance.warn(errors[0]);
      await this.#pause.for(errors.length || !this.#deck ? 5 * ASK_MS : ASK_MS);
    }
    return undefined;
  }

  async #tell() {
    const wish = this.#wish;
    if (JSON.stringify(wish) === this.#sent) return;
    await call(new URL("show", this.address), wish);
    this.#sent = JSON.stringify(wish);
  }

  async #listen() {
    const [vote, { name }, figure, mount] = [this.#vote, this.#wish, this.#figureWish.name, this.#deck?.section?.mount];
    if (!this.#deck) return;
    const feed = await this.#feed(name);
    if (vote && vote === this.#vote) {
      const votes = feed.rounds.map((round) => round.map(([, answer]) => Number(answer)));
      const isNews = votes.length && JSON.stringify(votes) !== JSON.stringify(vote.votes);
      if (isNews) vote.votes = votes;
      if (isNews) vote.showTally();
    }
    this.#offerVote(feed.open || !feed.rounds.length);
    if (figure && mount?.state === "shown" && this.#drawn) {
      const latest = figure === name ? feed : await this.#feed(figure);
      if (asSetting(latest) !== asSetting(this.#drawn)) mount.set({}, null);
    }
    await this.entrance.show(feed, this.#sent === JSON.stringify(this.#wish));
  }

  /** Without the key, the slides run as if there were no room. */
  #standDown() {
    const deck = this.#deck;
    this.entrance.hasKey = false;
    deck?.show(deck.index, true);
  }
}
