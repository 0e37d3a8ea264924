// Where this site keeps things.

/** One person's sites on GitHub Pages share an origin, so every name holds the path. */
export const SITE = `backgammon:${new URL(".", document.baseURI).pathname}`;

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** localStorage may be barred or full. Matches do not depend on it. */
export function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}
