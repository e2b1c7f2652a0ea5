// The funnels of program (1), each turned so that its normal points to the right.
import { degrees, short } from "../../figures/web/format.js";
import { pairName, pairsOf } from "../cafe/pairs.js";

const TIGHT = 0.97;
// Narrow funnels are drawn this wide, with the angles inside them stretched to match.
const DRAWN = 0.42;

export const stateOf = (angle, halfAngle) =>
  angle === null || Math.abs(angle) > halfAngle * (1 + 1e-9)
    ? "broken"
    : Math.abs(angle) > TIGHT * halfAngle
      ? "tight"
      : "inside";

export const CONE_STYLES = {
  inside: { name: "inside", colour: "proper", width: 1.8 },
  tight: { name: "tight", colour: "logistic", width: 3.4 },
  broken: { name: "misses", colour: "wrong", width: 2.4, dash: [4, 2] },
};

/**
 * A small picture for each pair, of its funnel and the angle at which its row difference lies.
 * While only the row `moving` moves, the pairs of the other rows are drawn once.
 */
export function drawConeGrid(pen, { k, angles, halfAngle, chosen, moving }) {
  const stretch = Math.max(1, DRAWN / halfAngle);
  const title = `Each pair's row difference in its funnel${stretch > 1.05 ? ` (angles × ${short(+stretch.toPrecision(2))})` : ""}`;
  const box = pen.heading(title, Object.values(CONE_STYLES));
  const pairs = pairsOf(k);
  const columns = Math.min(pairs.length, Math.ceil(Math.sqrt((pairs.length * box.width) / box.height / 1.15)));
  const [width, height] = [box.width / columns, box.height / Math.ceil(pairs.length / columns)];
  const named = width > 2.9 * pen.em;
  const length = Math.min(
    width - (named ? 1.8 * pen.em : 4),
    (0.48 * height) / Math.sin(Math.min(1.57, 1.25 * stretch * halfAngle)),
  );
  const centres = pairs.map((_, at) => [
    ((at % columns) + 0.5) * width,
    box.y + (Math.floor(at / columns) + 0.5) * height,
  ]);
  const states = angles.map((angle) => stateOf(angle, halfAngle));
  const drawPair = (pen, at) => {
    const [x, y] = centres[at];
    const tip = [x - length / 2 + (named ? 0.75 * pen.em : 0), y];
    const style = CONE_STYLES[states[at]];
    if (at === chosen)
      pen.box({ x: x - width / 2 + 1, y: y - height / 2, width: width - 2, height }, { colour: "ink", width: 1.5 });
    pen.path(
      (context) => {
        context.moveTo(...tip);
        context.arc(...tip, length, -stretch * halfAngle, stretch * halfAngle);
      },
      { fill: style.colour, alpha: states[at] === "inside" ? 0.16 : 0.3 },
    );
    if (named)
      pen.text(pairName(pairs[at]), [tip[0] - 4, y], {
        align: "right",
        size: width > 4 * pen.em ? 0.9 : 0.72,
        bold: states[at] !== "inside",
      });
    if (angles[at] === null) return;
    const drawn = Math.sign(angles[at]) * Math.min(stretch * Math.abs(angles[at]), Math.max(1.3, halfAngle + 0.2));
    const reach = Math.min(length, (0.5 * height) / Math.abs(Math.sin(drawn)));
    const end = [tip[0] + reach * Math.cos(drawn), y - reach * Math.sin(drawn)];
    pen.arrow(tip, end, named ? style : { ...style, width: style.width / 1.6, head: 4 });
  };
  const drawSome = (pen, moves) => pairs.forEach((pair, at) => pair.includes(moving) === moves && drawPair(pen, at));
  const still = angles.filter((_, at) => !pairs[at].includes(moving));
  pen.layer("funnels", [halfAngle, chosen, moving, box.y, still.join()], (inner) => drawSome(inner, false));
  drawSome(pen, true);
  const explain = (at) =>
    angles[at] === null
      ? "the rows are equal"
      : `${degrees(Math.abs(angles[at]))} off, of ${degrees(halfAngle)} allowed`;
  pen.spots(centres, (at) => [`${pairName(pairs[at])}: ${explain(at)}`], Math.max(width, height) / 2);
  const count = (state) => states.filter((each) => each === state).length;
  pen.describe(`Of ${pairs.length} funnels, ${count("broken")} are missed and ${count("tight")} are tight.`);
}
