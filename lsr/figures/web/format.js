const ROUNDING = 1e-12;

/** The same text as lsr.figures.formats.percent. */
export function percent(share) {
  if (Math.abs(share) < ROUNDING) return "0%";
  let places = Math.max(0, 2 - Math.floor(Math.log10(Math.abs(share) * 100) + 1e-9));
  for (const threshold of [0.5, 1]) {
    while (Math.abs(share - threshold) > ROUNDING && +(100 * share).toFixed(places) === 100 * threshold) places += 1;
  }
  return `${(100 * share).toFixed(places)}%`;
}

/** The same text as lsr.figures.formats.degrees. */
export function degrees(radians) {
  const value = (radians * 180) / Math.PI;
  if (Math.abs(value) < 1e-9) return "0°";
  return `${value.toFixed(Math.max(1, 1 - Math.floor(Math.log10(Math.abs(value)))))}°`;
}

/** A number for a label or a tooltip; the unit "%" turns a share into a percentage. */
export function short(value, unit = "") {
  const shown = unit === "%" ? value * 100 : value;
  const size = Math.abs(shown);
  if (size !== 0 && (size < 1e-4 || size >= 1e7))
    return (+shown.toPrecision(3)).toExponential().replaceAll("-", "−") + unit;
  const digits = size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return (shown + 0).toLocaleString("en-US", digits).replace("-", "−") + unit;
}

export const plural = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
