// A class's votes on a question, as bars: a room's, or those of a simulated class. A vote is a number, or an option's place.
/** @import { Question } from "./question.js" */
import { element } from "../../figures/web/dom.js";
import { plural, short } from "../../figures/web/format.js";

const SIMULATED = { voters: 40, right: [18, 29] };
const ROUNDS = ["1st", "2nd"];

/** Two made-up rounds, in which the wrong votes are dealt out in turn. @param {Question} question */
export function simulatedVotes({ target: { value, margin }, data: { options } }) {
  const step = 2 * margin || Math.abs(value) / 2 || 1;
  const wrong = options.length ? [...options.keys()].filter((place) => place !== value) : [value - step, value + step];
  const round = (/** @type {number} */ right) =>
    Array.from({ length: SIMULATED.voters }, (_, voter) => (voter < right ? value : wrong[(voter % 7) % wrong.length]));
  return SIMULATED.right.map(round);
}

/** @type {(rounds: number[][], counts: (vote: number) => boolean) => HTMLElement} */
function bars(rounds, counts) {
  const rows = rounds.flatMap((votes, round) => {
    const count = votes.filter(counts).length;
    const bar = element("i", { style: `width: ${(100 * count) / (votes.length || 1)}%` });
    return [element("small", {}, rounds.length > 1 ? ROUNDS[round] : ""), bar, element("b", {}, String(count))];
  });
  return element("span", { class: "votes" }, ...rows);
}

/** A choice gets its bars in its options, and a number gets three rows. @type {(question: Question, rounds: number[][], lead: string) => void} */
export function showVotes({ node, tally, target: { value, margin }, data }, rounds, lead) {
  const [first, second] = rounds.map(({ length }) => plural(length, "vote"));
  const total = element("p", { lang: "en" }, lead, second ? `${first}, then ${second} after discussion` : first);
  node.querySelectorAll(".option").forEach((option, place) => {
    option.querySelector(".votes")?.remove();
    option.append(bars(rounds, (vote) => vote === place));
  });
  const side = (/** @type {number} */ vote) => (Math.abs(vote - value) <= margin ? 1 : vote < value ? 0 : 2);
  const names = ["Too low", `Right, near ${short(value, data.percent ? "%" : "")}`, "Too high"];
  const rows = (data.kind === "number" && !Number.isNaN(value) ? names : []).map((name, place) => {
    const counted = bars(rounds, (vote) => side(vote) === place);
    return element("div", { lang: "en", "data-mark": place === 1 ? "right" : undefined }, name, counted);
  });
  tally.replaceChildren(...rows, total);
}
