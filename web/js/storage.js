// Matches in IndexedDB, one entry each; settings and practice in localStorage.

// One person's sites on GitHub Pages share an origin, so every name holds the path.
const SITE = `backgammon:${new URL(".", document.baseURI).pathname}`;
const CURRENT = `${SITE}current`;
const JOURNAL = `${SITE}journal:`;

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const tab = newId();
/** For each match opened here: the revision it was opened at, and the text last seen. */
const known = new Map();
let opening, persisting;

function open(version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(SITE, version);
    request.onupgradeneeded = () => request.result.createObjectStore("matches", { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  let connection = await open();
  if (!connection.objectStoreNames.contains("matches")) {
    connection.close();
    connection = await open(connection.version + 1);
  }
  // The browser may drop the connection, or be told to clear the site's data.
  connection.onclose = connection.onversionchange = () => {
    connection.close();
    opening = undefined;
  };
  return connection;
}

const database = () => (opening ??= connect());

/** Runs `work` in a transaction. Once that commits, gives the `result` of what it returned. */
async function transact(mode, work) {
  const transaction = (await database()).transaction("matches", mode);
  const outcome = work(transaction.objectStore("matches"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(outcome.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("the write was aborted"));
  });
}

/** Writes the entry, unless another tab has written since `base`. Tells whether it is stored. */
function write({ base, ...entry }) {
  return transact("readwrite", (matches) => {
    const outcome = { result: true };
    matches.get(entry.id).onsuccess = ({ target: { result: stored } }) => {
      if (stored?.text === entry.text) return;
      if (stored && stored.tab !== entry.tab && stored.revision !== base) outcome.result = false;
      else matches.put({ ...entry, revision: (stored?.revision ?? 0) + 1 });
    };
    return outcome;
  });
}

function copyOf(entry) {
  const id = newId();
  return { ...entry, id, text: entry.text.replace(JSON.stringify(entry.id), JSON.stringify(id)) };
}

/** localStorage may be barred or full. Matches do not depend on it. */
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const currentId = () => attempt(() => sessionStorage[CURRENT] ?? localStorage[CURRENT]);
export const hasMatch = () => Boolean(currentId());

export async function store(id, text) {
  attempt(() => (sessionStorage[CURRENT] = localStorage[CURRENT] = id));
  const { base, text: last } = known.get(id) ?? {};
  if (text === last) return true;
  // Asks the browser not to clear the matches when it runs short of room. It may well refuse.
  persisting ??= navigator.storage?.persist?.();
  known.set(id, { base, text });
  const entry = { id, text, base, tab, updated: Date.now() };
  // IndexedDB answers late, and a tab can close at once. The journal is written at once.
  const key = JOURNAL + tab + id;
  const note = JSON.stringify(entry);
  attempt(() => (localStorage[key] = note));
  const kept = await write(entry);
  attempt(() => localStorage[key] === note && localStorage.removeItem(key));
  return kept;
}

/** The writes that closed tabs began, oldest first. */
function journal() {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(JOURNAL));
  const notes = keys.map((key) => [key, attempt(() => JSON.parse(localStorage[key]))]);
  return notes.filter(([, entry]) => entry?.id).sort(([, a], [, b]) => a.updated - b.updated);
}

/** Stores what is in the journal, and gives the save that was last played. */
export async function recover() {
  for (const [key, entry] of journal()) {
    if (!(await write(entry))) await write(copyOf(entry));
    localStorage.removeItem(key);
  }
  await database();
  return hasMatch() ? load(currentId()) : "";
}

/** The same where the database fails: the journal still has all that could not be written. */
export function rescue() {
  return String(journal().findLast(([, { id }]) => id === currentId())?.[1].text ?? "");
}

export async function load(id) {
  const stored = await transact("readonly", (matches) => matches.get(id));
  if (!stored) return "";
  known.set(id, { base: stored.revision, text: stored.text });
  return String(stored.text);
}

const all = () => transact("readonly", (matches) => matches.getAll());

/** The summaries of all matches as JSON, newest first. */
export async function list() {
  const entries = await all();
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  entries.sort((a, b) => b.updated - a.updated);
  return JSON.stringify(
    entries.map(({ id, updated, text }) => ({
      id,
      date: attempt(() => dates.format(updated)) ?? "",
      summary: attempt(() => JSON.parse(text).summary),
    })),
  );
}

export async function remove(id) {
  await transact("readwrite", (matches) => matches.delete(id));
  known.delete(id);
  if (id === currentId()) for (const place of [sessionStorage, localStorage]) place.removeItem(CURRENT);
  return list();
}

export async function everything() {
  return JSON.stringify((await all()).map(({ id, updated, text }) => ({ id, updated, text: String(text) })));
}

/** Adds a backup's matches in one transaction, and counts them. One that differs comes as a copy. */
export async function restore(backup) {
  const entries = JSON.parse(backup);
  await transact("readwrite", (matches) => {
    matches.getAll().onsuccess = ({ target: { result: stored } }) => {
      const withoutId = ({ id, text }) => String(text).replace(JSON.stringify(id), "");
      const [ids, texts] = [new Set(stored.map(({ id }) => id)), new Set(stored.map(withoutId))];
      for (const entry of entries) {
        if (!ids.has(entry.id)) matches.put({ ...entry, revision: 1 });
        else if (!texts.has(withoutId(entry))) matches.put({ ...copyOf(entry), revision: 1 });
      }
    };
    return {};
  });
  return String(entries.length);
}

export function kept(name) {
  return attempt(() => localStorage[SITE + name]) ?? "";
}

/** Unchecked, and empty where it cannot be read. */
export const keptFields = (name) => attempt(() => JSON.parse(kept(name))) ?? {};

export async function keep(name, text) {
  localStorage[SITE + name] = text;
}

/** Keeps what cannot be read, where nothing new will overwrite it. */
export function setAside(name) {
  attempt(() => {
    localStorage[`${SITE}${name}:unreadable:${Date.now()}`] = kept(name);
    localStorage.removeItem(SITE + name);
  });
}

/** Tells of what another tab keeps, so that this one does not write over it with older news. */
export function watchKept(changed) {
  addEventListener("storage", ({ key, newValue }) => {
    for (const name of ["preferences", "practice"]) if (key === SITE + name && newValue) changed(name, newValue);
  });
}
