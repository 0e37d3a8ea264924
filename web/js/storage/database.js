// The database of items. It moves texts in transactions, and knows no kind. See docs/saving.md.

import { openDB } from "idb";
import { tell } from "../news.js";
import { attempt, newId, SITE } from "../place.js";

/**
 * @typedef {[id: string, kind: string, part: number]} Key As Python has it.
 * @typedef {[key: Key, text: string, listed: boolean, aliases: string[]]} Item
 * @typedef {object} Row
 * @property {string} id
 * @property {number} part
 * @property {string} kind
 * @property {string} text
 * @property {string} revision Changes with every write.
 * @property {[string, string]} [list] The kind and the id, if the kind is listed.
 * @property {string[]} [aliases]
 * @typedef {{items: {
 *   key: [string, number, string], value: Row, indexes: {list: [string, string], aliases: string}
 * }}} Schema
 * @typedef {import("idb").IDBPObjectStore<Schema, ["items"], "items", "readwrite">} Items
 */

/** Releases 1 and 2 had another database, which released.js reads. */
const VERSION = 3;
const PAGE = 500;
const PATIENCE = 30_000;
export const TAB = newId();
let writes = 0;
/** @type {Promise<import("idb").IDBPDatabase<Schema>> | undefined} */
let opening;

function connect() {
  /** @type {NonNullable<typeof opening>} */
  const opened = openDB(`${SITE}items`, VERSION, {
    upgrade(connection, _old, _new, transaction) {
      // The opening fails too, and that is where it is reported.
      transaction.done.catch(() => {});
      const items = connection.createObjectStore("items", { keyPath: ["id", "part", "kind"] });
      items.createIndex("list", "list");
      items.createIndex("aliases", "aliases", { multiEntry: true });
    },
    blocking(_old, newer) {
      // A later release has to wait for this tab. Only clearing the site's data need not.
      if (newer) return tell("shell.UpdateReady");
      opened.then((connection) => connection.close());
      opening = undefined;
    },
    terminated: () => (opening = undefined),
  });
  // Safari has been seen to leave an opening unanswered.
  /** @type {Promise<never>} */
  const silence = new Promise((_, fail) => setTimeout(fail, PATIENCE, new Error("no answer")));
  return Promise.race([opened, silence]);
}

/** An opening that fails is tried again by the next call. */
export function database() {
  opening ??= (async () => connect())().catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

/**
 * Gives what `work` gives, once all that it wrote is committed. If it fails, nothing is written.
 * @template T
 * @param {(items: Items) => Promise<T>} work It may wait for the database alone.
 */
export async function writing(work) {
  const transaction = (await database()).transaction("items", "readwrite");
  const ended = transaction.done.catch((error) => error);
  /** @type {T} */
  let result;
  try {
    result = await work(transaction.store);
  } catch (error) {
    attempt(() => transaction.abort());
    await ended;
    throw transaction.error ?? error;
  }
  const failure = await ended;
  if (failure) throw failure;
  return result;
}

/** @type {(key: Key) => [string, number, string]} All items of one id lie together, part 0 first. */
export const path = ([id, kind, part]) => [id, part, kind];
/** @type {(path: [string, number, string]) => Key} */
const keyAt = ([id, part, kind]) => [id, kind, part];
/** @param {string} id */
export const under = (id) => IDBKeyRange.bound([id], [id, []]);
export const newRevision = () => `${TAB} ${++writes}`;

/** @type {(item: Item, revision: string) => Row} */
export const rowOf = ([[id, kind, part], text, listed, aliases], revision) => ({
  ...{ id, part, kind, text, revision },
  ...(listed && { list: [kind, id] }),
  ...(aliases.length && { aliases }),
});

/** @param {Key[]} keys */
export async function read(keys) {
  const { store } = (await database()).transaction("items");
  const rows = await Promise.all(keys.map((key) => store.get(path(key))));
  return rows.map((row) => [row?.text ?? "", row?.revision ?? ""]);
}

/** @param {string} id */
export const keys = async (id) =>
  (await (await database()).getAllKeys("items", under(id))).map(keyAt);

/**
 * @param {string[]} aliases
 * @param {Items} [within]
 */
export async function holders(aliases, within) {
  const index = (within ?? (await database()).transaction("items").store).index("aliases");
  const found = await Promise.all(aliases.map((alias) => index.getAllKeys(alias)));
  return [...new Set(found.flat().map(([id]) => id))];
}

/** @type {{kind: string, after: string, rows: Promise<Row[]>} | undefined} */
let ahead;

/**
 * The next page is fetched while Python reads this one.
 * @type {(kind: string, after: string) => Promise<[string[][], boolean]>}
 */
export const page = async (kind, after) => {
  const connection = await database();
  /** @param {string} id */
  const rowsAfter = (id) =>
    connection.getAllFromIndex(
      "items",
      "list",
      IDBKeyRange.bound([kind, id], [kind, []], true),
      PAGE,
    );
  const rows = await (ahead?.kind === kind && ahead.after === after
    ? ahead.rows
    : rowsAfter(after));
  const last = rows[PAGE - 1]?.id;
  ahead = last ? { kind, after: last, rows: rowsAfter(last) } : undefined;
  ahead?.rows.catch(() => {});
  return [rows.map(({ id, text }) => [id, text]), Boolean(last)];
};

/**
 * Gives the items' revision, or nothing if one of those that are expected has changed.
 * @param {[Key, string][]} expected
 * @param {Item[]} changes An empty text deletes its item.
 */
export async function write(expected, changes) {
  const revision = await writing(async (items) => {
    const rows = await Promise.all(expected.map(([key]) => items.get(path(key))));
    if (rows.some((row, index) => (row?.revision ?? "") !== expected[index][1])) return "";
    const revision = newRevision();
    await Promise.all(
      changes.map(async (item) =>
        item[1] ? items.put(rowOf(item, revision)) : items.delete(path(item[0])),
      ),
    );
    return revision;
  });
  if (revision) announce(changes.map(([key]) => key));
  return revision;
}

// Firefox refuses one where storage is barred.
const others = attempt(() => new BroadcastChannel(`${SITE}items`));

/** @param {Key[]} changed Tells the other tabs. */
export const announce = (changed) => others?.postMessage(JSON.stringify(changed));

/** @param {(keys: string) => unknown} changed */
export function watch(changed) {
  others?.addEventListener("message", ({ data }) => changed(data));
}
