// The box in which a match is typed. Python says when its text changes, and hears of the keys
// that go through turns and plays.

import { tell } from "../news.js";

const ALWAYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Insert"];
const WHEN_EMPTY = ["Home", "End", "Delete"];

function box() {
  const found = document.getElementById("turn");
  return found instanceof HTMLInputElement ? found : null;
}

/** On a touch screen the focus would bring up a keyboard over the board. */
export function focusBox() {
  if (matchMedia("(any-pointer: fine)").matches) box()?.focus();
}

function follow() {
  const input = box();
  if (!input?.form) return;
  input.value = input.form.dataset.text ?? "";
  input.closest("#coach")?.scrollTo(0, 0);
  if (input === document.activeElement) input.select();
}

new MutationObserver(follow).observe(document.body, {
  subtree: true,
  attributeFilter: ["data-revision"],
});

addEventListener("keydown", (event) => {
  const input = box();
  if (!input || event.target !== input || event.altKey) return;
  const command = event.ctrlKey || event.metaKey;
  const keys = input.value ? ALWAYS : [...ALWAYS, ...WHEN_EMPTY];
  const undoes = command && event.code === "KeyZ" && !input.value;
  if (undoes || (!command && keys.includes(event.key))) {
    event.preventDefault();
    tell("transcription.Pressed", undoes ? "Undo" : event.key);
    document.querySelector(".picks .chosen")?.scrollIntoView({ block: "nearest" });
  }
});

// After a click in the score sheet or on a play, typing goes on.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("table.moves button, .picks button")) focusBox();
});
