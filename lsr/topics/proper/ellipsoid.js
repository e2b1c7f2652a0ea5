// The ellipsoid method, cut by cut: the missed funnel, the ellipsoid's shadow, and its falling volume.
import { angleOf, Plane } from "../../figures/web/plane.js";
import { tag } from "../cafe/cafe.js";
import { nameOnRim, rimMargin } from "../cafe/labels.js";
import { pairsOf } from "../cafe/pairs.js";
import { drawFunnelGrid, fits, FITTED, MISSED } from "./funnel-marks.js";

/** The half-axes and the tilt of the ellipse { S^½·u : |u| ≤ 1 }. @param {number[][]} S */
function ellipseOf([[a, b], [, c]]) {
  const [mean, spread] = [(a + c) / 2, Math.hypot((a - c) / 2, b)];
  return [Math.sqrt(mean + spread), Math.sqrt(Math.max(0, mean - spread)), Math.atan2(2 * b, a - c) / 2];
}

/** @type {Script<Py.EllipsoidPicture>} */
export default function ellipsoid(board) {
  board.panel({}, (pen) => {
    const { k, half_angle: halfAngle } = board.data;
    const { pair, normal, gap, shadow, angles, caption } = player.step;
    const box = pen.heading(`One pair's view: ${pairsOf(k)[pair].map(pen.theme.name).join(" − ")}`);
    const plane = new Plane(pen, box, { reach: 1.55, margin: rimMargin(pen) });
    const [long, short, tilt] = ellipseOf(shadow);
    const [[x, y], style] = [plane.at(gap), fits(angles[pair], halfAngle) ? FITTED : MISSED];
    plane.rim();
    plane.clip(() => {
      for (const look of [{ fill: "faint", alpha: 0.6 }, { colour: "muted" }])
        pen.path(
          (context) => context.ellipse(x, y, long * plane.unit, short * plane.unit, -tilt, 0, 2 * Math.PI),
          look,
        );
    });
    plane.sector(angleOf(normal) - halfAngle, 2 * halfAngle, { fill: "improper", colour: "improper", alpha: 0.25 });
    nameOnRim(plane, [{ angle: angleOf(normal), text: "funnel", colour: "improper" }]);
    pen.line([plane.centre, plane.within(gap)], style);
    pen.circle(plane.within(gap), 5, { fill: style.colour, colour: "paper" });
    tag(pen, "the ellipsoid's centre", [x, y + 1.2 * pen.em]);
    pen.describe(`The ellipsoid's shadow, and one funnel. ${caption}`);
  });
  board.panel({}, (pen) => {
    drawFunnelGrid(pen, { k: board.data.k, angles: player.step.angles, halfAngle: board.data.half_angle });
  });
  const column = board.column({ basis: 360 });
  board.chart(0, { parent: column, cursor: () => player.step.cut, veil: true });
  /** @type {import("../../figures/web/player.js").Player<Py.EllipsoidFrame>} */
  const player = board.player(column);

  return ({ steps, code }) => {
    const identity = steps.map(({ volume }) => volume).join();
    player.load({ steps, code, identity, seconds: Math.min(0.6, 25 / steps.length) });
  };
}
