import { canvas, centerOn, keepTexts, painted, pixels, texts } from "./canvas.js";
import { button, drag, expect, frames, goTo, middleOf, selectedName, test } from "./fixture.js";

test.beforeEach(keepTexts);

test("the map has names and speech bubbles", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 6 });
  await expect.poll(() => texts(page)).toEqual(expect.arrayContaining(["ada", "bo", "rack", "raider", "To arms!"]));
  await expect(page.getByLabel("Agents by goal")).toContainText("attack");
  await button(page, "Labels").click();
  await expect.poll(() => texts(page)).toEqual(["To arms!"]);
  await goTo(page, 12);
  await expect.poll(() => texts(page)).toEqual([]);
});

for (const layer of ["Claims", "Routes"]) {
  test(`${layer.toLowerCase()} are drawn, and can be hidden`, async ({ page, wile }) => {
    await wile.openRecording("outpost", { agent: "ada", at: 0.5 });
    await expect.poll(() => texts(page)).toContain("go_to");
    const shown = await pixels(page);
    await button(page, layer).click();
    expect((await pixels(page)) === shown).toBe(false);
    await button(page, layer).click();
    expect((await pixels(page)) === shown).toBe(true);
  });
}

test("the map pans, zooms and fits", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3 });
  await expect.poll(() => texts(page)).toContain("rack");
  const fitted = await painted(page);
  const middle = await middleOf(canvas(page));
  await drag(page, middle, { x: middle.x + 50, y: middle.y });
  await expect.poll(async () => (await painted(page)).rack.x).toBeCloseTo(fitted.rack.x + 50, 0);

  const gap = ({ rack, raider }) => raider.x - rack.x;
  await page.mouse.wheel(0, 400);
  await expect.poll(async () => gap(await painted(page))).toBeLessThan(gap(fitted) * 0.7);
  await button(page, "Fit the map").click();
  await expect.poll(async () => (await painted(page)).rack).toEqual(fitted.rack);
});

test("pointing names a member, and clicking selects it", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3 });
  const { x, y } = await centerOn(page, "Agents", "bo");
  await page.getByRole("option", { name: /^ada/ }).click();
  await expect(selectedName(page)).toHaveText("ada");
  await page.mouse.move(x, y);
  await expect(page.getByRole("tooltip")).toContainText("bo burglar");
  await page.mouse.click(x, y);
  await expect(selectedName(page)).toHaveText("bo");
});

test("dragging an object moves it in a live scene", async ({ page, wile }) => {
  await wile.openLive("outpost");
  const from = await centerOn(page, "Objects", "rack");
  await expect(page.locator(".position")).toHaveText("at 4, 8");
  await drag(page, from, { x: from.x + 100, y: from.y });
  await expect(page.locator(".position")).toHaveText(/^at [5-9][.\d]*, (8|7\.9\d|8\.0\d)$/);
});

test("in a crowd a drag pans, and moves no object", async ({ page, wile }) => {
  await wile.openLive("crowd");
  await expect(page.getByText("Zoom in to drag objects")).toBeVisible();
  await expect.poll(() => texts(page)).toContain("walker_1");
  const { x } = (await painted(page)).walker_1;
  const middle = await middleOf(canvas(page));
  await drag(page, middle, { x: middle.x + 50, y: middle.y });
  await expect.poll(async () => (await painted(page)).walker_1.x).toBeCloseTo(x + 50, 0);
});

test("a scene on XZ opens on that plane, and a drag keeps the height", async ({ page, wile }) => {
  await wile.openLive("upright");
  await expect(button(page, "XZ")).toHaveAttribute("aria-pressed", "true");
  const rise = async () => {
    const { ada, crate } = await painted(page);
    return Math.abs(ada?.y - crate?.y);
  };
  await expect.poll(rise).toBeGreaterThan(200);
  await button(page, "XY").click();
  await expect.poll(rise).toBeLessThan(50);

  await button(page, "XZ").click();
  const from = await centerOn(page, "Objects", "crate");
  await drag(page, from, { x: from.x, y: from.y - 100 });
  await expect(page.locator(".position")).toHaveText(/^at [.\d]+, 1, 1[1-9]/);
});

test("Escape cancels the drag of an object, and a drag that is let go is marked", async ({ page, wile }) => {
  await wile.openLive("outpost");
  const from = await centerOn(page, "Objects", "rack");
  await frames(page);
  const { rack } = await painted(page);
  await drag(page, from, { x: from.x + 100, y: from.y }, async () => {
    await expect.poll(async () => (await painted(page)).rack).not.toEqual(rack);
    await page.keyboard.press("Escape");
  });
  await expect.poll(async () => (await painted(page)).rack).toEqual(rack);
  await drag(page, from, { x: from.x, y: from.y + 50 });
  await expect(page.locator(".selection-head .tag")).toHaveAttribute("title", /from 4, 8 to (4|3\.9\d|4\.0\d), /);
});
