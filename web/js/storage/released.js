// Reads what releases 1 and 2 stored, as the lines of a backup of version 2. From those,
// bgcore/storage/migrations makes items. Nothing is deleted here before its copy is committed.

import { deleteDB } from "idb";
import { attempt, SITE } from "../place.js";
import { namesFrom, parsed } from "./journal.js";
import { OLD_NAMES, oldDatabase } from "./release-check.js";

/** @typedef {import("idb").IDBPDatabase} Database */
/** @typedef {{line: object | null, stores?: [string, IDBValidKey | IDBKeyRange][], names?: string[]}} Found */

const SETTINGS = `${SITE}preferences`;
const SET_ASIDE = `${SITE}preferences:moving`;
const ROLL_CALL = '{"preferences": 2}';
const ANSWER_TIME = 700;
const BATCH = { lines: 20, characters: 2_000_000 };

/** @param {string} name */
const kept = (name) => String(attempt(() => localStorage[name]) ?? "");

/**
 * A tab of those releases gives up the database when asked, and opens it again for its next move.
 * It shows itself in one way only: it puts aside settings of a later format, and says so.
 */
async function isOldTabOpen() {
  if (![ROLL_CALL, ""].includes(kept(SETTINGS))) localStorage[SET_ASIDE] = kept(SETTINGS);
  localStorage.removeItem(SETTINGS);
  localStorage[SETTINGS] = ROLL_CALL;
  await new Promise((resolve) => setTimeout(resolve, ANSWER_TIME));
  const answers = namesFrom(`${SETTINGS}:unreadable:`).filter((name) =>
    [ROLL_CALL, ""].includes(kept(name)),
  );
  for (const name of answers) localStorage.removeItem(name);
  return answers.length > 0;
}

/** @param {{id: unknown, updated: unknown, text: unknown}} entry */
const match = ({ id, updated, text }) => ({
  id: String(id),
  updated: Math.round(Number(updated)) || 0,
  text: String(text),
});

/**
 * @param {Database | undefined} old
 * @returns {AsyncGenerator<Found>}
 */
async function* everything(old) {
  const preferences = [SETTINGS, SET_ASIDE].map(kept).find((text) => text && text !== ROLL_CALL);
  yield { line: { backup: 2, preferences, practice: kept(`${SITE}practice`) } };
  for (const name of namesFrom(SITE)) {
    const folder = name.slice(SITE.length);
    if (folder === "transcription" || /^\w+:unreadable:/.test(folder)) {
      yield { line: { document: { folder, key: "", text: kept(name) } }, names: [name] };
    }
  }
  const deleted = parsed(`${SITE}bin`) ?? {};
  /** @param {string} name */
  const keysOf = async (name) => (old?.objectStoreNames.contains(name) ? old.getAllKeys(name) : []);
  for (const id of await keysOf("matches")) {
    const entry = await old?.get("matches", id);
    const isThere = entry && !(String(id) in deleted);
    yield { line: isThere ? { match: match(entry) } : null, stores: [["matches", id]] };
  }
  for (const id of await keysOf("saves")) {
    const games = IDBKeyRange.bound([id], [id, []]);
    const [save, row, reviews, diagrams] = await Promise.all([
      ...["saves", "rows"].map((store) => old?.get(store, id)),
      old?.getAll("reviews", games),
      old?.get("diagrams", id),
    ]);
    const line = save && {
      match: match(save),
      ...{ fingerprint: row?.fingerprint, scores: row?.scores, queued: row?.queued },
      reviews: reviews.map((/** @type {{game: number, text: string}} */ it) => [it.game, it.text]),
      diagrams: diagrams?.text,
    };
    /** @type {Found["stores"]} */
    const stores = ["saves", "rows", "diagrams"].map((store) => [store, id]);
    yield { line: String(id) in deleted ? null : line, stores: [...stores, ["reviews", games]] };
  }
  for (const name of namesFrom(`${SITE}journal:`)) {
    const { headKey, rest, ...entry } = parsed(name) ?? {};
    const text = headKey ? kept(headKey) + rest : entry.text;
    yield { line: entry.id ? { match: match({ ...entry, text }) } : null, names: [name] };
  }
  for (const path of await keysOf("documents")) {
    const { folder, key, text } = (await old?.get("documents", path)) ?? {};
    const line = { document: { folder: String(folder), key: String(key), text: String(text) } };
    yield { line: text && !(key in deleted) ? line : null, stores: [["documents", path]] };
  }
}

/** What has not been moved yet, for a backup. */
export async function* leftovers() {
  const old = await oldDatabase();
  if (!old && !OLD_NAMES.some((name) => namesFrom(name).length)) return;
  for await (const { line } of everything(old)) if (line) yield JSON.stringify(line);
  old?.close();
}

/**
 * @param {Database | undefined} old
 * @param {Found[]} moved
 */
async function remove(old, moved) {
  for (const name of moved.flatMap(({ names = [] }) => names)) localStorage.removeItem(name);
  const places = moved.flatMap(({ stores = [] }) => stores);
  if (!old || !places.length) return;
  const transaction = old.transaction([...old.objectStoreNames], "readwrite");
  const deletions = places.map(([store, key]) => transaction.objectStore(store).delete(key));
  await Promise.all([...deletions, transaction.done]);
}

/** @param {() => unknown} waiting Called while a tab of those releases is open. */
export async function readReleased(waiting) {
  // Where localStorage is barred or full, nobody can be asked.
  while (await isOldTabOpen().catch(() => false)) waiting();
  const old = await oldDatabase();
  const source = everything(old);
  /** @type {Found[]} */
  let moved = [];
  let isRead = false;
  return async function next() {
    await remove(old, moved);
    moved = [];
    if (isRead) {
      old?.close();
      if (old) await deleteDB(SITE, { blocked: waiting });
      const others = ["head:", "bin", "review"].map((name) => SITE + name);
      for (const name of [...OLD_NAMES, ...others].flatMap(namesFrom))
        localStorage.removeItem(name);
      return { end: "whole" };
    }
    /** @type {string[]} */
    const lines = [];
    for (let size = 0; !isRead && lines.length < BATCH.lines && size < BATCH.characters; ) {
      const { done, value = { line: { end: true } } } = await source.next();
      isRead = Boolean(done);
      moved.push(value);
      if (value.line) size += lines[lines.push(JSON.stringify(value.line)) - 1].length;
    }
    return { lines };
  };
}
