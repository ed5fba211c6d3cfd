// Keeps the collections in the browser's own database.
/** @import { Backend } from "../../app/page/protocol.js" */

const TABLE = "collections";

/** @type {IDBDatabase} */
const database = await new Promise((resolve, reject) => {
  const request = indexedDB.open("dawson");
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(new Error("the browser lets this page keep nothing"));
});

/**
 * Runs one transaction, which is whole on the disk when the promise is settled.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => IDBRequest<Result>} work
 * @returns {Promise<Result>}
 */
const transact = (mode, work) =>
  new Promise((resolve, reject) => {
    const transaction = database.transaction(TABLE, mode, { durability: "strict" });
    const request = work(transaction.objectStore(TABLE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });

// Without this a browser may clear the database when its disk is short of room.
addEventListener("input", () => navigator.storage?.persist(), { once: true });

/** @type {Backend["store"]} */
export const store = {
  keys: async () => (await transact("readonly", (table) => table.getAllKeys())).map(Number),
  load: async (key) => (await transact("readonly", (table) => table.get(key))) ?? null,
  save: (key, text, replaces) =>
    transact("readwrite", (table) => {
      if (replaces !== null) table.delete(replaces);
      return table.put(text, key);
    }),
  delete: (key) => transact("readwrite", (table) => table.delete(key)),
};
