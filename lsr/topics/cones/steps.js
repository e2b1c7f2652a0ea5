// The proof of Lemma 4: turn one line at a time, and add up what each step moves.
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
