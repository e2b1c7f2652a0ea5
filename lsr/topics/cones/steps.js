// The proof of Lemma 4: turn one line at a time, and add up what each step moves.
import { angleOf, direction, dot } from "../../figures/web/plane.js";
import { nameOnRim } from "../cafe/labels.js";
import { Region } from "./region.js";
import { strokeFaces } from "./sphere.js";

/** @type {Script<Py.WallSteps>} */
export default function steps(board) {
  const region = new Region(board);
  board.panel({}, (pen) => {
    const [first, second] = region.cones;
    const partWay = (/** @type {number} */ turned) => [...second.slice(0, turned), ...first.slice(turned)];
    const { index, step } = player;
    /** @param {import("../../figures/web/plane.js").Plane} plane */
    const draw = (plane) => {
      region.drawPair(plane, [partWay(index), partWay(index + 1)]);
      strokeFaces(plane, region.pieces([first[index]]), () => ({ colour: "truth", alpha: 0.6 }));
      strokeFaces(plane, region.pieces([second[index]]), () => ({ colour: "proper", dash: [6, 3] }));
      if (!region.flat) return;
      // The end that is further from the region is clear of the names there.
      const ends = [1, -1].map((side) => angleOf(first[index]) + (side * Math.PI) / 2);
      const depth = (/** @type {number} */ end) => first.reduce((sum, normal) => sum + dot(normal, direction(end)), 0);
      const angle = depth(ends[0]) < depth(ends[1]) ? ends[0] : ends[1];
      nameOnRim(plane, [{ angle, text: board.data.lines[index], colour: "truth" }]);
    };
    region.drawHandles(region.begin(pen, draw, index), false);
    pen.describe(`${pen.title}. ${step.caption}`);
  });
  board.chart(0, { cursor: () => player.index });
  const player = board.player();
  return ({ captions }) => {
    region.update();
    const steps = captions.map((caption) => ({ caption }));
    player.load({ steps, identity: String(steps.length), seconds: Math.min(1.6, 20 / steps.length) });
  };
}
