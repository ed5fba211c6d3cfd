// Requests to the solver, as promises.
/** @import { Failure, Progress, Requests } from "./protocol.js" */
import { backend } from "./backend.js";

/** The solver's reason for not doing what was asked. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.line = failure.line;
  }
}

/**
 * Sends a request. If its signal stops it, the promise fails at once with the signal's reason.
 * @template {keyof Requests} Kind
 * @param {Kind} kind
 * @param {Requests[Kind][0]} fields
 * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} [options]
 * @returns {Promise<Requests[Kind][1]>}
 */
export function ask(kind, fields, { signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    // Half of a character cannot be sent as text, and is left by deleting in the middle of an emoji.
    const whole = JSON.stringify({ kind, ...fields }, (_, value) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
    );
    const stop = backend.start(kind, whole, (event) => {
      if ("progress" in event) return onProgress?.(event.progress);
      signal?.removeEventListener("abort", abort);
      if ("failed" in event) reject(new Refusal(event.failed));
      else resolve(/** @type {Requests[Kind][1]} */ (event.done));
    });
    const abort = () => {
      stop();
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
  });
}
