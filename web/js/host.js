// What Python asks of the browser. No rule of the game lives here.

import { shapes, watchSize } from "./dom.js";
import * as engine from "./engine.js";
import { byId } from "./elements.js";
import { listen, tell } from "./news.js";
import { watchRelease } from "./offline.js";
import { catalogue, missing } from "./parts.js";
import * as storage from "./storage/bridge.js";
import { firstLanguage } from "./welcome.js";

export { areaAt, carry, fields, patch } from "./dom.js";
export { dismiss, poolSize as workers } from "./engine.js";
export { droppedFiles } from "./dropping.js";
export { bookmark, firstAddress, setDepth, takeAddress } from "./history.js";
export { device, lastMatch, rememberLooks, reopened, setLastMatch } from "./last-visit.js";
export { update } from "./offline.js";
export { bundle, catalogue, part, script } from "./parts.js";
export { forPython } from "./rejections.js";
export { copy, copyPicture, download, savePicture, sharePicture } from "./sharing.js";
export { sound } from "./sound.js";
export { firstLanguage, languageFor, takePress } from "./welcome.js";
export { storage };

/** @type {Event & {prompt?: () => void}} */
let installPrompt;
/** The texts to start with, once `prepare` has run. */
export let firstCatalogue = new ArrayBuffer(0);

const tellSize = () => tell("shell.Resized", ...shapes());
const tellHidden = () => tell("shell.Hidden", document.hidden);

export async function prepare() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    tell("shell.Installable");
  });
  if (!engine.canRunEngine()) tell("shell.NoEngine");
  firstCatalogue = await catalogue(firstLanguage);
}

/** @param {(message: string) => unknown} toPython */
export function connect(toPython) {
  tellSize();
  if (document.hidden) tellHidden();
  listen(toPython);
  watchSize(tellSize);
  document.addEventListener("visibilitychange", tellHidden);
  watchRelease();
}

/** @type {typeof engine.judge} */
export const judge = (worker, net, request) => engine.judge(worker, net, request).catch(missing);

/** @type {(file: File, most: number) => Promise<ArrayBuffer>} */
export const readFile = (file, most) => file.slice(0, most).arrayBuffer();

/** @param {string} text */
export function sayWhileStarting(text) {
  byId("waiting").textContent = text;
}

export function install() {
  installPrompt.prompt?.();
}
