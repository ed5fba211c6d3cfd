// What a user does and sees, and the fixture that opens the page for one.
/** @import { Locator, Page } from "@playwright/test" */
/** @import { Host } from "./hosts.js" */
import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { startProgram, startSite } from "./hosts.js";

export const MATE = "Stipulation #1\nPieces White Kb6 Rh2 Black Ka8\n";

/** @type {(board: Locator) => Promise<string>} The men who are drawn, in order: `bK0a8 wQ2c1`. */
export const menOn = (board) =>
  board.locator(".board [data-square] use").evaluateAll((uses) =>
    uses
      .map(
        (use) =>
          `${use.getAttribute("href")?.slice(1)}${use.closest("[data-square]")?.getAttribute("data-square")}`,
      )
      .sort()
      .join(" "),
  );

export class User {
  /** @param {Page} page @param {boolean} hasTouch */
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
    this.text = page.locator("#text");
    this.verdict = page.locator("#verdict");
    this.rows = page.locator("#rows li");
  }

  /** @param {string} address */
  async open(address) {
    await this.page.goto(address);
    await expect(this.page.locator("#loading")).toHaveCount(0);
  }

  /** @param {string | RegExp} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {(string | RegExp)[]} names Presses each button in turn. */
  async press(...names) {
    for (const name of names) await this.button(name)[this.hasTouch ? "tap" : "click"]();
  }

  /** @param {string} men */
  sees(men) {
    return expect.poll(() => menOn(this.page.locator("#card"))).toBe(men);
  }

  isSaved() {
    return expect(this.page.locator("#saved")).toHaveText("Saved");
  }

  /** @param {{name: string, buffer: Buffer}[]} files */
  async choose(...files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Open…");
    await (await chooser).setFiles(files.map((file) => ({ ...file, mimeType: "text/plain" })));
  }

  /** @param {Record<string, string>} texts Each file's name, and the text that it holds so many `times`. */
  async drop(texts, times = 1) {
    const dataTransfer = await this.page.evaluateHandle(
      ({ texts, times }) => {
        const transfer = new DataTransfer();
        for (const [name, text] of Object.entries(texts))
          transfer.items.add(new File([text.repeat(times)], name));
        return transfer;
      },
      { texts, times },
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** @param {string} name The contents of the file that this button saves. */
  async save(name) {
    const download = this.page.waitForEvent("download");
    await this.press(name);
    return readFile(await (await download).path());
  }

  /** No part of the page may be wider than the screen. */
  async fits() {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBe(this.page.viewportSize()?.width);
  }
}

/** @type {import("@playwright/test").Fixtures<{host: Host, user: User}, {}, import("@playwright/test").PlaywrightTestArgs & import("@playwright/test").PlaywrightTestOptions>} */
const fixtures = {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the names in this pattern.
  async host({}, use, info) {
    const isSite = info.project.name.startsWith("site");
    const host = await (isSite ? startSite() : startProgram(info.outputPath("data")));
    await use(host);
    await host.kill();
  },

  /** Every test also checks that no script fails, and that the page calls no other host. */
  async user({ page, host, hasTouch }, use) {
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
    );
    page.on("dialog", (dialog) => dialog.accept());
    const user = new User(page, hasTouch);
    await user.open(host.address);
    await use(user);
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
