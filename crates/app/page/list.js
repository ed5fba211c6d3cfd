// The problems of a collection with their verdicts, faults first.
/** @import { Badge, Collection, Item } from "./protocol.js" */
import "./saving.js";
import { batch, clearStatus, stopTesting } from "./batch.js";
import { badgesOf, counted, find, make, onClick } from "./dom.js";
import { notify, quoted } from "./notices.js";
import { addressOf, go, place } from "./place.js";
import { addCollection, collections, deleteCollection, save } from "./shelf.js";

const PAGE = 100;
/** The order of the rows. A problem without a verdict is open too, but comes after those. */
const GRAVITY = { fault: 0, open: 1, untested: 2, good: 3, plain: 3 };
/** @type {Badge[]} */
const UNTESTED = [{ tone: "plain", text: "not tested" }];

const rows = find("ol", "rows");
const [name, chooser] = [find("input", "collection-name"), find("select", "collections")];
const order = find("select", "order");
let [shown, timer] = [PAGE, 0];

/** @type {(collection: Collection, item: Item) => void} */
function remove(collection, item) {
  const index = collection.problems.indexOf(item);
  const changed = () => {
    save(collection);
    if (!place().item) fill();
  };
  collection.problems.splice(index, 1);
  changed();
  const act = () => {
    collection.problems.splice(index, 0, item);
    changed();
  };
  notify("removal", "plain", `Problem ${index + 1} is removed.`, { label: "Put it back", act });
}

/** @type {(collection: Collection, item: Item, number: number) => HTMLElement} */
function row(collection, item, number) {
  const { heading, verdict, notes } = item;
  const link = make("a", { href: addressOf(collection, item), id: `open-${item.id}` });
  link.append(make("b", {}, `${number}.`), " ", heading?.name || item.source || "No author");
  const badges = verdict?.badges.filter(({ tone }) => tone !== "plain") ?? UNTESTED;
  /** @type {Badge[]} */
  const warned = notes.length > 0 ? [{ tone: "open", text: counted(notes.length, "warning") }] : [];
  const isRefused = badges[0]?.text === "refused";
  const onclick = () => remove(collection, item);
  const ariaLabel = `Remove problem ${number}`;
  return make(
    "li",
    { className: verdict?.tone ?? "plain" },
    make("div", {}, link, make("cite", {}, heading?.origin ?? "")),
    make("span", { className: "asks" }, heading?.stipulation ?? ""),
    make(
      "div",
      { className: "says" },
      ...badgesOf([...badges, ...warned]),
      isRefused || badges.length === 0 ? make("small", {}, quoted(verdict?.words ?? "")) : "",
    ),
    make("button", { id: `remove-${item.id}`, className: "link", onclick, ariaLabel }, "Remove"),
  );
}

/** @type {(collection: Collection) => Badge[]} How many problems bear each badge. */
function tally({ problems }) {
  /** @type {Map<string, Badge & {count: number}>} */
  const counts = new Map();
  for (const { verdict } of problems) {
    for (const badge of verdict?.badges.filter(({ tone }) => tone !== "plain") ?? UNTESTED) {
      counts.set(badge.text, { ...badge, count: (counts.get(badge.text)?.count ?? 0) + 1 });
    }
  }
  const sorted = [...counts.values()].sort((a, b) => GRAVITY[a.tone] - GRAVITY[b.tone]);
  return sorted.map(({ tone, text, count }) => ({ tone, text: `${text}: ${count}` }));
}

function fill() {
  const [{ collection }, focused] = [place(), rows.querySelector(":focus")?.id];
  const listed = collection.problems.map((item, index) => ({ item, number: index + 1 }));
  /** @type {(entry: {item: Item}) => number} */
  const gravity = ({ item }) => GRAVITY[item.verdict?.tone ?? "untested"];
  if (order.value === "faults") listed.sort((one, other) => gravity(one) - gravity(other));
  rows.replaceChildren(...listed.slice(0, shown).map((it) => row(collection, it.item, it.number)));
  find("p", "tally").replaceChildren(
    `${counted(listed.length, "problem")} `,
    ...badgesOf(tally(collection)),
  );
  more.hidden = listed.length <= shown;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function fillNames() {
  const { collection } = place();
  const byName = [...collections].sort((one, other) => one.name.localeCompare(other.name));
  chooser.replaceChildren(...byName.map((it) => make("option", { value: it.id }, it.name)));
  chooser.value = collection.id;
  find("h2", "list-heading").textContent = collection.name;
}

/** @type {(collection: Collection) => void} */
export function showList(collection) {
  if (chooser.value !== collection.id) shown = PAGE;
  name.value = collection.name;
  clearStatus();
  fillNames();
  fill();
}

batch.addEventListener("verdict", () => {
  timer ||= setTimeout(function update() {
    // A row that is being pressed must stay, or the click would be lost.
    timer = rows.matches(":active") ? setTimeout(update, 100) : 0;
    if (!timer && !place().item) fill();
  }, 250);
});

name.addEventListener("input", () => {
  const { collection } = place();
  collection.name = name.value.trim() || "Untitled";
  save(collection);
  fillNames();
});
chooser.addEventListener("change", () => {
  const collection = collections.find(({ id }) => id === chooser.value);
  if (collection) go(collection);
  chooser.focus();
});
order.addEventListener("change", fill);

const more = onClick("more-rows", () => {
  shown += 3 * PAGE;
  fill();
});
onClick("new-collection", () => {
  go(addCollection("New collection", []));
  name.focus();
  name.select();
});
onClick("delete-collection", async () => {
  const { collection } = place();
  const what = `“${collection.name}” with its ${counted(collection.problems.length, "problem")}`;
  if (!confirm(`Delete ${what}? This cannot be undone.`)) return;
  stopTesting();
  await deleteCollection(collection);
  go(collections[0] ?? addCollection("My problems", []));
});
