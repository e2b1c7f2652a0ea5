// Things placed by hand, written as a setting's text. lsr.figures.settings.parse_numbers reads them.

/** @type {(numbers: (number | number[])[], digits?: number) => string} */
export const joinNumbers = (numbers, digits = 3) =>
  numbers
    .flat()
    .map((value) => +value.toFixed(digits))
    .join("_");

/**
 * The rows of a matrix. Equal rows would tie everywhere, so the later one is moved a little.
 * @param {number[][]} rows
 */
export function joinRows(rows, digits = 3) {
  /** @type {string[]} */
  const apart = [];
  for (const [start, ...rest] of rows) {
    let first = start;
    while (apart.includes(joinNumbers([first, ...rest], digits))) first += 10 ** (1 - digits);
    apart.push(joinNumbers([first, ...rest], digits));
  }
  return apart.join("_");
}
