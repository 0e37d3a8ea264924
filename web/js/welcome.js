// Shows home or the board while Python loads, and keeps what is pressed meanwhile.
// The build has drawn both with Python's own views.

import { patch, shapes } from "./dom.js";
import drawn from "./drawn.js";
import { byId } from "./elements.js";
import { firstAddress } from "./history.js";
import { lastLooks, lastMatch } from "./last-visit.js";

const root = document.documentElement;
let pressed = "";

/** @param {unknown} setting The language for it. It may be "system". */
export function languageFor(setting) {
  const wishes = [String(setting), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((code) => Object.hasOwn(drawn.languages, code)) ?? "en";
}

const preferences = lastLooks();
export const firstLanguage = languageFor(preferences.language);

/** @param {boolean} withCheckers */
function drawBoard(withCheckers) {
  const [space, width, height] = shapes();
  const boards = drawn.boards.filter(({ upright }) => upright === width < drawn.narrow * height);
  const [best] = boards.sort((a, b) => Math.abs(a.aspect - space) - Math.abs(b.aspect - space));
  patch(JSON.stringify(withCheckers ? best : { ...best, sprites: [] }));
}

/** @param {Event} event */
function clicked({ target }) {
  const button = target instanceof Element ? target.closest("[data-press]") : null;
  if (!(button instanceof HTMLElement)) return;
  document.querySelector(".waits")?.classList.remove("waits");
  button.classList.add("waits");
  pressed = button.dataset.press ?? "";
}

/** Hands over the message of the button that was pressed last, if any. From now on Python listens. */
export function takePress() {
  removeEventListener("click", clicked);
  return pressed;
}

const { texts, home } = drawn.languages[firstLanguage];
for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
// Whoever comes for a match is not shown a home screen that would vanish again.
const starts = !firstAddress() && !lastMatch();
if (starts) {
  patch(JSON.stringify(home));
  root.toggleAttribute("data-returning", Boolean(preferences.setup));
  addEventListener("click", clicked);
}
root.lang = firstLanguage;
for (const name of ["theme", "board"]) {
  if (preferences[name]) root.dataset[name] = String(preferences[name]);
}
drawBoard(starts);
