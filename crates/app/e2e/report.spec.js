// The HTML report, which shares its board and viewer with the app.
/** @import { Page } from "@playwright/test" */
import { spawnSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import { DAWSON } from "./hosts.js";
import { MATE, menOn } from "./user.js";

const MORPHY = "Stipulation #2 Option Variation Try Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7";

/** @type {(page: Page, command: string, problems: string[]) => Promise<unknown>} */
function report(page, command, problems) {
  const file = test.info().outputPath("report.html");
  spawnSync(DAWSON, [command, "--output", file], { input: problems.join("\nNextProblem\n") });
  return page.goto(`file://${file}`);
}

test("the keys step the problem being read, along one line and back", async ({ page }) => {
  const credited = `Author Paul Morphy\nOrigin New York Clipper, 1856\n${MORPHY}`;
  await report(page, "solve", [credited, credited, credited]);
  const [first, card] = [page.locator("#p1"), page.locator("#p2")];
  const name = page.locator("#row2 td").nth(1);
  await expect(name).toHaveText("Paul Morphy New York Clipper, 1856");
  expect((await name.boundingBox())?.width).toBeGreaterThan(200);

  await first.getByRole("button", { name: "1.Ra6!" }).click();
  await card.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 150));
  await page.keyboard.press("ArrowRight");
  const current = card.locator("[aria-current]");
  await expect(current).toHaveText("1.Rxa7+?");
  await expect(first.locator("[aria-current]")).toHaveText("1.Ra6!");

  await card.getByRole("button", { name: "1...Bc7" }).last().click();
  for (const [key, move] of Object.entries({ Next: "2.Rxa7#", Back: "1...Bc7" })) {
    await card.getByRole("button", { name: key, exact: true }).click();
    await expect(current).toHaveText(move);
  }
  for (const key of ["Left", "Right", "Right", "Right", "Right", "Left"]) {
    await page.keyboard.press(`Arrow${key}`);
  }
  await expect(current).toHaveText("1...Bc7");
  for (let row = 0; row < 24; row++) await page.keyboard.press("ArrowUp");
  await expect(current).toHaveText("1.Rxa7+?");
  await expect(card.locator(".board")).toBeInViewport({ ratio: 0.99 });
  // A trial click fails if the board covers the move.
  await expect(current).toBeInViewport();
  await current.click({ trial: true });

  await card.getByRole("link", { name: "Index" }).click();
  await expect(name).toBeInViewport();
});

test("the figure shows the twin's caption, each attribute, and the step of a chain", async ({
  page,
}) => {
  await report(page, "solve", [
    `${MATE}White Paralysing Pc3 White Patrol Pd3 Twin Stipulation h#0.5 Condition Circe Remove c3`,
    "Stipulation h#0.5 Condition FreeTag Pieces White Kb6 Bd1 Sg4 Rh2 Black Ka8",
  ]);
  const card = page.locator("#p1");
  await expect(card.locator(".board .men text")).toHaveText(["p", "pt"]);
  await card.getByRole("button", { name: "1...Rh8#" }).click();
  await expect(card.locator("figure .stipulation")).toHaveText("b) h#0.5 (3+1)");
  await expect(card.locator("figure .rule")).toHaveText(["Patrol d3", "Circe"]);
  await page.keyboard.press("Escape");
  await expect(card.locator("figure .stipulation")).toHaveText("#1 (4+1)");

  const chain = page.locator("#p2");
  await chain.locator('[data-stages^="d1-g4"][data-stages*="h2-h8"]').first().click();
  await chain.getByRole("button", { name: "Back" }).click();
  await expect(chain.locator(".now")).toHaveText("Step 2 of 3: g4–h2");
  await expect(chain.locator("[aria-current] u")).toHaveText("Sg4-h2,");
  await expect(chain.locator(".trail .latest")).toHaveAttribute("points", "650,450 750,650");
  expect(await menOn(chain)).toBe("bK0a8 wB0g4 wK0b6 wR0h2 wS0h2");
});

test("a magic square shows its numbers, and Xiangqi its river", async ({ page }) => {
  await report(page, "verify", [
    "Stipulation magic\nClue size 3x3\nClue lines\nSolution 2 7 6 9 5 1 4 3 8",
    "Stipulation game Condition Xiangqi",
  ]);
  await expect(page.locator("#p1 .magic tr")).toHaveText(["276", "951", "438"]);
  await expect(page.locator("#p1 .board")).toHaveCount(0);
  await expect(page.locator("#p2 .river")).toBeVisible();
  await expect(page.locator("#p2 .lines")).toHaveAttribute(
    "d",
    /M350 50l200 200.*M350 750l200 200/,
  );
});
