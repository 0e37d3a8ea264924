// Reads what releases 1 and 2 stored, as the lines of a backup of version 2. From those,
// bgcore/storage/migrations makes items. Nothing is deleted here before its copy is committed.

import { deleteDB } from "idb";
import { attempt, SITE } from "../place.js";
import { namesFrom, parsed } from "./journal.js";
import { OLD_WORK, oldDatabase, oldNames } from "./release-check.js";

/** @typedef {import("idb").IDBPDatabase} Database */
/** @typedef {[store: string, key: IDBValidKey | IDBKeyRange]} Row */
/**
 * @typedef {object} Found
 * @property {object | null} line None for what had been deleted.
 * @property {string} [name] Its place in localStorage.
 * @property {Row[]} [rows] Its places in the database.
 * @property {string} [text] What its first place held when it was read.
 */

const SETTINGS = `${SITE}preferences`;
const SET_ASIDE = `${SITE}preferences:moving`;
const ROLL_CALL = '{"preferences": 2}';
const SPENT = /^(preferences(:moving)?|head:.*|bin|reviewing|review-all)$/;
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
 * Matches come before what refers to them. The settings and the user's names have no place, and so
 * stay until the end: without the names, an older name in the settings would count again.
 * @param {Database | undefined} old
 * @returns {AsyncGenerator<Found>}
 */
async function* everything(old) {
  const preferences = [SETTINGS, SET_ASIDE].map(kept).find((text) => text && text !== ROLL_CALL);
  yield { line: { backup: 2, preferences } };
  const deleted = new Set(Object.keys(parsed(`${SITE}bin`) ?? {}));
  for await (const [id, entry] of rowsOf(old, "matches")) {
    const line = deleted.has(String(id)) ? null : { match: match(entry) };
    yield { line, text: String(entry.text), rows: [["matches", id]] };
  }
  for await (const [id, save] of rowsOf(old, "saves")) {
    const games = IDBKeyRange.bound([id], [id, []]);
    const [row, reviews, diagrams] = await Promise.all([
      old?.get("rows", id),
      old?.getAll("reviews", games),
      old?.get("diagrams", id),
    ]);
    const line = {
      match: match(save),
      ...{ fingerprint: row?.fingerprint, scores: row?.scores, queued: row?.queued },
      reviews: reviews?.map(({ game, text }) => [game, text]),
      diagrams: diagrams?.text,
    };
    /** @type {Row[]} */
    const rows = ["saves", "rows", "diagrams"].map((store) => [store, id]);
    rows.push(["reviews", games]);
    yield { line: deleted.has(String(id)) ? null : line, text: String(save.text), rows };
  }
  for (const name of oldNames(/^journal:/)) {
    const { headKey, rest, ...entry } = parsed(name) ?? {};
    const text = headKey ? kept(headKey) && kept(headKey) + rest : entry.text;
    const line = entry.id && text ? { match: match({ ...entry, text }) } : null;
    yield { line, text: kept(name), name };
  }
  for (const name of oldNames(/^(practice|transcription|\w+:unreadable:\d+)$/)) {
    const [folder, text] = [name.slice(SITE.length), kept(name)];
    yield { line: text ? { document: { folder, key: "", text } } : null, text, name };
  }
  for await (const [path, row] of rowsOf(old, "documents")) {
    const [folder, key, text] = [row.folder, row.key, row.text].map(String);
    const line = text && !deleted.has(key) ? { document: { folder, key, text } } : null;
    yield folder === "library" ? { line } : { line, text, rows: [["documents", path]] };
  }
}

/**
 * One at a time, each with its key.
 * @param {Database | undefined} old
 * @param {string} store
 * @returns {AsyncGenerator<[IDBValidKey, any]>}
 */
async function* rowsOf(old, store) {
  if (!old?.objectStoreNames.contains(store)) return;
  for (const key of await old.getAllKeys(store)) {
    const row = await old.get(store, key);
    if (row) yield [key, row];
  }
}

/** What has not been moved yet, for a backup. */
export async function* leftovers() {
  const old = await oldDatabase();
  if (!old && !oldNames(OLD_WORK).length) return;
  try {
    for await (const { line } of everything(old)) if (line) yield JSON.stringify(line);
  } finally {
    old?.close();
  }
}

/**
 * A tab that slept through the roll call may have written since, and what it wrote stays.
 * @param {Database | undefined} old
 * @param {Found[]} moved
 */
async function remove(old, moved) {
  for (const { name, text } of moved)
    if (name && kept(name) === text) localStorage.removeItem(name);
  if (!old || !moved.some(({ rows }) => rows)) return;
  const transaction = old.transaction([...old.objectStoreNames], "readwrite");
  const deletions = moved.map(async ({ rows, text }) => {
    const now = rows && (await transaction.objectStore(rows[0][0]).get(rows[0][1]));
    if (!rows || String(now?.text) !== text) return;
    await Promise.all(rows.map(([store, key]) => transaction.objectStore(store).delete(key)));
  });
  await Promise.all([...deletions, transaction.done]);
}

/** @param {() => unknown} waiting Called while a tab of those releases is open. */
export async function readReleased(waiting) {
  // Where localStorage is barred or full, nobody can be asked.
  while (await isOldTabOpen().catch(() => false)) waiting();
  const old = await oldDatabase();
  let source = everything(old);
  /** @type {Found[]} */
  let moved = [];
  let [isRead, hasFound] = [false, false];
  return async function next() {
    await remove(old, moved);
    moved = [];
    if (isRead && !hasFound) {
      for (const name of oldNames(SPENT)) localStorage.removeItem(name);
      old?.close();
      if (old) await deleteDB(SITE, { blocked: waiting });
      return { end: "whole" };
    }
    // All is read once more, until nothing is left.
    if (isRead) [source, isRead, hasFound] = [everything(old), false, false];
    /** @type {string[]} */
    const lines = [];
    for (let size = 0; !isRead && lines.length < BATCH.lines && size < BATCH.characters; ) {
      const { done, value = { line: { end: true } } } = await source.next();
      isRead = Boolean(done);
      hasFound ||= "text" in value;
      moved.push(value);
      if (value.line) size += lines[lines.push(JSON.stringify(value.line)) - 1].length;
    }
    return { lines };
  };
}
