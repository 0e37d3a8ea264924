// Shows the board and the start screen while Python loads, and keeps what is chosen meanwhile.
// The build has drawn both with Python's own views.

import { fields, patch, shapes } from "./dom.js";
import drawn from "./drawn.js";
import { byId } from "./elements.js";
import { firstAddress } from "./history.js";
import { lastLooks, lastMatch } from "./last-visit.js";

/** @typedef {[string | undefined, string?]} Choice A message, and the fields of its form. */

const root = document.documentElement;
const listening = new AbortController();
/** @type {Choice[]} */
const changes = [];
/** @type {Choice | undefined} */
let pressed;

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

function showLastChoices() {
  const last = new URLSearchParams(String(preferences.setup ?? ""));
  for (const element of byId("sheet").querySelectorAll("[name]")) {
    const control = /** @type {HTMLInputElement} */ (element);
    const preferred = preferences[control.name];
    const value =
      typeof preferred === "boolean" ? (preferred ? "on" : "off") : last.get(control.name);
    if (value === null) continue;
    if (/radio|checkbox/.test(control.type)) control.checked = value.startsWith(control.value);
    else control.value = value;
  }
}

/** @type {(button: Element | null, choice: Choice) => void} */
const press = (button, choice) => {
  document.querySelector("#sheet .waits")?.classList.remove("waits");
  button?.classList.add("waits");
  pressed = choice;
};

function listen() {
  const [sheet, options] = [byId("sheet"), { signal: listening.signal }];
  /** @param {Event} event */
  function changed({ target }) {
    const control = /** @type {HTMLInputElement} */ (target);
    changes.push([control.form?.dataset.change, fields([control])]);
  }
  /** @param {Event} event */
  function clicked({ target }) {
    const button = target instanceof Element ? target.closest("[data-press]") : null;
    if (button instanceof HTMLElement) press(button, [button.dataset.press]);
  }
  /** @param {SubmitEvent} event */
  function submitted(event) {
    event.preventDefault();
    press(event.submitter, [byId("setup").dataset.submit, "{}"]);
  }
  sheet.addEventListener("input", changed, options);
  sheet.addEventListener("click", clicked, options);
  sheet.addEventListener("submit", submitted, options);
}

/** Hands over the choices so far, as JSON. From now on Python listens. */
export function takeChoices() {
  listening.abort();
  return JSON.stringify(pressed ? [...changes, pressed] : changes);
}

const { texts, start } = drawn.languages[firstLanguage];
for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
// Whoever comes for a match is not shown a start screen that would vanish again.
const starts = !firstAddress() && !lastMatch();
if (starts) {
  patch(JSON.stringify(start));
  showLastChoices();
  listen();
}
root.lang = firstLanguage;
for (const name of ["theme", "board"]) {
  if (preferences[name]) root.dataset[name] = String(preferences[name]);
}
drawBoard(starts);
