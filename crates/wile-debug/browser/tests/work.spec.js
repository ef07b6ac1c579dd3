import { fileURLToPath } from "node:url";
import { button, drag, expect, expectMoment, momentOf, scenePath, selectedName, test } from "./fixture.js";

const OLD_RECORDING = fileURLToPath(new URL("../../tests/samples/diner-v1.wile", import.meta.url));
const GOAL = "<b>peal</b>";

const lane = (page) => page.locator(".work-lane");
const count = (units) => units.toLocaleString("en-US");

/** Opens 200 s of the scene, and gives its ticks with the most work first. */
async function openPeal(wile, ...flags) {
  const server = await wile.open(await wile.record("peal", 200, ...flags));
  return (await server.api("work")).peaks.toSorted((a, b) => b.units - a.units);
}

/** The point of the lane that is a little beside that moment, when the whole recording is in view. */
async function beside(page, seconds) {
  await expect(lane(page).locator("path").first()).toBeVisible();
  const { x, y, width, height } = await lane(page).locator(".track").boundingBox();
  return { x: x + (width * seconds) / 200 + 3, y: y + height / 2 };
}

async function expectAtSpike(page, spike) {
  await expectMoment(page, spike.time.toFixed(2));
  await expect(selectedName(page)).toHaveText("sexton");
  await expect(page.getByLabel("Goal to show")).toHaveValue(GOAL);
}

test("hovering a spike says whom it went to, and a click leads to the agent and the goal", async ({ page, wile }) => {
  const [spike] = await openPeal(wile);
  const { x, y } = await beside(page, spike.time);
  await page.mouse.move(x, y);
  const tooltip = page.getByRole("tooltip");
  await expect(tooltip).toContainText(`${count(spike.units)} units`);
  await expect(tooltip).toContainText(`sexton for ${GOAL}${count(spike.shares[0].units)}`);
  await expect(lane(page).locator(".budget")).toHaveCount(0);

  await page.mouse.click(x, y);
  await expectAtSpike(page, spike);
  await expect(lane(page).locator(".plot-value")).toHaveText(count(spike.units));
  await expect(page.locator("#time b")).toHaveCount(0);
  await page.mouse.move(x, 5);
  await expect(tooltip).toHaveCount(0);
});

test("a spike of one tick is the highest bar, under the playhead, at any zoom", async ({ page, wile }) => {
  const [spike] = await openPeal(wile);
  await expect(lane(page)).toContainText(`worst ${count(spike.units)}`);
  await page.keyboard.press("w");
  await expectAtSpike(page, spike);
  const isHighAtPlayhead = () =>
    lane(page)
      .locator(".within")
      .evaluate((path) => {
        const [playhead, plot] = [document.querySelector(".playhead"), path.closest("svg")];
        return path.isPointInFill(new DOMPoint(playhead.getBoundingClientRect().x - plot.getBoundingClientRect().x, 6));
      });
  for (let zoom = 0; zoom < 9; zoom++) {
    await expect.poll(isHighAtPlayhead).toBe(true);
    await button(page, "Zoom the timeline in").click();
  }
});

test("the keyboard goes through the worst ticks, and each share of one is a button", async ({ page, wile }) => {
  const [worst, second] = await openPeal(wile);
  await expect(lane(page)).toContainText(`worst ${count(worst.units)}`);
  for (const [key, tick] of [
    ["w", worst],
    ["w", second],
    ["Shift+W", worst],
  ]) {
    await page.keyboard.press(key);
    await expectMoment(page, tick.time.toFixed(2));
  }
  await page.keyboard.press("Home");
  await expectMoment(page, "0.00");
  const share = page.getByRole("group", { name: "Whom this tick's work went to" }).getByRole("button").nth(1);
  const [name] = (await share.getAttribute("title")).split(" for ");
  await share.press("Enter");
  await expect(selectedName(page)).toHaveText(name);
  await expect(page.getByLabel("Goal to show")).toHaveValue("idle");
});

test("dragging from a spike scrubs, and selects nobody", async ({ page, wile }) => {
  const [spike] = await openPeal(wile);
  await drag(page, await beside(page, spike.time), await beside(page, 150));
  await expect.poll(() => momentOf(page)).toBeCloseTo(150, -1);
  await expect(selectedName(page)).not.toHaveText("sexton");
});

test("the budget is a line, and ticks are marked if they are over it", async ({ page, wile }) => {
  const [worst] = await openPeal(wile, "--budget", "1");
  await expect(lane(page)).toContainText("budget 1 ");
  await expect(lane(page).locator(".budget")).toHaveAttribute("d", /^M0\.0,[\d.]+H\d{3,}/);
  await expect(lane(page).locator(".over:is(path)")).toHaveCount(worst.units > 1 ? 1 : 0);
});

test("a live scene plots its work against its budget, after a restart too", async ({ page, wile }) => {
  const server = await wile.open(scenePath("peal"), { tab: "edit" }, "--budget", "5000");
  await expect(lane(page)).toContainText("budget 5,000");
  const first = await lane(page).locator(".within").getAttribute("d");
  await button(page, "Play").click();
  await expect(lane(page).locator(".within")).not.toHaveAttribute("d", first);
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
  await button(page, "Restart scene").click();
  await expect.poll(async () => (await server.api("status")).end).toBe(0);
  expect((await server.api("work")).budgets).toEqual([[0, 5000]]);
});

test("a recording that tells of no work has no plot of it", async ({ page, wile }) => {
  await wile.open(OLD_RECORDING, { at: 2 });
  await expect(page.locator(".plan-lane .bar").first()).toBeVisible();
  await expect(lane(page)).toHaveCount(0);
  await page.keyboard.press("w");
  await expectMoment(page, "2.00");
});
