// A region and its turned copy, with the customers between them shaded, and a running estimate of their share.
import { degrees, percent } from "../../figures/web/format.js";
import { Region } from "./region.js";
import { decimals, Replay } from "./replay.js";
import { disagreement } from "./sphere.js";

/** @type {Script<Py.TurnedWalls>} */
export default function turning(board) {
  const region = new Region(board, () => {
    if (!region.flat) return;
    const [share, { theta }] = [disagreement(region.cones), region];
    board.setNumber("disagreement", share, percent(share));
    board.setNumber("theta", theta, decimals(theta), `radians, or ${degrees(theta)}`);
    board.setWords({ answer: percent(share), angle: degrees(theta) });
  });
  board.panel({ grow: 1.3, basis: 330 }, (pen) => {
    const names = ["true wall", region.shapes.learned ? "learned wall" : "turned wall"];
    const plane = region.begin(pen, (under) => region.drawPair(under, region.cones, names));
    region.drawSamples(plane, replay);
    region.drawHandles(plane, true);
    const { answer, angle } = board.words;
    pen.describe(`${pen.title}. Its walls turn by up to ${angle}, and ${answer} of customers change sides.`);
  });
  const replay = new Replay(board);
  board.chart(1, { basis: 260 });
  return () => {
    region.update();
    replay.update();
  };
}
