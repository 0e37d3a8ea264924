// The little that a start needs before the store can be read. None of it is the player's work.

import { attempt, newId, SITE } from "./place.js";

const [CURRENT, LOOKS, DEVICE] = ["current", "looks", "device"].map((name) => SITE + name);

/** The id of the match that was last in play: in this tab, or else in any. */
export const lastMatch = () =>
  String(attempt(() => sessionStorage[CURRENT] ?? localStorage[CURRENT]) ?? "");

/** @param {string} id */
export function setLastMatch(id) {
  attempt(() => {
    sessionStorage[CURRENT] = localStorage[CURRENT] = id;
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
