// Changes to the settings, on their way to the server. Each has a serial number, and every figure's
// data says which one it has seen, so that an answer to an older change can be told from the newest.

const PATIENCE_MS = 3000;
const unconfirmed = new Map();
let serial = Date.now();
let drawn = serial;
let sentAt = 0;
let waiting = null;

/** Send now. Unconfirmed values go along, since Streamlit may merge two messages into the later one. */
export function send(component, values) {
  serial += 1;
  sentAt = performance.now();
  for (const [name, value] of Object.entries({ ...waiting?.values, ...values })) unconfirmed.set(name, { value, serial });
  waiting = null;
  const all = Object.fromEntries([...unconfirmed].map(([name, { value }]) => [name, value]));
  component.setTriggerValue("set", { serial, values: all });
  return serial;
}

/** Send once the previous change has been drawn: a new one would interrupt the run that draws it. */
export function sendWhenFree(component, values) {
  if (drawn === serial || performance.now() - sentAt > PATIENCE_MS) send(component, values);
  else waiting = { component, values };
}

export function confirm(seen, isPicture) {
  for (const [name, entry] of unconfirmed) if (entry.serial <= seen) unconfirmed.delete(name);
  if (!isPicture || seen < serial) return;
  drawn = serial;
  if (waiting) send(waiting.component, {});
}

export const isPending = (name) => unconfirmed.has(name) || (waiting !== null && name in waiting.values);

/** Numbers as a setting's text; lsr.ui.settings.parse_numbers reads them. */
export const joinNumbers = (numbers, digits = 3) => numbers.flat().map((value) => +value.toFixed(digits)).join("_");

// Streamlit adds a history entry for every new query string, so one drag would bury the Back button.
const pushState = history.pushState.bind(history);
history.pushState = (state, title, url) => {
  if (new URL(url, location.href).pathname !== location.pathname) return pushState(state, title, url);
  try {
    return history.replaceState(state, title, url);
  } catch {
    return undefined; // Safari limits how often; the next change writes the whole query again
  }
};
