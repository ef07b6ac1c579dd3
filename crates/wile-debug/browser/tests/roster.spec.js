import { button, expect, momentField, momentOf, selectedName, test } from "./fixture.js";

const rows = (page) => page.getByRole("listbox").getByRole("option");

test("a list of 10,000 agents has only the rows in sight, and keeps its place", async ({ page, wile }) => {
  await wile.openLive("crowd");
  await expect(button(page, /^Agents/)).toContainText("10,000");
  await expect(rows(page).first()).toHaveAttribute("aria-setsize", "10000");
  expect(await rows(page).count()).toBeLessThan(60);

  await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(rows(page).last()).toContainText("walker_10000");
  expect(await rows(page).count()).toBeLessThan(60);
  const start = await momentOf(page);
  await button(page, "Step forward").click();
  await expect.poll(() => momentOf(page)).toBeGreaterThan(start);
  await expect(rows(page).last()).toBeInViewport();

  await page.getByLabel("Search agents").fill("walker_7777");
  await expect(rows(page)).toHaveCount(1);
  await rows(page).click();
  await expect(selectedName(page)).toHaveText("walker_7777");
  await expect(page.locator("#now")).toContainText("idle");
});

test("the list is searched by goal and type too", async ({ page, wile }) => {
  await wile.openRecording("outpost", { at: 6 });
  await page.keyboard.press("/");
  await page.keyboard.type("attack");
  await expect(rows(page)).toHaveText([/^ada/]);
  await page.getByLabel("Search agents").fill("burglar");
  await expect(rows(page)).toHaveText([/^bo/]);
  await page.getByLabel("Search agents").fill("dragon");
  await expect(page.locator("#roster")).toContainText("Nothing matches");
});

test("the arrow keys go through the list", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada" });
  await expect(rows(page)).toHaveCount(2);
  await page.keyboard.press("ArrowDown");
  await expect(selectedName(page)).toHaveText("bo");
  await page.keyboard.press("ArrowUp");
  await expect(rows(page).first()).toHaveAttribute("aria-selected", "true");
});

test("Enter picks what the search has found, and hands the keys back", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3 });
  await page.keyboard.press("/");
  await page.keyboard.type("burg");
  await page.keyboard.press("Enter");
  await expect(selectedName(page)).toHaveText("bo");
  await page.keyboard.press("ArrowRight");
  await expect(momentField(page)).toHaveValue("3.05");
});
