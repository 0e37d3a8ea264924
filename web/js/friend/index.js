// What bgcore/ui/friend asks of the browser. No rule of the game lives here.

import { tell } from "../news.js";
import { missing } from "../parts.js";

export { newKeys, sign, verify } from "./keys.js";

// The policy is the one place that names relays, so the page can try no other.
const policy = document.querySelector("meta[http-equiv=Content-Security-Policy]");
const RELAYS = [...(policy?.getAttribute("content")?.match(/\bwss?:\/\/[^\s;]+/gi) ?? [])];

const relays = () => import("./relays.js");
let onBoard = "";

export const hasRelays = () => RELAYS.length > 0;

/** @param {string} text A wish of relays.js, as JSON. */
export async function relay(text) {
  const wish = JSON.parse(text);
  try {
    const { follow, attend } = await relays().catch(missing);
    attend(onBoard);
    follow(RELAYS, wish, ({ match, state, delivered, there, letters, reason }) =>
      tell("friend.Heard", match, state, delivered, there, letters.join(" "), reason),
    );
  } catch {
    tell("friend.Heard", wish.match, "down", false, false, "", "");
  }
}

/** @param {string} id The match that is on the board now. */
export function attend(id) {
  onBoard = id;
  withRelays((module) => module.attend(id));
}

/** @param {string} id A match that has been deleted. */
export function unfollow(id) {
  withRelays((module) => module.unfollow(id));
}

/** @param {(module: Awaited<ReturnType<typeof relays>>) => void} work */
function withRelays(work) {
  if (hasRelays()) relays().then(work, () => {});
}

/** A desktop's share sheet seldom has the messenger, and a copy is quicker there. */
export const canShare = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/**
 * @param {string} url
 * @returns {Promise<boolean>} Whether the link has gone.
 */
export function share(url) {
  return navigator.share({ url }).then(
    () => true,
    (error) => {
      // The player has closed the sheet, or it is open already.
      if (!["AbortError", "InvalidStateError"].includes(error.name)) throw error;
      return false;
    },
  );
}

/**
 * The rows of a QR code, with 1 for dark and a space between them.
 * @param {string} text
 */
export async function code(text) {
  const { encode } = await import("uqr").catch(missing);
  const { data } = encode(text, { border: 4 });
  return data.map((row) => row.map(Number).join("")).join(" ");
}

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".turn-link [readonly]"))
    target.select();
});
document.addEventListener("copy", () => {
  if (document.activeElement?.matches(".turn-link [readonly]")) tell("friend.Shared");
});
// On the window, so that Python has read the form first.
addEventListener("submit", ({ target }) => {
  if (target instanceof HTMLFormElement && target.id === "friend-remark") target.reset();
});
