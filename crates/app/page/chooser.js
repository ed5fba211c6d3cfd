// A searchable list of pieces, conditions or stipulations, each with its rule.
/** @import { Topic } from "./protocol.js" */
import { find, make } from "./dom.js";

const dialog = find("dialog", "chooser");
const search = find("input", "chooser-search");
const list = find("ul", "chooser-list");

/** @type {(text: string) => string} */
const plain = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\s\p{M}-]/gu, "");

/** @type {(topic: Topic, query: string) => number} 0 is the best match, and -1 is none. */
function rank({ names, title, rule }, query) {
  const words = [title ?? names[0], ...names].map(plain);
  return [
    words[0] === query || words[1] === query,
    words.some((word) => word.startsWith(query)),
    words.some((word) => word.includes(query)),
    plain(rule).includes(query),
  ].indexOf(true);
}

/**
 * Lets the user pick one of some topics.
 * @param {string} heading
 * @param {Topic[]} topics
 * @param {Node} [details] Further choices, which stand above the list.
 * @returns {Promise<Topic | undefined>}
 */
export function choose(heading, topics, details) {
  return new Promise((resolve) => {
    /** @type {(topic: Topic) => HTMLElement} */
    const row = (topic) => {
      const onclick = () => {
        dialog.close();
        resolve(topic);
      };
      const name = topic.title ? `${topic.title} (${topic.names[0]})` : topic.names[0];
      const button = make(
        "button",
        { onclick },
        make("b", {}, name),
        " ",
        make("span", {}, topic.rule),
      );
      return make("li", {}, button);
    };
    const fill = () => {
      const query = plain(search.value);
      const ranked = topics.map((topic) => ({ topic, place: rank(topic, query) }));
      const found = ranked.filter(({ place }) => place >= 0).sort((a, b) => a.place - b.place);
      const none = make("li", {}, "dawson knows nothing of that name.");
      list.replaceChildren(...(found.length > 0 ? found.map(({ topic }) => row(topic)) : [none]));
      list.scrollTop = 0;
    };
    find("h2", "chooser-heading").textContent = heading;
    find("div", "chooser-details").replaceChildren(details ?? "");
    Object.assign(search, { value: "", oninput: fill });
    dialog.onclose = () => dialog.open || resolve(undefined);
    fill();
    dialog.showModal();
    search.focus();
  });
}

search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  list.querySelector("button")?.click();
});
