// Reads a backup. What is new here is stored as it is. What has to be merged goes to Python.

import { FORMAT } from "./backup.js";
import { announce, holders, newRevision, path, rowOf, under, writing } from "./database.js";
import { LONGEST, linesOf, pieces } from "./lines.js";

/** @import { Item, Items, Key } from "./database.js" */
/**
 * @typedef {object} Batch As bgcore/storage/database.py describes it.
 * @property {Item[][]} groups
 * @property {string[]} lines
 * @property {Key[]} added
 * @property {Key[]} known
 * @property {string} end
 */

const BATCH = { entries: 100, characters: 2_000_000 };
const [HEADING, END] = [/^\{\s*"id"/, /^\{\s*"end"/];

/**
 * The format's version, or 0 for a file that is no backup.
 * @param {Blob | string} source
 */
export async function backupVersion(source) {
  try {
    for await (const piece of pieces(new Blob([source]))) {
      const start = new TextDecoder().decode(piece.subarray(0, 100));
      return Number(/^\s*\{\s*"backup"\s*:\s*(\d+)/.exec(start)?.[1] ?? 0);
    }
  } catch {
    // What cannot be unpacked is left to the readers of matches, which name the cause.
  }
  return 0;
}

/**
 * The items that a group's first line announces, without their texts. Throws if it is damaged.
 * @param {string} line
 * @returns {Item[]}
 */
function announced(line) {
  const { id, items } = JSON.parse(line);
  return items.map((/** @type {any[]} */ [kind, part, listed, ...aliases]) => {
    const areTexts = [id, kind, ...aliases].every((each) => typeof each === "string");
    if (!areTexts || !Number.isInteger(part)) throw new TypeError("no item");
    return [[id, kind, part], "", Boolean(listed), aliases];
  });
}

/**
 * Each group of items, and each line that is none, with its length. Tells whether all was there.
 * @param {Blob} file
 * @param {number} version
 * @returns {AsyncGenerator<[Item[] | string, number], boolean>}
 */
async function* entries(file, version) {
  /** @type {Item[]} */
  let group = [];
  let [filled, length, isWhole] = [0, 0, false];
  try {
    for await (const line of linesOf(file, version === 1)) {
      if (!line) continue;
      if (filled < group.length) {
        // A line is missing, so the texts may belong to other items.
        if (HEADING.test(line) || END.test(line)) return false;
        group[filled++][1] = line;
        length += line.length;
        if (length > LONGEST) return false;
        if (filled === group.length) yield [group, length];
      } else if (HEADING.test(line)) {
        [group, filled, length, isWhole] = [announced(line), 0, 0, false];
      } else {
        isWhole = version === 1 || END.test(line);
        yield [line, line.length];
      }
    }
  } catch {
    return false;
  }
  return isWhole;
}

/** @param {Blob | string} source */
export async function readBackup(source) {
  const version = await backupVersion(source);
  const reader = entries(new Blob([source]), version);
  /** @type {Set<string>} */
  const kinds = new Set();
  /** What became of the last group, for the next if it has the same id. */
  let last = { id: "", home: "", fate: "" };

  /** @type {(items: Items, group: Item[]) => Promise<string>} */
  const settle = async (items, group) => {
    const [[[id]]] = group;
    if (id !== last.id) {
      const aliases = group.flatMap((item) => item[3]);
      const [own, twins] = await Promise.all([items.getKey(under(id)), holders(aliases, items)]);
      last = { id, home: own ? id : twins[0], fate: own || twins.length ? "known" : "added" };
    }
    if (last.fate === "added") {
      const revision = newRevision();
      // A failure ends the whole transaction, and is reported there.
      for (const item of group) items.put(rowOf(item, revision)).catch(() => {});
    } else if (last.fate === "known") {
      const paths = group.map(([[, kind, part]]) => path([last.home, kind, part]));
      const rows = await Promise.all(paths.map((each) => items.get(each)));
      if (rows.some((row, index) => row?.text !== group[index][1])) last.fate = "differs";
    }
    return last.fate;
  };

  async function gather() {
    /** @type {Batch} */
    const batch = { groups: [], lines: [], added: [], known: [], end: "" };
    if (version > FORMAT) return { ...batch, end: "newer" };
    for (let count = 0, size = 0; count < BATCH.entries && size < BATCH.characters; count++) {
      const next = await reader.next();
      if (next.done) return { ...batch, end: next.value ? "whole" : "damaged" };
      const [entry, length] = next.value;
      if (typeof entry === "string") batch.lines.push(entry);
      else batch.groups.push(entry);
      size += length;
    }
    return batch;
  }

  let gathering = gather();
  return async function next() {
    const { groups, ...rest } = await gathering;
    // The next batch is unpacked while this one is written.
    if (!rest.end) gathering = gather();
    /** @type {Batch} */
    const batch = { ...rest, groups: [] };
    let isLast = true;
    try {
      await writing(async (items) => {
        for (const group of groups) {
          const fate = await settle(items, group);
          const keys = group.map(([key]) => key).filter(([, , part]) => !part);
          if (fate === "added") for (const [, kind] of keys) kinds.add(kind);
          if (fate === "added" || fate === "known") batch[fate].push(...keys);
          else batch.groups.push(group);
        }
      });
      isLast = Boolean(batch.end);
    } finally {
      if (isLast) announce([...kinds].map((kind) => ["", kind, 0]));
    }
    return batch;
  };
}
