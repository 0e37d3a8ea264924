// All screens are drawn into one element. A new one begins at its top, and one that the player
// returns to is as it was left: scrolled as far, and with the keyboard on the same button.

import { byId } from "./elements.js";

const screen = byId("screen");
const depth = () => Number(screen.dataset.depth);
const name = () => `${depth()} ${document.documentElement.dataset.mode}`;
/** @type {Map<string, {top: number, pressed: string | null | undefined}>} */
const left = new Map();

/** Call before a change, and what it returns after it. */
export function watchScreen() {
  const [before, depthBefore] = [name(), depth()];
  const pressed = screen.querySelector(":focus-visible")?.getAttribute("data-press");
  const place = { top: screen.scrollTop, pressed };
  return () => {
    if (name() === before) return;
    left.set(before, place);
    const found = depth() < depthBefore ? left.get(name()) : undefined;
    screen.scrollTop = found?.top ?? 0;
    const buttons = found?.pressed ? [...screen.querySelectorAll("button")] : [];
    buttons.find((each) => each.dataset.press === found?.pressed)?.focus({ preventScroll: true });
  };
}
