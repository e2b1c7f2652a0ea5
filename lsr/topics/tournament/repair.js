import { pairsOf } from "../cafe/pairs.js";
import { letter } from "../../figures/web/theme.js";

/** The step that shows a finished order: every label is a group of its own. */
export function finished(order, arcs) {
  const reversed = arcs.filter(([winner, loser]) => order.indexOf(winner) > order.indexOf(loser));
  return { groups: order.map((label) => [label]), reversed, pivot: null };
}

/** Labels in a row, unsorted groups boxed and backward arcs above, over the true order. */
export function drawRepair(pen, box, { step, before = step, glide = 1, truth }) {
  const { em } = pen;
  const k = truth.length;
  const left = 3.2 * em;
  const pitch = Math.min(4 * em, (box.width - left) / k);
  const radius = Math.min(0.95 * em, 0.44 * pitch);
  const [row, truthRow] = [box.y + box.height - 2.4 * radius - 2.6 * em, box.y + box.height - radius - 6];
  const slot = (place) => left + (place + 0.5) * pitch;
  const [order, earlier] = [step.groups.flat(), before.groups.flat()];
  const x = (label) => slot(earlier.indexOf(label) + glide * (order.indexOf(label) - earlier.indexOf(label)));
  const done = step.groups.length === k;
  pen.text(done ? "result" : "so far", [0, row], { align: "left", colour: "muted", size: 0.93 });
  pen.text("truth", [0, truthRow], { align: "left", colour: "muted", size: 0.93 });
  for (const group of step.groups.filter(({ length }) => length > 1)) {
    const frame = [
      slot(order.indexOf(group[0])) - pitch / 2 + 1,
      row - radius - 5,
      group.length * pitch - 2,
      2 * radius + 10,
      8,
    ];
    pen.path((context) => context.roundRect(...frame), { fill: "faint", colour: "muted", dash: [3, 3] });
  }
  const top = row - radius - 3;
  for (const [winner, loser] of step.reversed) {
    const [from, to] = [x(winner), x(loser)];
    const rise = Math.min(top - box.y, 14 + (((top - box.y) * Math.abs(from - to)) / (k * pitch)) * 1.6) * 1.3;
    const style = { colour: "wrong", width: step.reversed.length > 8 ? 1.1 : 2.4 };
    pen.path((context) => {
      context.moveTo(from, top);
      context.bezierCurveTo(from, top - rise, to, top - rise, to, top - 5);
    }, style);
    pen.arrow([to + 1, top - 9], [to, top + 1], { ...style, head: 9 });
  }
  const misplaced = pairsOf(k).flatMap(([i, j]) =>
    truth.indexOf(order[i]) > truth.indexOf(order[j]) ? [order[i], order[j]] : [],
  );
  truth.forEach((label, place) => {
    const style = misplaced.includes(label) ? { colour: "muted", width: 1.4 } : { colour: "faint" };
    if (done)
      pen.line(
        [
          [x(label), row + radius],
          [slot(place), truthRow - radius],
        ],
        style,
      );
    pen.chip(label, [slot(place), truthRow], radius);
    pen.chip(label, [x(label), row], radius);
  });
  if (step.pivot !== null) pen.circle([x(step.pivot), row], radius + 3, { colour: "accent", width: 3 });
  const spelled = step.groups.map((group) => group.map(letter).join("")).join(" ");
  pen.describe(`${done ? "Repaired ranking" : "Groups so far"}: ${spelled}. Truth: ${truth.map(letter).join(" ")}.`);
}
