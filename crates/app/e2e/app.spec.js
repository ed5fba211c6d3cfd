// Composing, solving and testing one problem.
import { expect } from "@playwright/test";
import { MATE, test } from "./user.js";

test("the board, the form and the text stay in step", async ({ user, page }) => {
  await user.press("New problem");
  await user.sees("");
  await expect(page.locator("#error")).toContainText("White has no king");
  await user.press("white king", "b6", "black king", "a8", "white rook", "h1", "Move");
  await user.press("h1, white rook", "h2");
  await user.sees("bK0a8 wK0b6 wR0h2");
  if (!user.hasTouch) {
    await user.button("black pawn").dragTo(user.button("d4"));
    await user.button("d4, black pawn").dragTo(user.button("e5"));
    await user.sees("bK0a8 bP0e5 wK0b6 wR0h2");
    await user.button("e5, black pawn").dragTo(page.locator("#hint"));
  }

  await user.press("Fairy or neutral…");
  await page.getByLabel("Neutral", { exact: true }).check();
  await page.getByLabel("Search").fill("grasshopper");
  await page.keyboard.press("Enter");
  await user.press("a1");
  await user.sees("bK0a8 nQ2a1 wK0b6 wR0h2");
  await user.button("a1, neutral grasshopper").focus();
  for (const key of ["ArrowRight", "ArrowUp", "p"]) await page.keyboard.press(key);
  await user.sees("bK0a8 bP0b2 nQ2a1 wK0b6 wR0h2");
  await user.press("Undo");
  await user.sees("bK0a8 nQ2a1 wK0b6 wR0h2");

  await page.getByLabel("Stipulation", { exact: true }).clear();
  await page.keyboard.type("#1");
  await user.press("Add a condition…");
  await page.getByLabel("Search").fill("madrasi");
  await expect(page.locator("#chooser-list li").first()).toContainText("his own kind");
  await page.keyboard.press("Enter");
  await user.press("Add a twin…");
  await page.getByLabel("From where to where?").fill("h2 g2");
  await page.keyboard.press("Enter");
  const lines = ["Stipulation #1", "Condition Madrasi", "Option Variation", "Pieces White Kb6 Rh2"];
  lines.push("       Black Ka8", "       Neutral Ga1", "Twin Move h2 g2");
  const text = `BeginProblem\n${lines.join("\n")}\nEndProblem\n`;
  await expect(user.text).toHaveValue(text);

  await user.text.fill(text.replace("Madrasi", "Madrassi").replace("Rh2", "Qh2"));
  await user.sees("bK0a8 nQ2a1 wK0b6 wQ0h2");
  await expect(page.locator("#mirror mark")).toHaveText("Madrassi");
  await expect(page.getByLabel("Condition 1", { exact: true })).toHaveValue("Madrassi");
  await user.fits();

  await user.isSaved();
  await page.reload();
  await expect(user.text).toHaveValue(/Madrassi/);
});

test("a test gives its verdict, whose moves play on the board until the problem changes", async ({
  user,
  page,
}) => {
  await user.press("Test");
  await expect(user.verdict).toContainText("Sound: a complete search");
  await user.press("1.Rxb6[+wRa1]");
  await user.sees("bB0b2 bK0d7 bR0b6 wK0c4 wR0a1 wS0b5");
  await expect(page.locator(".marks .arrived")).toHaveCount(1);
  await expect(page.locator(".board")).toBeInViewport({ ratio: 1 });
  await expect(user.button("1.Rxb6[+wRa1]")).toBeInViewport();
  await page.keyboard.press("ArrowRight");
  await user.sees("bB0b2 bK0d7 bR0b6 wK0c4 wR0a7 wS0b5");

  const svg = String(await user.save("Diagram as SVG"));
  expect(svg).toMatch(/^<svg .*Example for dawson.*data-square="a7".*Circe/s);
  expect(String(await user.save("Diagram as PNG")).slice(1, 4)).toBe("PNG");

  await user.text.fill(`${MATE}Author <img src=x onerror=alert(1)>\nSolution 1.Rh7#`);
  await expect(user.verdict).toContainText("not yet tested");
  await user.sees("bK0a8 wK0b6 wR0h2");
  await expect(page.locator("#play [data-node]")).toHaveCount(0);
  await user.press("Test");
  await expect(user.verdict).toContainText("The printed solution has a mistake");
  await expect(page.locator(".author")).toHaveText("<img src=x onerror=alert(1)>");

  await user.press("Link…");
  const link = await page.locator("#link-text").inputValue();
  expect(link.includes(new URL(page.url()).pathname)).toBe(
    test.info().project.name.startsWith("site"),
  );
  await user.press("Close", "Paste…");
  await page.locator("#pasted").fill(link);
  await user.press("Add to the collection");
  await expect(page.locator("#where")).toContainText("No. 2 of 2");
  await expect(user.text).toHaveValue(/Solution 1.Rh7#/);
});
