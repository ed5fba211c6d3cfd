// The user's collections, which are saved after every change.
//
// Each saving has a new key and names the one that it replaces, so no page overwrites another's work.
/** @import { Collection, Item } from "./protocol.js" */
import { backend } from "./backend.js";
import { catalogue } from "./catalogue.js";
import { find } from "./dom.js";
import { causeOf, dismiss, notify } from "./notices.js";

/** A collection of so many problems takes long to write, and is saved at most once a second. */
const MANY = 200;

/** @type {Collection[]} */
export const collections = [];
/** @type {WeakMap<Collection, number>} The key under which each was last saved. */
const keys = new WeakMap();
/** @type {Set<Collection>} */
const changed = new Set();
/** @type {Set<Promise<unknown>>} */
const savings = new Set();
let timer = 0;
/** Counts changes, so that a reading that one has overtaken is known. */
let changes = 0;

const newKey = () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
const isSaved = () => changed.size === 0 && savings.size === 0;

/** @type {(text: string) => Item} */
export function newItem(text) {
  return { id: newKey().toString(36), text, format: "inp", source: "", notes: [], heading: null };
}

/** @type {(name: string, problems: Item[]) => Collection} */
export function addCollection(name, problems) {
  const [id, current] = [newKey().toString(36), problems[0]?.id ?? ""];
  const collection = { id, name, problems, current, savedAt: 0, version: catalogue.version };
  collections.push(collection);
  save(collection);
  return collection;
}

/** @type {(collection: Collection, items: Item[]) => void} */
export function addProblems(collection, items) {
  collection.problems.push(...items);
  collection.current = items[0]?.id ?? collection.current;
  save(collection);
}

/** @type {(collection: Collection) => Promise<void>} */
export async function deleteCollection(collection) {
  await settle();
  const key = keys.get(collection);
  if (key !== undefined) await backend.store.delete(key);
  collections.splice(collections.indexOf(collection), 1);
}

/** @type {(collection: Collection) => void} Notes a change, and saves it soon. */
export function save(collection) {
  collection.savedAt = Date.now();
  changed.add(collection);
  changes += 1;
  schedule();
}

function schedule() {
  find("span", "saved").textContent = isSaved() ? "Saved" : "Saving…";
  if (savings.size > 0 || timer || changed.size === 0) return;
  if ([...changed].some(({ problems }) => problems.length > MANY)) timer = setTimeout(flush, 1000);
  else flush();
}

function flush() {
  clearTimeout(timer);
  timer = 0;
  for (const collection of changed) {
    const [key, old] = [newKey(), keys.get(collection)];
    keys.set(collection, key);
    const saving = backend.store.save(key, JSON.stringify(collection), old ?? null).then(
      () => {
        savings.delete(saving);
        dismiss("saving");
        schedule();
      },
      (error) => {
        savings.delete(saving);
        if (old !== undefined) keys.set(collection, old);
        changed.add(collection);
        find("span", "saved").textContent = "Not saved";
        const advice = "Copy your text, or save the collection to a file.";
        notify("saving", "fault", `Your last change is not saved: ${causeOf(error)}. ${advice}`);
      },
    );
    savings.add(saving);
  }
  changed.clear();
}

/** Waits until all is saved, and fails if it cannot be. */
export async function settle() {
  flush();
  while (savings.size > 0) await Promise.all(savings);
  if (!isSaved()) throw new Error("some changes are not saved");
}

/** @type {(key: number) => Promise<Collection[]>} It gives none if the key has gone or is damaged. */
async function load(key) {
  try {
    const text = await backend.store.load(key);
    if (text === null) return [];
    /** @type {Collection} */
    const collection = JSON.parse(text);
    // Another release may judge otherwise.
    for (const item of collection.problems) {
      if (collection.version !== catalogue.version) item.verdict = undefined;
    }
    collection.version = catalogue.version;
    keys.set(collection, key);
    return [collection];
  } catch (error) {
    const what = `The stored collection ${key} cannot be read, and is left as it is`;
    notify("loading", "fault", `${what}: ${causeOf(error)}.`);
    return [];
  }
}

/** Reads what is stored, unless this page has changes of its own. Tells whether anything differs. */
export async function refresh() {
  if (!isSaved()) return false;
  const [before, stored] = [changes, await backend.store.keys()];
  const kept = collections.filter((it) => stored.includes(keys.get(it) ?? -1));
  const unread = stored.filter((key) => !kept.some((it) => keys.get(it) === key));
  const read = (await Promise.all(unread.map(load))).flat();
  if (changes !== before || (read.length === 0 && kept.length === collections.length)) return false;
  const all = [...kept, ...read].sort((one, other) => other.savedAt - one.savedAt);
  collections.splice(0, collections.length, ...all);
  for (const collection of all.filter((it) => all.find(({ id }) => id === it.id) !== it)) {
    const both = `“${collection.name}” was changed in two pages at once. Both versions are kept.`;
    notify("versions", "open", both);
    collection.id = `${collection.id}-${keys.get(collection)?.toString(36)}`;
    collection.name += " (other version)";
    changed.add(collection);
  }
  schedule();
  return true;
}

addEventListener("blur", flush);
addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);
addEventListener("beforeunload", (event) => {
  flush();
  if (!isSaved()) event.preventDefault();
});
