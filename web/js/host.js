// What Python asks of the browser. No rule of the game lives here.

import { canRunEngine } from "./engine.js";
import { watchRelease } from "./offline.js";
import * as storage from "./storage.js";
import { watchSize } from "./dom.js";

export { areaAt, aspect, carry, fields, morph, place } from "./dom.js";
export { judge } from "./engine.js";
export { update } from "./offline.js";
export { sound } from "./sound.js";
export { list, load, preferences, setAside } from "./storage.js";

// News that comes before Python is ready waits for it.
const early = [];
let send = (...intent) => early.push(intent);
let installPrompt;

const storageFailed = (error) => send("storage-failed", error.message || error.name);

/** The save that was last played here, once `prepare` has run. */
export let lastMatch = "";

export async function prepare() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    send("installable");
  });
  if (!canRunEngine()) send("no-engine");
  lastMatch = await storage.recover().catch((error) => (storageFailed(error), ""));
}

export function connect(toPython) {
  send = toPython;
  for (const intent of early) send(...intent);
  watchSize((ratio) => send("resize", ratio));
  watchRelease(send);
  document.addEventListener("change", async ({ target }) => {
    if (!target.dataset.file || !target.files.length) return;
    const text = await target.files[0].text();
    target.value = "";
    send(target.dataset.file, text);
  });
}

export function store(id, text) {
  storage.store(id, text).then((kept) => kept || send("forked", id), storageFailed);
}

export function storePreferences(text) {
  storage.storePreferences(text).catch(storageFailed);
}

export function install() {
  installPrompt.prompt();
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
