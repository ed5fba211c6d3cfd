// The static site's way to the solver, which runs as WebAssembly in workers.
// It takes the place of the page's own `backend.js`.
/** @import { Backend, Event } from "../../app/page/protocol.js" */
import { store } from "./store.js";

/** These answer at once, and have a worker to themselves so that no search delays them. */
const QUICK = ["catalogue", "sketch", "edit"];

const compiled = WebAssembly.compileStreaming(fetch("engine_bg.wasm"));

/** A worker that answers its requests in turn. */
class Solver {
  /** @type {{request: string, listener: (event: Event) => void}[]} The first is being answered. */
  jobs = [];
  /** @type {Worker | undefined} */
  #worker;

  /** @param {string} request @param {(event: Event) => void} listener */
  start(request, listener) {
    const job = { request, listener };
    if (this.jobs.push(job) === 1) void this.#send();
    return () => {
      if (job === this.jobs[0]) this.#finish(true);
      else this.jobs = this.jobs.filter((other) => other !== job);
    };
  }

  async #send() {
    const [job] = this.jobs;
    try {
      const module = await compiled;
      if (!job || job !== this.jobs[0]) return;
      this.#worker ??= this.#hire();
      this.#worker.postMessage({ module, request: job.request });
    } catch (error) {
      this.#fail(`the solver cannot be loaded (${error})`);
    }
  }

  #hire() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (typeof data !== "string") return this.#fail(data.crash);
      const [event, job] = [JSON.parse(data), this.jobs[0]];
      if (!("progress" in event)) this.#finish(false);
      job?.listener(event);
    };
    worker.onerror = () => this.#fail("the solver cannot be started");
    return worker;
  }

  /** @param {string} message */
  #fail(message) {
    const [job] = this.jobs;
    this.#finish(true);
    job?.listener({ failed: { message, line: 0 } });
  }

  /** @param {boolean} endsWorker Only that stops a search, since a worker reads no message meanwhile. */
  #finish(endsWorker) {
    if (endsWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.jobs.shift();
    if (this.jobs.length > 0) void this.#send();
  }
}

const quick = new Solver();
/** @type {Solver[]} The first that is idle is used, since it remembers the most verdicts. */
const searchers = [];

function idleSearcher() {
  const idle = searchers.find(({ jobs }) => jobs.length === 0) ?? new Solver();
  if (!searchers.includes(idle)) searchers.push(idle);
  return idle;
}

// The copy for offline use is made once the solver has come, so that it is not downloaded twice,
// and a moment later, so that it does not hold up the first board.
void compiled
  .then(() => new Promise((resume) => setTimeout(resume, 1500)))
  .then(() => navigator.serviceWorker?.register("offline.js"))
  .catch(() => {});

/** @type {Backend} */
export const backend = {
  start: (kind, request, listener) =>
    (QUICK.includes(kind) ? quick : idleSearcher()).start(request, listener),
  store,
  files: async () => [],
  lost: new Promise(() => {}),
};
