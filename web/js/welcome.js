// Shows the board and the start screen while Python loads, and keeps what is chosen meanwhile.
// The build has drawn both with Python's own views.

import { aspect, fields, patch } from "./dom.js";
import drawn from "./drawn.js";
import { hasMatch, keptFields } from "./storage.js";

const root = document.documentElement;
const listening = new AbortController();
const changes = [];
let pressed;

/** The language for a setting, which may be "system". */
export function languageFor(setting) {
  const wishes = [setting, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((code) => Object.hasOwn(drawn.languages, code)) ?? "en";
}

const preferences = keptFields("preferences");
export const firstLanguage = languageFor(preferences.language);

function drawBoard(withCheckers) {
  const [space, screen] = aspect().split(" ");
  const misfit = (board) => Math.abs(board.aspect - space);
  const boards = drawn.boards.filter(({ upright }) => upright === screen < drawn.narrow);
  const [best] = boards.sort((a, b) => misfit(a) - misfit(b));
  patch(JSON.stringify(withCheckers ? best : { ...best, sprites: [] }));
}

function showLastChoices() {
  const last = new URLSearchParams(preferences.setup);
  for (const control of document.getElementById("sheet").querySelectorAll("[name]")) {
    const value = last.get(control.name) ?? { true: "on", false: "off" }[preferences[control.name]];
    if (value === undefined) continue;
    if (control.matches("[type=radio], [type=checkbox]")) control.checked = value.startsWith(control.value);
    else control.value = value;
  }
}

function press(button, ...intent) {
  document.querySelector("#sheet .waits")?.classList.remove("waits");
  button.classList.add("waits");
  pressed = intent;
}

function listen() {
  const on = (kind, listener) => document.addEventListener(kind, listener, { signal: listening.signal });
  on("input", ({ target }) => changes.push([target.form.dataset.change, fields({ elements: [target] })]));
  on("click", ({ target }) => {
    const button = target.closest("[data-intent]");
    if (button) press(button, button.dataset.intent, button.dataset.value);
  });
  on("submit", (event) => {
    event.preventDefault();
    press(event.submitter, "start", "");
  });
}

/** Hands over the intents so far. From now on Python listens. */
export function takeChoices() {
  listening.abort();
  return pressed ? [...changes, pressed] : changes;
}

const { texts, start } = drawn.languages[firstLanguage];
for (const [id, text] of Object.entries(texts)) document.getElementById(id).textContent = text;
// Whoever comes for a match is not shown a start screen that would vanish again.
const starts = !location.hash && !hasMatch();
if (starts) {
  patch(JSON.stringify(start));
  showLastChoices();
  listen();
}
root.lang = firstLanguage;
for (const name of ["theme", "board"]) if (preferences[name]) root.dataset[name] = preferences[name];
drawBoard(starts);
