// The address of each screen: `#in=COLLECTION` for a list, with `&at=PROBLEM` for a problem.
/** @import { Collection, Item } from "./protocol.js" */
import { collections } from "./shelf.js";

/** @type {(collection: Collection, item?: Item) => string} */
export const addressOf = (collection, item) =>
  `#in=${collection.id}${item ? `&at=${item.id}` : ""}`;

/** @type {(collection: Collection, item?: Item) => void} Shows a screen, afresh if it is shown. */
export function go(collection, item) {
  const address = addressOf(collection, item);
  if (address !== location.hash) history.pushState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @type {() => {collection: Collection, item: Item | undefined}} Without an address, the latest work. */
export function place() {
  const names = new URLSearchParams(location.hash.slice(1));
  const named = collections.find(({ id }) => id === names.get("in"));
  const collection = named ?? collections.reduce((a, b) => (a.savedAt > b.savedAt ? a : b));
  const at = named ? names.get("at") : collection.current;
  return { collection, item: collection.problems.find(({ id }) => id === at) };
}
