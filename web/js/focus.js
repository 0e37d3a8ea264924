// Keeps the keyboard's place while the page changes under it.

export const byId = (id) => document.getElementById(id);
const openSheet = () => document.documentElement.dataset.sheet;
const usable = (element) => element?.isConnected && !element.matches(":disabled, [inert] *");
let opener;

/** Call before a change, and what it returns after it. */
export function watchFocus() {
  const [sheet, focused] = [openSheet(), document.activeElement];
  const [inSheet, inSteps] = ["#sheet", "#steps"].map((part) => focused.closest(part));
  // After a click it does not return, or Enter would press that button again.
  if (!sheet) opener = focused.matches(":focus-visible") ? focused : undefined;

  function next() {
    if (openSheet() && openSheet() !== sheet) return byId("sheet");
    if (focused === document.body) return undefined;
    if (inSheet && !openSheet()) return usable(opener) ? opener : byId("table");
    if (usable(focused)) return focused;
    if (openSheet()) return byId("sheet");
    // Never another button of the game's, which a repeated key would press unseen.
    return (inSteps && byId("steps").firstChild) || byId("table");
  }

  return () => {
    const element = next();
    if (element !== document.activeElement) element?.focus({ preventScroll: true });
  };
}
