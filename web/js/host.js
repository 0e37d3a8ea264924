// What Python asks of the browser. No rule of the game lives here.

import { canRunEngine } from "./engine.js";
import { watchRelease } from "./offline.js";
import * as storage from "./storage.js";
import { watchSize } from "./dom.js";

export { areaAt, aspect, carry, fields, patch } from "./dom.js";
export { judge } from "./engine.js";
export { update } from "./offline.js";
export { copy, download, picture } from "./sharing.js";
export { sound } from "./sound.js";
export { everything, kept, list, load, remove, restore, setAside } from "./storage.js";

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
  storage.watchKept(send);
}

export function store(id, text) {
  storage.store(id, text).then((kept) => kept || send("forked", id), storageFailed);
}

export function keep(name, text) {
  storage.keep(name, text).catch(storageFailed);
}

/** The library that decodes files, which is fetched only when one is opened. */
export async function reader() {
  const response = await fetch(document.querySelector("[data-reader]").dataset.reader);
  if (!response.ok) throw new Error(`reader.zip: ${response.status}`);
  return response.arrayBuffer();
}

export function install() {
  installPrompt.prompt();
}
