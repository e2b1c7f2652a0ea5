// Draws a chart as lsr/ui/charts.py describes it.
import { short } from "../format.js";

const usable = (axis) => (value) => value !== null && Number.isFinite(value) && (!axis.log || value > 0);

function niceStep(span, count) {
  const power = 10 ** Math.floor(Math.log10(span / count));
  return power * [1, 2, 5, 10].find((factor) => span / (factor * power) <= count);
}

function logTicks(low, high, count) {
  const ticksFor = (factors, stride) => {
    const ticks = [];
    for (let power = Math.floor(Math.log10(low)); power <= Math.log10(high); power += 1) {
      if (power % stride === 0) ticks.push(...factors.map((factor) => Number(`${factor}e${power}`)));
    }
    return ticks.filter((tick) => tick >= low * 0.999 && tick <= high * 1.001);
  };
  const choices = [[[1, 2, 3, 5, 7], 1], [[1, 2, 5], 1], [[1, 3], 1], [[1], 1], [[1], 2], [[1], 4], [[1], 10]];
  return choices.map((choice) => ticksFor(...choice)).find((ticks) => ticks.length <= count + 1) ?? [];
}

/** The range and ticks of an axis. Open ends go out to round numbers, so that they seldom move. */
function fit(axis, values, count, round) {
  if (axis.names) return { low: -0.6, high: axis.names.length - 0.4, ticks: axis.names.map((_, place) => place) };
  const seen = [...values, axis.low, axis.high].filter(usable(axis));
  let low = axis.low ?? (seen.length ? seen.reduce((a, b) => Math.min(a, b)) : 1);
  let high = axis.high ?? (seen.length ? seen.reduce((a, b) => Math.max(a, b)) : 1);
  if (axis.log) {
    const outward = (value, way) => (round ? 10 ** (way(2 * Math.log10(value)) / 2) : value);
    [low, high] = [axis.low ?? outward(low / 1.08, Math.floor), axis.high ?? outward(high * 1.08, Math.ceil)];
    if (high <= low) high = 10 * low;
    return { low, high, ticks: axis.ticks ?? logTicks(low, high, count) };
  }
  if (high - low < 1e-12) high = low + (Math.abs(low) || 1);
  const step = niceStep(high - low, count);
  if (round) [low, high] = [axis.low ?? Math.floor(low / step) * step, axis.high ?? Math.ceil(high / step + 0.05) * step];
  const ticks = [];
  for (let at = Math.ceil(low / step - 1e-9); at * step <= high + step * 1e-9; at += 1) ticks.push(at * step);
  return { low, high, ticks: axis.ticks ?? ticks };
}

function scale(axis, { low, high }, from, to) {
  const warp = axis.log ? (value) => Math.log(Math.max(value, low / 1e3)) : (value) => value;
  const map = (value) => from + ((warp(value) - warp(low)) / (warp(high) - warp(low))) * (to - from);
  map.invert = (pixel) => {
    const warped = warp(low) + ((pixel - from) / (to - from)) * (warp(high) - warp(low));
    return axis.log ? Math.exp(warped) : warped;
  };
  return map;
}

const tickText = (axis, value) => (axis.names ? (axis.names[Math.round(value)] ?? "") : short(value, axis.unit));

function drawAxes(pen, chart, box) {
  const { em } = pen;
  const counted = chart.series.filter((series) => !series.guide);
  const values = (...names) => counted.flatMap((series) => names.flatMap((name) => series[name] ?? []));
  const small = { size: 0.88, colour: "muted" };
  const yRange = fit(chart.y, values("y", "low", "high"), Math.max(2, box.height / (4.2 * em)), true);
  const widest = Math.max(0, ...yRange.ticks.map((tick) => pen.measure(tickText(chart.y, tick), 0.88)));
  const left = box.x + Math.min(widest, box.width / 3) + (chart.y.label ? 2 : 0.6) * em;
  const plot = { x: left, y: box.y + 0.5 * em, width: box.x + box.width - left - em, height: box.height - 3.5 * em };
  const xRange = fit(chart.x, values("x"), Math.max(2, plot.width / (5 * em)), false);
  const [right, bottom] = [plot.x + plot.width, plot.y + plot.height];
  const [x, y] = [scale(chart.x, xRange, plot.x, right), scale(chart.y, yRange, bottom, plot.y)];
  for (const tick of yRange.ticks.filter((value) => y(value) > plot.y - 1 && y(value) < bottom + 1)) {
    pen.line([[plot.x, y(tick)], [right, y(tick)]], { colour: "faint" });
    pen.text(tickText(chart.y, tick), [plot.x - 5, y(tick)], { ...small, align: "right", most: box.width / 3 });
  }
  const room = chart.x.names && Math.max(plot.width / chart.x.names.length - 3, 3 * em);
  let free = -Infinity;
  for (const tick of xRange.ticks.filter((value) => x(value) > plot.x - 1 && x(value) < right + 1)) {
    const half = Math.min(pen.measure(tickText(chart.x, tick), 0.88), room || Infinity) / 2;
    if (x(tick) - half < free) continue;
    free = x(tick) + half + 2;
    pen.line([[x(tick), bottom], [x(tick), bottom + 4]], { colour: "muted" });
    pen.text(tickText(chart.x, tick), [Math.min(x(tick), pen.width - half), bottom + em], { ...small, most: room });
  }
  pen.line([[plot.x, bottom], [right, bottom]], { colour: "muted" });
  const title = { size: 0.93, colour: "muted" };
  pen.text(chart.x.label, [plot.x + plot.width / 2, bottom + 2.3 * em], { ...title, most: box.width - em });
  pen.text(chart.y.label, [box.x + 0.6 * em, plot.y + plot.height / 2], { ...title, turn: -Math.PI / 2, most: box.height });
  return { x, y, plot };
}

