// Writes items to one file: gzipped lines of JSON. See docs/saving.md.

import { database, path, rowOf, under } from "./database.js";
import { leftovers } from "./released.js";

/** @import { Item, Row } from "./database.js" */

export const FORMAT = 3;
const PAGE = 50;
/** A session may have thousands of games, and a restore holds a whole group in memory. */
const GROUP = 100;
const BUFFER = 131_072;

/** @param {string[] | null} ids */
async function* pages(ids) {
  const connection = await database();
  for (const id of ids ?? []) yield await connection.getAll("items", under(id));
  let rows = ids ? [] : await connection.getAll("items", null, PAGE);
  while (rows.length) {
    const { id, part, kind } = rows[rows.length - 1];
    const next = connection.getAll("items", IDBKeyRange.lowerBound([id, part, kind], true), PAGE);
    yield rows;
    rows = await next;
  }
}

/**
 * The rows of one id at a time, with `instead` in the place of those that are stored.
 * @param {string[] | null} ids
 * @param {Item[]} instead
 */
async function* groups(ids, instead) {
  /** @type {Map<string, Row[]>} */
  const changed = new Map();
  for (const item of instead.filter(([[id]]) => !ids || ids.includes(id))) {
    const [id] = path(item[0]);
    changed.set(id, [...(changed.get(id) ?? []), rowOf(item, "")]);
  }
  /** @param {Row[]} rows */
  function completed(rows) {
    const others = changed.get(rows[0].id) ?? [];
    changed.delete(rows[0].id);
    const kept = rows.filter(
      (row) => !others.some((it) => it.kind === row.kind && it.part === row.part),
    );
    return [...others, ...kept];
  }
  /** @type {Row[]} */
  let group = [];
  for await (const rows of pages(ids)) {
    for (const row of rows) {
      if (group.length && (row.id !== group[0].id || group.length === GROUP)) {
        yield completed(group);
        group = [];
      }
      group.push(row);
    }
  }
  if (group.length) yield completed(group);
  yield* changed.values();
}

/**
 * @param {string[]} kinds
 * @param {string[] | null} ids
 * @param {Item[]} instead
 * @param {(count: number) => unknown} progress
 */
async function* lines(kinds, ids, instead, progress) {
  yield [`{"backup":${FORMAT}}`];
  let count = 0;
  for await (const group of groups(ids, instead)) {
    const rows = group.filter(({ kind, text }) => text && kinds.includes(kind));
    if (!rows.length) continue;
    if (rows.some(({ aliases }) => aliases)) progress(++count);
    const items = rows.map(({ kind, part, list, aliases = [] }) => [
      kind,
      part,
      !!list,
      ...aliases,
    ]);
    // Each text is a line of JSON already, so it is neither escaped nor parsed on its way.
    yield [JSON.stringify({ id: rows[0].id, items }), ...rows.map(({ text }) => text)];
  }
  // On a full disk, an earlier release's database may not have been moved yet.
  if (!ids) for await (const line of leftovers()) yield [line];
  yield ['{"end":true}'];
}

/**
 * All bytes pass through one buffer, since a browser is slow to free those that are done with.
 * @param {AsyncIterable<string[]>} source
 * @param {WritableStreamDefaultWriter} writer
 */
async function pour(source, writer) {
  const [encoder, buffer] = [new TextEncoder(), new Uint8Array(BUFFER)];
  let filled = 0;
  for await (const some of source) {
    for (let rest of some.flatMap((line) => [line, "\n"])) {
      while (rest) {
        const { read, written } = encoder.encodeInto(rest, buffer.subarray(filled));
        [rest, filled] = [rest.slice(read), filled + written];
        if (rest) {
          await writer.write(buffer.subarray(0, filled));
          filled = 0;
        }
      }
    }
  }
  await writer.write(buffer.subarray(0, filled));
  await writer.close();
}

/**
 * No more than two pages of items are in memory at a time, beside the packed file.
 * @param {Parameters<typeof lines>} wishes
 */
export async function backUp(...wishes) {
  const { readable, writable } = new CompressionStream("gzip");
  const packing = new Response(readable).blob();
  const [file] = await Promise.all([packing, pour(lines(...wishes), writable.getWriter())]);
  return file;
}
