// The storage as web/page/database.py calls it. Arguments and answers cross as JSON.

import { missing } from "../parts.js";
import { causeOf } from "../rejections.js";
import * as items from "./database.js";
import * as journal from "./journal.js";
import { persist, persistence, persistQuietly } from "./persistence.js";
import { hasReleased } from "./release-check.js";

export { watch } from "./database.js";
export { forget } from "./journal.js";

/** @import { Item, Key } from "./database.js" */

const FRAME = 40;
const BETWEEN_NEWS = 250;
/** The long first part of the open match's text, which crosses over only when it changes. */
let head = "";
/** @type {(() => Promise<object>)[]} Each gives the next batch of a backup. */
const readers = [];
// Both are under way while Python starts. A failure is met again when it matters.
const isReleasedHere = hasReleased().catch(() => false);
items.database().catch(() => {});

const restoring = () => import("./restore.js").catch(missing);

/** @param {string} text */
export function setHead(text) {
  head = text;
}

/** @type {(key: string, hasHead: boolean, rest: string) => string} */
export const note = (key, hasHead, rest) =>
  journal.note(JSON.parse(key), hasHead ? head : "", rest);
export const noted = () => JSON.stringify(journal.noted());

/** @type {Record<string, (...given: any[]) => unknown>} */
const CALLS = {
  ...{ read: items.read, keys: items.keys, holders: items.holders, page: items.page },
  ...{ persist, persistence },
  afterDrawing: () => new Promise((resolve) => setTimeout(resolve, FRAME)),
  /** @type {(expected: [Key, string][], changes: [boolean, ...Item][]) => unknown} */
  write(expected, changes) {
    persistQuietly();
    return items.write(
      expected,
      changes.map(([hasHead, key, text, ...rest]) => [key, hasHead ? head + text : text, ...rest]),
    );
  },
  backupVersion: async (source) => (await restoring()).backupVersion(source),
  readBackup: async (source) => readers.push(await (await restoring()).readBackup(source)),
  async readReleased(waiting) {
    if (!(await isReleasedHere)) return 0;
    const { readReleased } = await import("./released.js").catch(missing);
    return readers.push(await readReleased(waiting));
  },
  nextBatch: (reader) => readers[reader - 1](),
};

/** @param {unknown} error */
const failure = (error) => JSON.stringify({ error: causeOf(error) });

/**
 * Gives the `value` or the `error`.
 * @param {string} name
 * @param {string} given The arguments that are JSON.
 * @param {unknown[]} others A file or a callback.
 */
export async function call(name, given, ...others) {
  try {
    return JSON.stringify({ value: (await CALLS[name](...JSON.parse(given), ...others)) ?? null });
  } catch (error) {
    return failure(error);
  }
}

/**
 * Gives the file, or else the `error` as `call` does.
 * @param {string} given
 * @param {(count: number) => unknown} progress
 */
export async function backUp(given, progress) {
  let told = 0;
  /** @param {number} count */
  function seldom(count) {
    if (performance.now() - told < BETWEEN_NEWS) return;
    told = performance.now();
    progress(count);
  }
  try {
    const [kinds, ids, instead] = JSON.parse(given);
    return await (await import("./backup.js").catch(missing)).backUp(kinds, ids, instead, seldom);
  } catch (error) {
    return failure(error);
  }
}
