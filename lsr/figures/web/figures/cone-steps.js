// The proof of Lemma 4: turn one face at a time, and add up what each step moves.
import { drawChart } from "../draw/chart.js";
import { Scene } from "../draw/scene.js";
import { strokeFaces } from "../draw/sphere.js";

const LEGEND = [
  { name: "before this step", colour: "ink" },
  { name: "after it", colour: "improper", dash: [6, 3] },
  { name: "moved by it", mark: "area", colour: "wrong" },
  { name: "start and goal", colour: "muted", dash: [1, 3] },
];

export default function coneSteps(figure) {
  const scene = new Scene(figure);
  figure.panel({ height: 0.78 }, (pen) => {
    const [first, second] = scene.cones;
    const partWay = (turned) => [...second.slice(0, turned), ...first.slice(turned)];
    const plane = scene.begin(pen, pen.heading(`Face ${player.index + 1} turns, ${scene.hint}`, LEGEND));
    for (const cone of scene.cones) strokeFaces(plane, scene.pieces(cone), () => ({ colour: "muted", dash: [1, 3] }));
    scene.drawPair(plane, [partWay(player.index), partWay(player.index + 1)]);
    scene.drawNormals(plane);
    pen.describe(player.step.caption);
  });
  figure.panel({ height: 0.78, grow: 1.4 }, (pen) => {
    const { chart } = figure.data;
    const now = { name: "this step", x: [player.index], mark: "rule", colour: "improper" };
    drawChart(pen, { ...chart, series: [now, ...chart.series] });
  });
  const player = figure.player();
  return ({ captions }) => {
    scene.update();
    const steps = captions.map((caption) => ({ caption }));
    player.load({ steps, identity: steps.length, start: 0, seconds: Math.min(1.2, 20 / steps.length) });
  };
}
