// What only `dawson app` does: guarding its port, keeping files, and ending.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { expect } from "@playwright/test";
import { DAWSON, startProgram } from "./hosts.js";
import { MATE, test } from "./user.js";

/** @type {(address: string, path: string, headers?: Record<string, string>) => Promise<number>} */
async function status(address, path, headers = {}) {
  const request = get(address, { path, headers });
  const [response] = await Promise.race([once(request, "response"), once(request, "upgrade")]);
  response.socket.destroy();
  return response.statusCode;
}

test("it answers only its own page", async ({ host: { address } }) => {
  const { origin, pathname: home, port } = new URL(address);
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const upgrade = { connection: "Upgrade", upgrade: "websocket", "sec-websocket-version": "13" };
  Object.assign(upgrade, { "sec-websocket-key": Buffer.alloc(16).toString("base64") });
  /** @type {[string, Record<string, string>, number][]} */
  const cases = [
    [home, {}, 200],
    [`${home}socket`, { ...upgrade, origin }, 101],
    ["/", {}, 403],
    [`/${"0".repeat(32)}/`, {}, 403],
    [`/${"0".repeat(32)}/socket`, { ...upgrade, origin }, 403],
    [home, { host: `other.test:${port}` }, 403],
    [home, { origin: "http://other.test" }, 403],
    [`${home}socket`, { ...upgrade, origin: "null" }, 403],
    [`${home}socket`, upgrade, 403],
    [`${home}../Cargo.toml`, {}, 404],
  ];
  for (const [path, headers, expected] of cases) {
    expect(await status(address, path, headers), `${path} ${JSON.stringify(headers)}`).toBe(
      expected,
    );
  }
});

test("work outlives a crash, in private files and not in the browser", async ({
  user,
  host,
  page,
}, info) => {
  await user.text.fill("Remark half a thought");
  await user.isSaved();
  const folder = info.outputPath("data/collections");
  const paths = [folder, ...readdirSync(folder).map((name) => `${folder}/${name}`)];
  expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  const inBrowser = async () =>
    localStorage.length + sessionStorage.length + (await indexedDB.databases()).length;
  expect(await page.evaluate(inBrowser)).toBe(0);

  await host.kill();
  await expect(page.locator("#is-lost")).toBeVisible();
  const again = await startProgram(info.outputPath("data"));
  try {
    await user.open(again.address);
    await expect(user.text).toHaveValue("Remark half a thought");
    await user.press("Quit");
    await expect(page.locator("#has-quit")).toBeVisible();
    expect(await again.ended).toEqual([0, null]);
  } finally {
    await again.kill();
  }
});

test("it opens the file that it is given, and ends after its last page", async ({ page }, info) => {
  const file = info.outputPath("mine.inp");
  writeFileSync(file, MATE);
  const program = await startProgram(info.outputPath("data"), file);
  try {
    await page.goto(program.address);
    await expect(page.locator("#where")).toHaveText("No. 1 of 1 in mine");
    await page.close();
    expect(await program.ended).toEqual([0, null]);
  } finally {
    await program.kill();
  }
});

test("the browser is started on a private file, and no command line holds the secret", async ({
  page,
}, info) => {
  const [folder, log] = [info.outputPath(), info.outputPath("opened")];
  writeFileSync(log, "");
  writeFileSync(`${folder}/xdg-open`, `#!/bin/sh\necho "$@" >"${log}"`, { mode: 0o700 });
  const env = { PATH: folder, TMPDIR: folder, DAWSON_DATA: folder };
  const program = spawn(DAWSON, ["app"], { env, stdio: "ignore" });
  try {
    await expect.poll(() => readFileSync(log, "utf8")).toMatch(/^\/.+\.html\n$/);
    const file = readFileSync(log, "utf8").trim();
    expect(statSync(file).mode & 0o777).toBe(0o600);
    await page.goto(`file://${file}`, { waitUntil: "commit" });
    await expect(page.locator("#text")).toHaveValue(/Circe/);
  } finally {
    program.kill();
  }
});
