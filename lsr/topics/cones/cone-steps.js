// The proof of Lemma 4: turn one face at a time, and add up what each step moves.
import { Scene } from "./cone-pair.js";
import { strokeFaces } from "./sphere.js";

const LEGEND = [
  { name: "before this step", colour: "ink" },
  { name: "after it", colour: "improper", dash: [6, 3] },
  { name: "moved by it", mark: "area", colour: "wrong" },
  { name: "start and goal", colour: "muted" },
];

export default function coneSteps(board) {
  const scene = new Scene(board);
  board.panel({}, (pen) => {
    const [first, second] = scene.cones;
    const partWay = (turned) => [...second.slice(0, turned), ...first.slice(turned)];
    const draw = (plane) => {
      for (const cone of scene.cones) strokeFaces(plane, scene.pieces(cone), () => ({ colour: "muted", alpha: 0.7 }));
      scene.drawPair(plane, [partWay(player.index), partWay(player.index + 1)]);
    };
    const box = pen.heading(scene.title(pen, "One face after another"), LEGEND);
    scene.drawHandles(scene.begin(pen, box, draw, player.index));
    pen.describe(player.step.caption);
  });
  const column = board.column({ grow: 1.4 });
  board.chart(0, { parent: column, least: 14, cursor: () => player.index });
  const player = board.player(column);
  return ({ captions }) => {
    scene.update();
    const steps = captions.map((caption) => ({ caption }));
    player.load({ steps, identity: steps.length, start: 0, seconds: Math.min(1.2, 20 / steps.length) });
  };
}
