// Lets the browser's Back close a dialog or leave a mode, and remembers what a reload returns to.
//
// The page adds entries but never walks back over them by itself, since that would race with a
// reload or a new address. Entries that have nothing left to close are passed over when met.

import { tell } from "./news.js";
import { attempt, SITE } from "./place.js";

const BOOKMARK = `${SITE}bookmark`;
/** @type {number} How many of our entries lie under the present one. */
let entries = history.state?.entries ?? 0;
let depth = 0;

/** @param {number} closable How many times Back has something to close. */
export function setDepth(closable) {
  depth = closable;
  while (entries < depth) history.pushState({ entries: ++entries }, "");
}

/** @param {string} addresses A line for each open mode, the lowest first. */
export function bookmark(addresses) {
  attempt(() => sessionStorage.setItem(BOOKMARK, addresses));
}

/** What the page was opened for, or else where it stood before a reload. */
export function firstAddress() {
  return location.hash || (attempt(() => sessionStorage.getItem(BOOKMARK)) ?? "");
}

/** Clears the address, so that a reload resumes the match and does not start another. */
export function takeAddress() {
  const address = location.hash;
  if (address) history.replaceState({ entries }, "", location.pathname + location.search);
  return address;
}

addEventListener("popstate", ({ state }) => {
  const before = entries;
  // A new address has no state, and is one entry further.
  entries = state?.entries ?? (location.hash ? before + 1 : 0);
  if (entries >= before) return;
  if (depth) tell("Back");
  else history.go(-entries - 1);
});
