// Tests all problems of a collection, the quick ones first.
/** @import { Collection } from "./protocol.js" */
import { counted, find, onClick } from "./dom.js";
import { place } from "./place.js";
import { Refusal } from "./solver.js";
import { refused, test } from "./verdicts.js";

/** The seconds that each problem gets in the first round. */
const FIRST_ROUND = 2;

const status = find("span", "batch-status");
const meter = find("progress", "batch-meter");
/** @type {AbortController | undefined} */
let running;

/** It sends the event `verdict` after each problem. */
export const batch = new EventTarget();

/** @type {() => number | null} The seconds that a problem may take. */
export const timeLimit = () => Number(find("select", "time-limit").value) || null;

export const stopTesting = () => running?.abort();

/** @type {(collection: Collection, seconds: number | null, signal: AbortSignal) => Promise<void>} */
async function round(collection, seconds, signal) {
  const open = collection.problems.filter(({ verdict }) =>
    verdict ? verdict.isCutShort && (verdict.seconds ?? Infinity) < (seconds ?? Infinity) : true,
  );
  const which = seconds === FIRST_ROUND ? "" : "longer problem ";
  for (const [index, item] of open.entries()) {
    status.textContent = `${collection.name}: testing ${which}${index + 1} of ${open.length}…`;
    meter.value = index / open.length;
    await test(collection, item, seconds, { signal }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      // Whatever failed may work another time.
      item.verdict ??= { ...refused(error.message), isCutShort: true, seconds: 0 };
    });
    batch.dispatchEvent(new Event("verdict"));
  }
}

/** @type {(collection: Collection) => Promise<void>} */
export async function testAll(collection) {
  stopTesting();
  const own = new AbortController();
  running = own;
  [stop.disabled, meter.hidden] = [false, false];
  try {
    await round(collection, FIRST_ROUND, own.signal);
    await round(collection, timeLimit(), own.signal);
  } catch (error) {
    if (!own.signal.aborted) throw error;
  }
  if (running !== own) return;
  [stop.disabled, meter.hidden] = [true, true];
  const left = collection.problems.filter(({ verdict }) => !verdict || verdict.isCutShort).length;
  const ending = own.signal.aborted ? "Stopped" : "The time limit was reached";
  const unfinished = `${ending}: ${counted(left, "problem")} not tested to the end.`;
  status.textContent = `${collection.name}: ${left > 0 ? unfinished : "All problems are tested."}`;
}

/** Forgets what the last run has said, unless one is running. */
export function clearStatus() {
  if (stop.disabled) status.textContent = "";
}

onClick("test-all", () => testAll(place().collection));
const stop = onClick("stop-all", stopTesting);
