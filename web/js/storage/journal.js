// IndexedDB answers late, and a tab can close at once. So each write is first noted in
// localStorage. The long first part of a match seldom changes, and lies under a key of its own.

import { attempt, newId, SITE } from "../place.js";
import { TAB } from "./database.js";

/** @import { Key } from "./database.js" */

const [ENTRIES, HEADS] = [`${SITE}unwritten:`, `${SITE}unwritten-head:`];
let [lastHead, headName] = ["", ""];
/** @type {Map<string, string>} The entries of other tabs, as they were when they were taken up. */
const taken = new Map();

/** @param {string} prefix */
export const namesFrom = (prefix) =>
  attempt(() => Object.keys(localStorage).filter((name) => name.startsWith(prefix))) ?? [];
/** @param {string} name */
export const parsed = (name) => attempt(() => JSON.parse(localStorage[name]));

/**
 * Gives the entry's name. Where localStorage is barred or full, only the database has the text.
 * @type {(key: Key, head: string, rest: string) => string}
 */
export const note = (key, head, rest) => {
  const name = `${ENTRIES}${TAB} ${key}`;
  const isNoted = attempt(() => {
    // Another tab's sweep may have taken it.
    const isNew = head && (head !== lastHead || !(headName in localStorage));
    if (isNew) {
      [lastHead, headName] = [head, HEADS + newId()];
      localStorage[headName] = head;
    }
    localStorage[name] = JSON.stringify({ key, head: head && headName, rest, time: Date.now() });
    if (isNew) sweep();
    return true;
  });
  if (!isNoted) sweep();
  return name;
};

/** @param {string} name */
export function forget(name) {
  attempt(() => {
    // Its own tab may be open, and have noted something newer.
    if (!taken.has(name) || taken.get(name) === localStorage[name]) localStorage.removeItem(name);
  });
}

function sweep() {
  const needed = namesFrom(ENTRIES).map((name) => parsed(name)?.head);
  for (const name of namesFrom(HEADS)) if (!needed.includes(name)) localStorage.removeItem(name);
}

/** The name, the key and the text of what has not reached the database, oldest first. */
export function noted() {
  const entries = namesFrom(ENTRIES).map((name) => ({ ...parsed(name), name }));
  for (const { name } of entries) taken.set(name, localStorage[name]);
  return entries
    .filter(({ key }) => key)
    .sort((a, b) => a.time - b.time)
    .map(({ name, key, head, rest }) => [name, key, (localStorage[head] ?? "") + rest]);
}
