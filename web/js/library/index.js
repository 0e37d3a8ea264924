// What the library and Review all ask of the browser, beside the store.

import { SITE } from "../place.js";

/** @type {Promise<() => void> | undefined} Gives what releases the lock on the queue. */
let turn;

/** Waits until no other tab is going through the queue of reviews. */
export async function takeQueue() {
  turn ??= new Promise((granted) => {
    const hold = () => new Promise((release) => granted(() => release(undefined)));
    // A page that is not served by https has no locks, and one whose storage is barred refuses.
    if (navigator.locks) navigator.locks.request(`${SITE}queue`, hold).catch(hold);
    else hold();
  });
  await turn;
}

export function leaveQueue() {
  turn?.then((release) => release());
  turn = undefined;
}

/**
 * Days (YYYY-MM-DD) and months (YYYY-MM) as the page's language writes them.
 * @param {string} language
 * @param {string} days
 */
export function dates(language, days) {
  // The browser's region settles whether English puts the day first.
  const locale = navigator.languages.find((each) => each.split("-")[0] === language) ?? language;
  const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });
  const month = new Intl.DateTimeFormat(locale, {
    month: "short",
    year: "numeric",
    timeZone: "UTC",
  });
  /** @type {string[]} */
  const known = JSON.parse(days).filter(
    (/** @type {string} */ each) => !Number.isNaN(Date.parse(each)),
  );
  const written = known.map((each) => [
    each,
    (each.length > 7 ? day : month).format(Date.parse(each)),
  ]);
  return JSON.stringify(Object.fromEntries(written));
}
