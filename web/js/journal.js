// IndexedDB answers late, and a tab can close at once. So each save is first noted in localStorage.
// Its long first part seldom changes, and lies under a key of its own.

import { SITE, attempt, newId } from "./place.js";

const [NOTES, HEADS] = [`${SITE}journal:`, `${SITE}head:`];
const keys = (prefix) => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
const read = (key) => attempt(() => JSON.parse(localStorage[key]));
let lastHead, headKey;

/** Tells whether it could be noted. */
export function note({ id, base, tab, updated }, head, rest) {
  return attempt(() => {
    // Another tab's sweep may have taken it.
    const isNew = head !== lastHead || !(headKey in localStorage);
    if (isNew) {
      [lastHead, headKey] = [head, HEADS + newId()];
      localStorage[headKey] = head;
    }
    localStorage[NOTES + tab + id] = JSON.stringify({ id, base, tab, updated, headKey, rest });
    if (isNew) sweep();
    return true;
  });
}

export function forget({ id, tab }) {
  attempt(() => localStorage.removeItem(NOTES + tab + id));
}

function sweep() {
  const needed = keys(NOTES).map((key) => read(key)?.headKey);
  for (const key of keys(HEADS)) if (!needed.includes(key)) localStorage.removeItem(key);
}

/** The saves that have not reached the database, oldest first. */
export function entries() {
  return keys(NOTES)
    .map((key) => read(key) ?? {})
    .map(({ headKey, rest, ...entry }) => (localStorage[headKey] ? { ...entry, text: localStorage[headKey] + rest } : entry))
    .filter(({ id, text }) => id && text)
    .sort((a, b) => a.updated - b.updated);
}
