// Tells whether release 1 or 2 has stored anything here. Every start asks, so it is kept small.

import { openDB } from "idb";
import { SITE } from "../place.js";
import { namesFrom } from "./journal.js";

/** How the names of what they kept in localStorage begin. */
export const OLD_NAMES = ["preferences", "practice", "transcription", "journal:"].map(
  (name) => SITE + name,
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
  return Boolean(old) || OLD_NAMES.some((name) => namesFrom(name).length);
}
