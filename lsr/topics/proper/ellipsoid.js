// The ellipsoid method, cut by cut: the missed funnel, the ellipsoid's shadow, and its falling volume.
import { drawConeGrid } from "./funnel-marks.js";
import { angleOf, Plane } from "../../figures/web/plane.js";
import { pairsOf } from "../cafe/pairs.js";
import { letter } from "../../figures/web/theme.js";

/** The half-axes and the tilt of the ellipse { S^½·u : |u| ≤ 1 }. */
function ellipseOf([[a, b], [, c]]) {
  const spread = Math.hypot((a - c) / 2, b);
  return {
    long: Math.sqrt((a + c) / 2 + spread),
    short: Math.sqrt(Math.max(0, (a + c) / 2 - spread)),
    tilt: Math.atan2(2 * b, a - c) / 2,
  };
}

export default function ellipsoid(board) {
  board.panel({}, (pen) => {
    const { k, halfAngle } = board.data;
    const { pair, normal, gap, shadow, broken } = player.step;
    const [i, j] = pairsOf(k)[pair].map(letter);
    const colour = broken ? "wrong" : "proper";
    const box = pen.heading(`Row ${i} − row ${j}${broken ? ": the funnel to cut by" : ""}`, [
      { name: "its funnel", mark: "area", colour: "proper" },
      { name: "at the centre", mark: "dots", colour },
      { name: "the ellipsoid's shadow", mark: "area", colour: "joint" },
    ]);
    const plane = new Plane(pen, box, { reach: 1.55 });
    const { long, short, tilt } = ellipseOf(shadow);
    plane.rim();
    plane.clip(() => {
      const trace = (context) =>
        context.ellipse(...plane.at(gap), long * plane.unit, short * plane.unit, -tilt, 0, 2 * Math.PI);
      pen.path(trace, { fill: "joint", alpha: 0.14 });
      pen.path(trace, { colour: "joint", width: 1.8 });
    });
    plane.sector(angleOf(normal) - halfAngle, 2 * halfAngle, { fill: "proper", colour: "proper", alpha: 0.35 });
    pen.line([plane.centre, plane.within(gap)], { colour, width: 2 });
    pen.circle(plane.within(gap), 5, { fill: colour, colour: "paper" });
  });
  board.panel({}, (pen) => {
    const { angles, pair, broken } = player.step;
    drawConeGrid(pen, { ...board.data, angles, chosen: broken ? pair : -1 });
  });
  const column = board.column({ basis: 360 });
  board.chart(0, { parent: column, cursor: () => player.step.cut, veil: true });
  const player = board.player(column);

  return ({ steps, code }) => {
    player.load({
      steps,
      code,
      identity: steps.map(({ volume }) => volume).join(),
      seconds: Math.min(0.6, 25 / steps.length),
    });
  };
}
