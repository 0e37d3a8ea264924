// The files that are fetched only when first needed.

import { release } from "./elements.js";
import { checkRelease } from "./offline.js";
import { forPython } from "./rejections.js";

/**
 * A file may be gone because a new release has taken its place.
 * @param {unknown} error
 * @returns {never}
 */
export function missing(error) {
  checkRelease();
  throw error;
}

/** @param {string} name */
export function part(name) {
  async function download() {
    const bytes = await (await fetch(release.parts + name)).arrayBuffer();
    if (bytes.byteLength !== release.sizes[name]) throw new Error(`${name} did not arrive whole`);
    return bytes;
  }
  return download().catch(missing);
}

/** @type {Set<string>} */
const delivered = new Set();

/** @param {string} name Gives the chunks of this bundle that no other has brought. */
export async function bundle(name) {
  const names = release.bundles[name].filter((chunk) => !delivered.has(chunk));
  const chunks = await Promise.all(names.map(part));
  for (const chunk of names) delivered.add(chunk);
  return chunks;
}

/** @param {string} code */
export const catalogue = async (code) => (code === "en" ? new ArrayBuffer(0) : part(`${code}.mo`));

/** @param {string} name A feature's own script. */
export const script = (name) => import(`./${name}/index.js`).then(forPython, missing);
