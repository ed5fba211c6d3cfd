// An editor's work: opening files, mending a problem, and saving the report and the column.
import { expect } from "@playwright/test";
import { MATE, test } from "./user.js";

const OLIVE = `---
authors: [Ann Sound]
source: The Gazette
algebraic: {white: [Kb6, Rh2], black: [Ka8]}
stipulation: "#1"
solution: 1.Rh8#
---
authors: [Bob Misprint]
algebraic: {white: [Kb6, Rh2], black: [Ka8]}
stipulation: "#1"
solution: 1.Rh7#
`;

test("dropped files are tested, faults first, and can be mended and saved", async ({
  user,
  page,
}) => {
  await user.drop({
    "issue.olv": OLIVE,
    "late.inp": `Author Cy Refused\nCondition Cirse\n${MATE}`,
  });
  await expect(user.rows).toHaveText([
    /^2. Bob Misprint.*printed play wrong/,
    /^3. Cy Refused.*unknown condition/,
    /^1. Ann SoundThe Gazette.*sound/,
  ]);
  await user.fits();

  await page.getByRole("link", { name: "Bob Misprint" }).click();
  await expect(page.locator("#play")).toContainText("1.Rh7 is not mate");
  await page.getByLabel("Printed solution").fill("1.Rh8#");
  await user.press("Test");
  await expect(user.verdict).toContainText("The printed solution is right");
  await page.getByRole("link", { name: "Collection" }).click();
  await expect(user.rows).toHaveText([/^3./, /^1./, /^2.*confirmed/]);

  /** @type {(label: string) => Promise<Buffer>} */
  const saved = async (label) => {
    await user.press("Save as a file…");
    await page.getByRole("radio", { name: label }).check();
    return user.save("Save");
  };
  expect(String(await saved("A report"))).toMatch(/refused: 1.*sound: 2.*Bob Misprint/s);
  expect(String(await saved("for Word"))).toMatch(/^PK.*word\/document.xml/s);
  expect(String(await saved("spreadsheet"))).toMatch(/Ann Sound.*confirmed,sound/);
  await user.choose({ name: "again.inp", buffer: await saved("to open again") });
  await expect(page.locator("#list-heading")).toHaveText("again");
  await expect(user.rows).toHaveText([/^3. Cy/, /^1. Ann.*confirmed/, /^2. Bob.*confirmed/]);

  await user.press("Remove problem 1");
  await expect(user.rows).toHaveCount(2);
  await user.press("Put it back");
  await expect(user.rows).toHaveCount(3);
});
