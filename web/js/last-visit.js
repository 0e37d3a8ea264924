// The little that a start needs before the store can be read. None of it is the player's work.

import { attempt, newId, SITE } from "./place.js";

const [CURRENT, LOOKS, DEVICE] = ["current", "looks", "device"].map((name) => SITE + name);

/** The id of the match that was last in play: in this tab, or else in any. */
export const lastMatch = () =>
  String(attempt(() => sessionStorage[CURRENT] ?? localStorage[CURRENT]) ?? "");

/** Whether this tab has had no match yet, as after a reload it would. */
export const reopened = !attempt(() => sessionStorage[CURRENT]);

/**
 * @param {string} id
 * @param {boolean} isFinished Then only a reload returns to it.
 */
export function setLastMatch(id, isFinished) {
  attempt(() => {
    sessionStorage[CURRENT] = id;
    localStorage[CURRENT] = isFinished ? "" : id;
  });
}

/** A copy of the settings, unchecked, and empty where it cannot be read. */
export const lastLooks = () => attempt(() => JSON.parse(localStorage[LOOKS])) ?? {};

/** @param {string} preferences */
export function rememberLooks(preferences) {
  attempt(() => localStorage.setItem(LOOKS, preferences));
}

/** Tells this browser's settings from those of the player's other devices. */
export const device = String(attempt(() => (localStorage[DEVICE] ??= newId())) ?? "here");
