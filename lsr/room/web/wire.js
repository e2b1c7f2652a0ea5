// Requests to lsr/room/routes.py. Phones may be old and on plain HTTP, so this uses nothing recent or secure-only.
const PATIENCE_MS = 6000;

/** The room said no, and why. */
export class Refusal extends Error {
  status = 0;
}

/** Posts `body` if there is one. @type {(address: string | URL, body?: object) => Promise<unknown>} */
export async function call(address, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const post = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await fetch(address, { ...post, signal: giveUp.signal });
    // Anything but plain text is a proxy's page, and not the room's word.
    if (!response.ok && response.headers.get("Content-Type")?.startsWith("text/plain"))
      throw Object.assign(new Refusal(await response.text()), { status: response.status });
    if (!response.ok) throw new Error(response.statusText);
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

/** A wait between two requests, which can be cut short even before it has begun. */
export class Pause {
  #skip = false;
  #end = () => {};

  /** @param {number} ms */
  async for(ms) {
    if (!this.#skip) await new Promise((resolve) => setTimeout((this.#end = () => resolve(null)), ms));
    this.#skip = false;
  }

  end() {
    this.#skip = true;
    this.#end();
  }
}
