// What only the static site does: working offline, and opening links.
import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { inRepository, startSite } from "./hosts.js";
import { MATE, test, User } from "./user.js";

test.use({ serviceWorkers: "allow" });

test("it asks its host only for its own files, and works without it", async ({ page }) => {
  const [site, user] = [await startSite(), new User(page, false)];
  try {
    await user.open(`${site.address}#${new URLSearchParams({ problem: MATE })}`);
    await user.sees("bK0a8 wK0b6 wR0h2");
    await user.press("Test");
    await expect(user.verdict).toContainText("Sound");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  } finally {
    await site.kill();
  }
  const own = ["", ...readdirSync(inRepository("target/site"))].map(
    (name) => `GET /dawson/${name}`,
  );
  expect(site.requests.filter((request) => !own.includes(request))).toEqual([]);

  await page.reload();
  await user.press("Solve");
  await expect(user.button("1.Rh8#!")).toBeVisible();
});
