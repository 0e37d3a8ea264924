// Asks the browser not to clear the storage when it runs short of room. It may well refuse.

/** Firefox puts the question to the player, and no feature tells beforehand that it will. */
const prompts = navigator.userAgent.includes("Firefox/");
let hasAsked = false;

export const persist = async () => Boolean(await navigator.storage?.persist?.());

/** Where there would be a prompt, the library explains it and leaves the asking to a button. */
export function persistQuietly() {
  if (!hasAsked && !prompts) persist().catch(() => {});
  hasAsked = true;
}

export async function persistence() {
  const isKept = await navigator.storage?.persisted?.();
  if (isKept) return "kept";
  return prompts && isKept === false ? "asks" : "";
}
