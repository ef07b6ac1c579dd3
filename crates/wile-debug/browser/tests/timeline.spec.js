import { button, drag, expect, goTo, middleOf, momentField, momentOf, runningGoal, test } from "./fixture.js";

const bar = (page, text) => page.locator(".plan-lane .bar", { hasText: text });
const widthOf = async (locator) => (await locator.boundingBox())?.width;

test("plans, steps and messages are laid out, and dragging scrubs", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada" });
  await expect(page.locator(".plan-lane .bar")).toHaveText(["rest", "attack → raider", "rest"]);
  await expect(page.locator(".step-lane .bar", { hasText: "go_to → rack" })).toBeVisible();
  await expect(page.locator(".message-lane")).toContainText("To arms!");

  await drag(page, await middleOf(bar(page, "rest").first()), await middleOf(bar(page, "attack")));
  await expect(runningGoal(page)).toHaveText("attack");
  await expect.poll(() => momentOf(page)).toBeCloseTo(10.5, 0);
});

test("the timeline zooms and slides", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 10 });
  const attack = bar(page, "attack");
  const whole = await widthOf(attack);
  await button(page, "Zoom the timeline in").click();
  await expect.poll(() => widthOf(attack)).toBeGreaterThan(whole * 1.9);
  await button(page, "Show the whole timeline").click();
  await expect.poll(() => widthOf(attack)).toBeCloseTo(whole, 0);

  await attack.hover();
  await page.mouse.wheel(0, -300);
  await expect.poll(() => widthOf(attack)).toBeGreaterThan(whole * 1.3);
  const { x } = await attack.boundingBox();
  await page.mouse.wheel(60, 0);
  await expect.poll(async () => (await attack.boundingBox()).x).toBeLessThan(x - 30);
});

test("motives and success rates are plotted, with their values at the moment", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "bo", at: 7 });
  const hunger = page.locator(".motive-plot", { hasText: "hunger" });
  await expect(hunger.locator("polyline")).toHaveAttribute("points", /\d \d/);
  await expect.poll(async () => Number(await hunger.locator(".plot-value").textContent())).toBeCloseTo(7, 0);
  await expect(page.locator(".success_rate-plot", { hasText: "pick_lock" }).locator(".plot-value")).toHaveText("25%");
});

test("a recording plays to its end, and then from its start", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 20 });
  await expect(button(page, "Back to live")).toHaveCount(0);
  await page.getByLabel("Speed").selectOption("16");
  await button(page, "Play").click();
  await expect(momentField(page)).toHaveValue("30.00");
  await page.getByLabel("Speed").selectOption("0.1");
  await button(page, "Play").click();
  await expect.poll(() => momentOf(page)).toBeLessThan(5);
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
});

test("the keyboard moves through time", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3 });
  await expect(bar(page, "attack")).toBeVisible();
  const moves = [
    ["ArrowRight", "3.05"],
    ["Shift+ArrowLeft", "2.05"],
    ["]", "5.00"],
    ["]", "16.00"],
    ["[", "5.00"],
    ["End", "30.00"],
    ["Home", /^0\.0[05]$/],
  ];
  for (const [key, moment] of moves) {
    await page.keyboard.press(key);
    await expect(momentField(page)).toHaveValue(moment);
  }
  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
});

test("a reload returns to the same agent, moment and tab", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada" });
  await goTo(page, 7.5);
  await page.getByRole("option", { name: /bo/ }).click();
  await page.getByRole("tab", { name: "What if" }).click();
  await expect(page).toHaveURL(/tab=what-if&agent=bo&at=7.5/);
  await page.reload();
  await expect(page.getByRole("heading", { name: "What would bo plan at 7.50 s" })).toBeVisible();
});

test("Escape cancels a drag along the timeline", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 20 });
  await drag(page, await middleOf(bar(page, "rest").first()), await middleOf(bar(page, "attack")), async () => {
    await expect(runningGoal(page)).toHaveText("attack");
    await page.keyboard.press("Escape");
  });
  await expect(momentField(page)).toHaveValue("20.00");
  await expect(runningGoal(page)).toHaveText("rest");
});
