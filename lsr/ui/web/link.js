// Changes to the settings, on their way to the server. Each has a serial number, and every figure's
// data says which one it has seen, so that an answer to an older change can be told from the newest.
// A change waits until the one before has been drawn, since interrupting a run can blank the page.

const PATIENCE_MS = 3000;
const unconfirmed = new Map();
let serial = Date.now();
let inFlight = 0;
let waiting = null;
let timer = 0;

/** Returns the serial number of this change. */
export function send(figure, values) {
  serial += 1;
  for (const [name, value] of Object.entries(values)) unconfirmed.set(name, { value, serial });
  waiting = { figure, path: location.pathname };
  if (!inFlight) flush(figure);
  return serial;
}

/** All that is unconfirmed goes along, in case Streamlit merges two messages into the later one. */
function flush(bystander) {
  const next = waiting;
  clearTimeout(timer);
  [inFlight, waiting] = [0, null];
  if (!next) return;
  if (next.path !== location.pathname) return unconfirmed.clear();
  const values = Object.fromEntries([...unconfirmed].map(([name, { value }]) => [name, value]));
  (next.figure.root.isConnected ? next.figure : bystander).component.setTriggerValue("set", { serial, values });
  inFlight = serial;
  timer = setTimeout(() => flush(bystander), PATIENCE_MS);
}

export function confirm(figure, seen) {
  for (const [name, entry] of unconfirmed) if (entry.serial <= seen) unconfirmed.delete(name);
  if (figure.panels.length && inFlight && seen >= inFlight) flush(figure);
}

export const isPending = (name) => unconfirmed.has(name);

/** Numbers as a setting's text; lsr.ui.settings.parse_numbers reads them. */
export const joinNumbers = (numbers, digits = 3) => numbers.flat().map((value) => +value.toFixed(digits)).join("_");

/** The same for the rows of a matrix. Equal rows would tie everywhere, so the later one is moved a hair. */
export function joinRows(rows, digits = 3) {
  const apart = [];
  for (const [start, y] of rows) {
    let x = start;
    while (apart.includes(joinNumbers([x, y], digits))) x += 10 ** (1 - digits);
    apart.push(joinNumbers([x, y], digits));
  }
  return apart.join("_");
}
