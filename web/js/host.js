// What Python asks of the browser. No rule of the game lives here.

import * as engine from "./engine.js";
import { checkRelease, watchRelease } from "./offline.js";
import * as storage from "./storage.js";
import { watchSize } from "./dom.js";
import { firstLanguage, takeChoices } from "./welcome.js";

export { areaAt, aspect, carry, fields, patch } from "./dom.js";
export { update } from "./offline.js";
export { copy, download, picture } from "./sharing.js";
export { sound } from "./sound.js";
export { everything, kept, list, load, remove, restore, setAside } from "./storage.js";
export { firstLanguage, languageFor } from "./welcome.js";

// News that comes before Python is ready waits for it.
const early = [];
let send = (...intent) => early.push(intent);
let installPrompt, lastHead;

const storageFailed = (error) => send("storage-failed", error.message || error.name);

/** The save that was last played here, and the texts to start with, once `prepare` has run. */
export let lastMatch, firstCatalogue;

export async function prepare() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    send("installable");
  });
  if (!engine.canRunEngine()) send("no-engine");
  [lastMatch, firstCatalogue] = await Promise.all([
    storage.recover().catch((error) => (storageFailed(error), storage.rescue())),
    catalogue(firstLanguage),
  ]);
}

export function connect(toPython) {
  send = toPython;
  const watchHidden = () => send("hidden", document.hidden ? "yes" : "");
  if (document.hidden) watchHidden();
  document.addEventListener("visibilitychange", watchHidden);
  for (const intent of [...takeChoices(), ...early]) send(...intent);
  watchSize((ratio) => send("resize", ratio));
  watchRelease(send);
  storage.watchKept(send);
}

/** A save comes in two parts, and without the first if that is as before. */
export function store(id, head, rest) {
  lastHead = head || lastHead;
  storage.store(id, lastHead, rest).then((kept) => kept || send("forked", id), storageFailed);
}

export function keep(name, text) {
  storage.keep(name, text).catch(storageFailed);
}

/** A file may be gone because a new release has taken its place. */
function missing(error) {
  checkRelease(send);
  throw error;
}

/** One of the files that are fetched only when first needed. */
export function part(name) {
  const { parts, sizes } = document.querySelector("[data-parts]").dataset;
  async function download() {
    const bytes = await (await fetch(parts + name)).arrayBuffer();
    if (bytes.byteLength !== JSON.parse(sizes)[name]) throw new Error(`${name} did not arrive whole`);
    return bytes;
  }
  return download().catch(missing);
}

export const catalogue = async (code) => (code === "en" ? new ArrayBuffer(0) : part(`${code}.mo`));
export const judge = (net, request) => engine.judge(net, request).catch(missing);

export function install() {
  installPrompt.prompt();
}
