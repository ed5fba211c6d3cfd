// The way to the `dawson` program, over a WebSocket. The static site replaces this file.
/** @import { Backend, Event } from "./protocol.js" */

const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
const lost = new Promise((resolve) => socket.addEventListener("close", resolve));
const GONE = { failed: { message: "dawson is no longer running", line: 0 } };

/** @type {Map<number, (event: Event) => void>} */
const listeners = new Map();
let lastId = 0;

/** @type {(id: number, event: Event) => void} */
function deliver(id, event) {
  const listener = listeners.get(id);
  if (!("progress" in event)) listeners.delete(id);
  listener?.(event);
}

socket.addEventListener("message", ({ data }) => {
  const { id, event } = JSON.parse(data);
  deliver(id, event);
});
socket.addEventListener("close", () => {
  for (const id of listeners.keys()) deliver(id, GONE);
});

/** @type {(message: {id: number, kind: string}) => void} An open socket sends at once, even as the page closes. */
function post(message) {
  const send = () => socket.send(JSON.stringify(message));
  if (socket.readyState === WebSocket.OPEN) send();
  else if (socket.readyState === WebSocket.CONNECTING) void opened.then(send);
  else queueMicrotask(() => deliver(message.id, GONE));
}

/** @type {(kind: string, fields: object, listener: (event: Event) => void) => number} */
function order(kind, fields, listener) {
  lastId += 1;
  listeners.set(lastId, listener);
  post({ id: lastId, kind, ...fields });
  return lastId;
}

/**
 * @template Result
 * @param {string} kind
 * @returns {Promise<Result>}
 */
const call = (kind, fields = {}) =>
  new Promise((resolve, reject) => {
    order(kind, fields, (event) => {
      if ("failed" in event) reject(new Error(event.failed.message));
      else if ("done" in event) resolve(/** @type {Result} */ (event.done));
    });
  });

// Browsers do not put a page to sleep while it holds a lock. Asleep, it would seem closed.
void navigator.locks?.request("awake", { mode: "shared" }, () => lost);

/** @type {Backend} */
export const backend = {
  start(_kind, request, listener) {
    const id = order("ask", { request }, listener);
    return () => listeners.delete(id) && post({ id, kind: "stop" });
  },
  store: {
    keys: () => call("keys"),
    load: (key) => call("load", { key }),
    save: (key, text, replaces) => call("save", { key, text, replaces }),
    delete: (key) => call("delete", { key }),
  },
  files: () => call("files"),
  quit: () => post({ id: 0, kind: "quit" }),
  lost,
};
