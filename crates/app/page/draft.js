// The problem on the desk. Its text is the only truth: the board and the form send edits of it, and
// are drawn from the solver's sketch of it.
/** @import { Collection, Edit, Item, Man, Sketch, Text } from "./protocol.js" */
import { isField, onClick } from "./dom.js";
import { save } from "./shelf.js";
import { ask } from "./solver.js";

const MOST_UNDONE = 500;

/**
 * @typedef {object} History
 * @property {Text[]} past
 * @property {Text[]} future
 * @property {object | undefined} spell The spell of typing that made the last change.
 */
/** @type {WeakMap<Item, History>} */
const histories = new WeakMap();

/** @type {(item: Item) => History} */
function historyOf(item) {
  const history = histories.get(item) ?? { past: [], future: [], spell: undefined };
  histories.set(item, history);
  return history;
}

/** @type {(text: Text) => Text} */
export const textOf = ({ text, format }) => ({ text, format });

/** It sends the events `open`, `change` and `sketch`. */
class Draft extends EventTarget {
  /** @type {{collection: Collection, item: Item} | undefined} */
  at;
  /** @type {Sketch | undefined} */
  sketch;
  /** @type {Man[]} The men whose pictures a sketch must bring. */
  palette = [];
  /** @type {Promise<unknown>} */
  #edits = Promise.resolve();
  #waiting = 0;
  #isSketching = false;
  #version = 0;

  /** @param {Collection} collection @param {Item | undefined} item */
  open(collection, item) {
    if (item === this.at?.item) return;
    this.at = item && { collection, item };
    this.sketch = undefined;
    this.#announce("open");
  }

  /**
   * Replaces the text. The changes of one spell of typing are undone together.
   * @param {Text} text @param {object} [spell]
   */
  write(text, spell, at = this.at) {
    if (!at || text.text === at.item.text) return;
    const history = historyOf(at.item);
    if (!spell || spell !== history.spell) history.past.push(textOf(at.item));
    Object.assign(history, { past: history.past.slice(-MOST_UNDONE), future: [], spell });
    this.#store(text, at);
  }

  /**
   * Has the solver change the text. Each edit of a spell is made on the text from before that spell,
   * so that a half-typed word leaves nothing behind.
   * @param {Edit} edit @param {object} [spell]
   */
  edit(edit, spell) {
    const { at } = this;
    if (!at) return;
    const run = async () => {
      const [history, before] = [historyOf(at.item), at.item.text];
      const base = (spell && spell === history.spell && history.past.at(-1)) || textOf(at.item);
      const text = await ask("edit", { problem: base, edit });
      if (at.item.text !== before) await run();
      else this.write({ ...base, text }, spell, at);
    };
    this.#waiting += 1;
    const done = this.#edits.then(run).finally(() => {
      this.#waiting -= 1;
    });
    this.#edits = done.catch(() => {});
    // A failure is left unhandled here, so that the page reports it.
    void done.then(() => {});
  }

  /** Waits for the edits that have been sent. */
  settled = () => this.#edits;
  isBusy = () => this.#waiting > 0;

  /** @param {"past" | "future"} from */
  async restore(from) {
    await this.settled();
    const history = this.at && historyOf(this.at.item);
    const text = history?.[from].pop();
    if (!this.at || !history || !text) return;
    history[from === "past" ? "future" : "past"].push(textOf(this.at.item));
    history.spell = undefined;
    this.#store(text, this.at);
  }

  /** Asks for a new sketch. Of several calls in quick succession only the last counts. */
  async redraw() {
    this.#version += 1;
    if (this.#isSketching) return;
    this.#isSketching = true;
    try {
      for (let asked = 0; this.at && asked !== this.#version; ) {
        asked = this.#version;
        const { collection, item } = this.at;
        const sketch = await ask("sketch", { problem: textOf(item), palette: this.palette });
        if (asked !== this.#version) continue;
        if (sketch.heading && JSON.stringify(sketch.heading) !== JSON.stringify(item.heading)) {
          item.heading = sketch.heading;
          save(collection);
        }
        this.sketch = sketch;
        this.dispatchEvent(new Event("sketch"));
      }
    } finally {
      this.#isSketching = false;
    }
  }

  /** @param {Text} text @param {{collection: Collection, item: Item}} at */
  #store(text, { collection, item }) {
    Object.assign(item, text, { verdict: undefined });
    collection.current = item.id;
    save(collection);
    if (item === this.at?.item) this.#announce("change");
  }

  /** @param {string} name */
  #announce(name) {
    const history = this.at && historyOf(this.at.item);
    undo.disabled = !history?.past.length;
    redo.disabled = !history?.future.length;
    this.dispatchEvent(new Event(name));
    void this.redraw();
  }
}

export const draft = new Draft();
const undo = onClick("undo", () => draft.restore("past"));
const redo = onClick("redo", () => draft.restore("future"));

// In a field these keys are the browser's own.
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isField(event.target))
    return;
  event.preventDefault();
  void draft.restore(key === "z" && !event.shiftKey ? "past" : "future");
});
addEventListener("beforeunload", (event) => {
  if (draft.isBusy()) event.preventDefault();
});
