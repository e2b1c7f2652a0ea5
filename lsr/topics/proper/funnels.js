// The rows of W, and the funnels that they must fit. Only the first two coordinates are drawn and moved.
import { CONE_STYLES, drawConeGrid, stateOf } from "./funnel-marks.js";
import { angleBetween, angleOf, direction, Plane, signed } from "../../figures/web/plane.js";
import { drawRows } from "../cafe/ranker.js";
import { percent } from "../../figures/web/format.js";
import { joinRows } from "../../figures/web/link.js";
import { kendallError, pairNormals, pairsOf } from "../cafe/pairs.js";

export default function proper(board) {
  let rows, angles, reach;
  let focus = 0;
  const flat = () => rows[0].length === 2;
  const states = () => angles.map((angle) => stateOf(angle, board.data.halfAngle));

  function place(placed) {
    rows = placed;
    // In the plane an angle has a side, which shows which way to move.
    const off = (gap, normal) => (flat() ? signed(angleOf(gap) - angleOf(normal)) : angleBetween(gap, normal));
    angles = pairNormals(rows).map((gap, pair) => off(gap, board.data.normals[pair]));
  }

  function moved(label, point) {
    focus = label;
    place(rows.with(label, [...point, ...rows[label].slice(2)]));
    const missed = states().filter((state) => state === "broken").length;
    const error = kendallError(board.data.truth, rows);
    board.setNumber("missed", missed, String(missed));
    board.setNumber("yours", error, percent(error));
  }

  board.panel({}, (pen) => {
    const { k, normals, halfAngle } = board.data;
    const [now, points] = [states(), rows.map((row) => row.slice(0, 2))];
    const wanted = { name: `where each other row wants ${pen.theme.name(focus)}`, mark: "area", colour: "proper" };
    const title = `Your rows${flat() ? "" : ": their first two entries"}${now.includes("broken") ? "" : ". They fit!"}`;
    const view = new Plane(pen, pen.heading(title, [...(flat() ? [wanted] : []), CONE_STYLES.broken]), {
      reach,
      margin: 14,
    });
    view.rim();
    const drawFunnel = ([i, j], pair) => {
      if (i !== focus && j !== focus) return;
      const [tip, axis] = [rows[i === focus ? j : i], angleOf(normals[pair]) + (i === focus ? 0 : Math.PI)];
      const edge = (side) => view.at(direction(axis + side * halfAngle, 9).map((value, at) => value + tip[at]));
      // The outline keeps the narrowest funnel in sight.
      const style = { fill: "proper", colour: "proper", alpha: Math.min(0.2, 1.2 / k) };
      pen.shape([view.at(tip), edge(-1), edge(0), edge(1)], style);
    };
    if (flat()) view.clip(() => pairsOf(k).forEach(drawFunnel));
    pairsOf(k).forEach(([i, j], pair) => {
      const style = { ...CONE_STYLES[now[pair]], ...(k > 10 ? { width: 1, alpha: 0.6 } : { width: 2 }) };
      if (now[pair] !== "inside") pen.line([view.within(points[i]), view.within(points[j])], style);
    });
    const released = () =>
      board.set({
        rows: joinRows(
          rows.map((row) => row.slice(0, 2)),
          6,
        ),
      });
    drawRows(view, points, { arrows: false, moved, released, alone: true });
    pen.describe(`${title}, ${k} in all, with a line between each two that miss their funnel.`);
  });
  board.panel({}, (pen) => drawConeGrid(pen, { ...board.data, angles, moving: focus }));

  return (data) => {
    place(data.rows);
    focus = Math.min(focus, data.k - 1);
    // The rim moves in steps, so that it stays put while rows are dragged inside it.
    reach = 1.25 ** Math.ceil(Math.log(Math.max(...rows.map(([x, y]) => Math.hypot(x, y)))) / Math.log(1.25) - 1e-4);
  };
}
