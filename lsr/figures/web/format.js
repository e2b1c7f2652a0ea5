const ROUNDING = 1e-12;
const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

/** The same text as lsr.figures.formats.percent. @param {number} share */
export function percent(share) {
  if (Math.abs(share) < ROUNDING) return "0%";
  let places = Math.max(0, 2 - Math.floor(Math.log10(Math.abs(share) * 100) + 1e-9));
  for (const threshold of [0.5, 1]) {
    while (Math.abs(share - threshold) > ROUNDING && +(100 * share).toFixed(places) === 100 * threshold) places += 1;
  }
  return `${(100 * share).toFixed(places)}%`;
}

/** The same text as lsr.figures.formats.degrees. @param {number} radians */
export function degrees(radians) {
  const value = (radians * 180) / Math.PI;
  if (Math.abs(value) < 1e-9) return "0°";
  return `${value.toFixed(Math.max(1, 1 - Math.floor(Math.log10(Math.abs(value)))))}°`;
}

/** A number for a label or a tooltip; the unit "%" turns a share into a percentage. @param {number} value */
export function short(value, unit = "") {
  const shown = unit === "%" ? value * 100 : value;
  const size = Math.abs(shown);
  if (size !== 0 && (size < 1e-4 || size >= 1e7))
    return (+shown.toPrecision(3)).toExponential().replaceAll("-", "−") + unit;
  return (size >= 1000 ? WHOLE : THREE_DIGITS).format(shown + 0).replace("-", "−") + unit;
}

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${WHOLE.format(count)} ${noun}${count === 1 ? "" : "s"}`;
