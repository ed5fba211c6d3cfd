// The two ways in which the page is served. `.ci/run` builds both before the tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** @type {(path: string) => string} */
export const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const DAWSON = process.env.DAWSON ?? inRepository("target/debug/dawson");

/** @typedef {{address: string, ended: Promise<unknown[]>, kill: () => Promise<unknown>}} Host */

/** @type {(data: string, ...files: string[]) => Promise<Host>} Keeps its work in the folder `data`. */
export async function startProgram(data, ...files) {
  const program = spawn(DAWSON, ["app", "--no-open", "--memory", "64M", ...files], {
    env: { ...process.env, DAWSON_DATA: data },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(program, "exit");
  const [address] = await once(createInterface(program.stdout), "line");
  return { address, ended, kill: () => (program.kill("SIGKILL") ? ended : Promise.resolve()) };
}

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @type {() => Promise<Host & {requests: string[]}>} Serves the site from a folder, as GitHub Pages does. */
export async function startSite() {
  /** @type {string[]} */
  const requests = [];
  const server = createServer(({ method, url = "" }, response) => {
    requests.push(`${method} ${url}`);
    const name = url === "/dawson/" ? "index.html" : basename(url);
    readFile(inRepository(`target/site/${name}`)).then(
      (bytes) => response.writeHead(200, { "content-type": TYPES[extname(name)] }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const ended = once(server, "close");
  const kill = () => {
    server.close().closeAllConnections();
    return ended;
  };
  return { address: `http://127.0.0.1:${port}/dawson/`, ended, kill, requests };
}