function drawSeries(pen, series, points, { x, y, plot }, bar) {
  const { colour, dash = [], mark = "line", symbol = "circle" } = series;
  const stroke = { colour, dash, width: series.guide || mark === "rule" ? 1.5 : 2.2 };
  const bottom = plot.y + plot.height;
  if (mark === "rule") {
    for (const at of series.y ?? []) pen.line([[plot.x, y(at)], [plot.x + plot.width, y(at)]], stroke);
    for (const at of series.x ?? []) pen.line([[x(at), plot.y], [x(at), bottom]], stroke);
    return;
  }
  const joined = mark === "line" || mark === "both";
  const ranged = points.filter(({ low, high }) => Number.isFinite(low) && Number.isFinite(high));
  if (mark === "bars") {
    const base = Math.min(y(0), bottom);
    for (const { at } of points) {
      pen.box({ x: at[0] - bar / 2, y: at[1], width: bar, height: base - at[1] }, { fill: colour, alpha: 0.6 });
    }
  }
  if (joined && ranged.length > 1) {
    const edge = (name) => ranged.map((point) => [point.at[0], y(point[name])]);
    pen.shape([...edge("low"), ...edge("high").reverse()], { fill: colour, alpha: 0.17 });
  } else {
    const whisker = { colour: mark === "bars" ? "ink" : colour, width: 1.4, alpha: points.length > 60 ? 0.4 : 0.8 };
    for (const { at, low, high } of ranged) pen.line([[at[0], y(low)], [at[0], y(high)]], whisker);
  }
  const centres = points.map(({ at }) => at);
  if (joined) pen.line(centres, stroke);
  if (mark === "dashes") for (const [across, down] of centres) pen.line([[across - bar / 2, down], [across + bar / 2, down]], stroke);
  if (mark === "dots" || mark === "both" || (joined && points.length === 1)) {
    pen.dots(centres, points.length > 60 ? 2.2 : 3.8, symbol === "cross" ? { colour, width: 1.8 } : { fill: colour }, symbol);
  }
}

/** Returns { x, y, plot }: the scales (each with `invert`) and the plot's box, for drawing on top. */
export function drawChart(pen, chart) {
  const axes = drawAxes(pen, chart, pen.heading(chart.title, chart.series.filter((series) => series.name)));
  const { x, y, plot } = axes;
  const bars = chart.series.filter((series) => series.mark === "bars");
  const slot = Math.min(80, (0.75 * plot.width) / Math.max(chart.x.names?.length ?? 1, ...bars.map((series) => series.x.length + 1)));
  const spots = [];
  const summary = [];
  const say = (point) => `${tickText(chart.y, point.y)} at ${tickText(chart.x, point.x)}`;
  pen.clip((context) => context.rect(plot.x - 5, plot.y - 5, plot.width + 10, plot.height + 10), () => {
    for (const series of chart.series) {
      const width = bars.includes(series) ? slot / bars.length : slot;
      const shift = bars.includes(series) ? (bars.indexOf(series) - (bars.length - 1) / 2) * width : 0;
      const points = (series.mark === "rule" ? [] : series.x)
        .map((value, at) => ({ x: value, y: series.y[at], low: series.low?.[at], high: series.high?.[at], series }))
        .filter((point) => usable(chart.x)(point.x) && usable(chart.y)(point.y))
        .map((point) => ({ ...point, at: [x(point.x) + shift, y(point.y)] }));
      drawSeries(pen, series, points, axes, width);
      if (!series.guide) spots.push(...points);
      if (series.name && points.length) summary.push(`${series.name}: from ${say(points[0])} to ${say(points.at(-1))}.`);
    }
  });
  pen.spots(spots.map(({ at }) => at), (index) => {
    const { series, low, high, ...point } = spots[index];
    const range = Number.isFinite(low) && Number.isFinite(high) ? ` (${tickText(chart.y, low)} to ${tickText(chart.y, high)})` : "";
    return [series.name, `${chart.x.label}: ${tickText(chart.x, point.x)}`, `${chart.y.label}: ${tickText(chart.y, point.y)}${range}`];
  });
  pen.describe([`${chart.title}.`, chart.alt, ...summary].filter(Boolean).join(" "));
  return axes;
}
