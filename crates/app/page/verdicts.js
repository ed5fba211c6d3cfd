// Tests a problem, and keeps the gist of the verdict with it.
/** @import { Collection, Item, Outcome, Progress, Verdict } from "./protocol.js" */
import { textOf } from "./draft.js";
import { save } from "./shelf.js";
import { ask, Refusal } from "./solver.js";

/** @type {(words: string) => Verdict} */
export function refused(words) {
  const badges = [{ tone: /** @type {const} */ ("fault"), text: "refused" }];
  return { tone: "fault", words, badges, seconds: null, milliseconds: 0 };
}

/**
 * @param {Collection} collection
 * @param {Item} item
 * @param {number | null} seconds The time limit.
 * @param {{signal: AbortSignal, onProgress?: (progress: Progress) => void}} options
 * @returns {Promise<Outcome>}
 */
export async function test(collection, item, seconds, options) {
  const [problem, started] = [textOf(item), performance.now()];
  /** @type {(verdict: Verdict) => void} A verdict on a text that has changed meanwhile is dropped. */
  const keep = (verdict) => {
    if (item.text !== problem.text) return;
    const isNews = item.verdict?.words !== verdict.words || item.verdict.isCutShort;
    item.verdict = verdict;
    if (isNews) save(collection);
  };
  try {
    const outcome = await ask("test", { problem, seconds }, options);
    const { tone, words, badges, isCutShort = false } = outcome;
    const milliseconds = Math.max(performance.now() - started, item.verdict?.milliseconds ?? 0);
    keep({ tone, words, badges, isCutShort, seconds, milliseconds });
    return outcome;
  } catch (error) {
    if (error instanceof Refusal && error.line > 0) keep(refused(error.message));
    throw error;
  }
}
