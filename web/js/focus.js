// Keeps the keyboard's place while the page changes under it.

import { byId } from "./elements.js";

const openSheet = () => document.documentElement.dataset.sheet;
const main = () => byId("screen" in document.documentElement.dataset ? "screen" : "table");
/** @param {Element} element */
const usable = (element) =>
  // A cell of the move list gets the focus only by a click, and Enter would open it again.
  element.isConnected && !element.matches(":disabled, [inert], [inert] *, #moves td button");
/** @type {Map<string | undefined, string | null>} For a sheet or the table, what was last pressed there by key. */
const openers = new Map();

/** @param {string | undefined} sheet */
function openerIn(sheet) {
  const message = openers.get(sheet);
  const buttons = message ? [...document.querySelectorAll("[data-press]")] : [];
  return buttons.find((each) => each.getAttribute("data-press") === message && usable(each));
}

/** The box that a screen wants typed in. On a touch screen its keyboard would cover the board. */
function waitingBox() {
  const box = document.querySelector("[data-takes-focus]");
  return box && usable(box) && matchMedia("(any-pointer: fine)").matches ? box : null;
}

/** Call before a change, and what it returns after it. */
export function watchFocus() {
  const [sheet, focused] = [openSheet(), document.activeElement ?? document.body];
  const [inSteps, byKey] = ["#steps *", ":focus-visible"].map((part) => focused.matches(part));
  const box = waitingBox();

  function next() {
    if (openSheet() !== sheet) {
      // After a click it does not return, or Enter would press that button again.
      const opening = byKey && !focused.matches("#sheet header *");
      openers.set(sheet, opening ? focused.getAttribute("data-press") : null);
      const opener = openerIn(openSheet());
      if (!openSheet()) openers.clear();
      if (opener || openSheet()) return opener ?? byId("sheet");
    }
    const newBox = waitingBox();
    if (newBox && newBox !== box && focused.id !== "command") return newBox;
    if (focused === document.body) return undefined;
    if (usable(focused) && (openSheet() || !focused.closest("#sheet"))) return focused;
    if (openSheet()) return byId("sheet");
    // Never another button of the game's, which a repeated key would press unseen.
    return (inSteps && byId("steps").firstElementChild) || main();
  }

  return () => {
    const element = next();
    if (element instanceof HTMLElement && element !== document.activeElement) {
      element.focus({ preventScroll: true });
    }
  };
}
