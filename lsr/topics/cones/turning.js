// Two cones with their disagreement shaded, and its running estimate.
import { Scene } from "./cone-pair.js";
import { disagreement } from "./sphere.js";
import { decimals, POINTS_LEGEND, Replay } from "./stream.js";
import { degrees, percent } from "../../figures/web/format.js";

export default function cones(board) {
  const scene = new Scene(board, () => {
    if (!scene.flat) return;
    const mass = disagreement(scene.cones);
    board.setNumber("disagreement", mass, percent(mass));
    board.setNumber("theta", scene.theta, decimals(scene.theta), `radians, or ${degrees(scene.theta)}`);
  });
  board.panel({ grow: 1.3, basis: 330 }, (pen) => {
    const { d, learned } = scene.given;
    const legend = [
      { name: learned ? "true cone v" : "cone v", colour: "ink" },
      { name: learned ? "learned u" : "turned u", colour: "improper", dash: [6, 3] },
      { name: "in only one", mark: "area", colour: "wrong" },
      ...(d > 3 ? [] : POINTS_LEGEND),
    ];
    const title = scene.title(pen, "Two cones");
    const plane = scene.begin(pen, pen.heading(title, legend), (under) => scene.drawPair(under, scene.cones));
    scene.drawSamples(plane, replay);
    scene.drawHandles(plane);
    pen.describe(`${title}. The region that is in only one of the two cones is shaded.`);
  });
  const replay = new Replay(board);
  board.chart(1, { basis: 260 });
  return () => {
    scene.update();
    replay.update();
  };
}
