/** The same text as lsr.ui.figure.percent. */
export function percent(share) {
  if (Math.abs(share) < 1e-9) return "0%";
  return `${(share * 100).toFixed(Math.max(0, 2 - Math.floor(Math.log10(Math.abs(share) * 100))))}%`;
}

/** The same text as lsr.ui.figure.degrees. */
export function degrees(radians) {
  const value = (radians * 180) / Math.PI;
  return `${value.toFixed(Math.abs(value) < 1 ? 2 : 1)}°`;
}

/** A number for an axis or a tooltip; the unit "%" turns a share into a percentage. */
export function short(value, unit = "") {
  const shown = unit === "%" ? value * 100 : value;
  const size = Math.abs(shown);
  if (size !== 0 && (size < 1e-4 || size >= 1e7)) return (+shown.toPrecision(3)).toExponential().replaceAll("-", "−") + unit;
  const digits = size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return (shown + 0).toLocaleString("en-US", digits).replace("-", "−") + unit;
}

export const plural = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
