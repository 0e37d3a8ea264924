// Tells whether release 1 or 2 has stored anything here. Every start asks, so it is kept small.

import { openDB } from "idb";
import { SITE } from "../place.js";
import { namesFrom } from "./journal.js";

/** What they kept of a player's work in localStorage. */
export const OLD_WORK = /^(preferences|practice|transcription|journal)(:|$)/;

/**
 * Whole names. Those with a further slash belong to another site, which lies below this one.
 * @param {RegExp} pattern For what follows the site's part.
 */
export const oldNames = (pattern) =>
  namesFrom(SITE).filter(
    (name) => !name.includes("/", SITE.length) && pattern.test(name.slice(SITE.length)),
  );

/** Their database, if there is one. Not every browser can list databases, so this opens it. */
export function oldDatabase() {
  let isMissing = false;
  const opened = openDB(SITE, undefined, {
    upgrade(_connection, _old, _new, transaction) {
      isMissing = true;
      transaction.done.catch(() => {});
      transaction.abort();
    },
  });
  return opened.catch((error) => {
    if (!isMissing) throw error;
    return undefined;
  });
}

export async function hasReleased() {
  const old = await oldDatabase();
  old?.close();
  return Boolean(old || oldNames(OLD_WORK).length);
}
