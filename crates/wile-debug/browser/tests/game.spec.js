// The page against a game that has sensors, paths and ticks of its own.

import { once } from "node:events";
import { addBreakpoint, button, expect, expectMoment, goTo, momentField, runningGoal, test } from "./fixture.js";

const whyNot = (page) => page.locator("#why-not");

/** Opens the page, and plays three seconds once Ada is watched. */
async function sighted(page, wile, address) {
  const game = await wile.openGame(address);
  // A command is answered after the frame that takes in the selection.
  await page.request.post(`${game.url}api/command`, { data: { do: "move", object: "gate", to: [20, 20, 0] } });
  game.play(12, 0.25);
  await expectMoment(page, "3.00");
  return game;
}

test("the answers and What if have the game's sensors and paths", async ({ page, wile }) => {
  await sighted(page, wile, { tab: "what-if" });
  await expect(runningGoal(page)).toHaveText("arrest");
  await expect(page.locator("#now .figures")).toContainText("cost left 20");
  await expect(whyNot(page).locator(".rejection", { hasText: "vault" }).first()).toContainText("no path");
  await expect(whyNot(page)).not.toContainText("reconstructed");

  await page.getByLabel("Fact 1").fill("armed");
  await page.getByRole("combobox", { name: "Value 1" }).selectOption("true");
  await button(page, "Compare").click();
  const steps = page.getByRole("region", { name: "Fresh, changed" }).locator(".step .choice");
  await expect(steps).toHaveText(["seize → thief", "walk → thief"]);

  await goTo(page, 1);
  await expect(whyNot(page)).toContainText("sees(target) is false");
});

test("a move that goes on into a new plan is shown so in both", async ({ page, wile }) => {
  await sighted(page, wile);
  await expect(page.locator("#now .step.running")).toContainText(/2\.00.*continued from the plan before/);
  await page.locator(".earlier-head").click();
  await expect(page.locator(".earlier-body .step", { hasText: "walk" })).toContainText(/carried over0\.002\.0 s/);
  await expect(page.locator(".earlier-body .step.running")).toHaveCount(0);
});

test("the clock moves by the game's ticks, and shows the tick that the answers are about", async ({ page, wile }) => {
  await sighted(page, wile);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expectMoment(page, "2.50");
  await page.keyboard.press("ArrowRight");
  await expectMoment(page, "2.75");
  await momentField(page).fill("1.2");
  await momentField(page).press("Enter");
  await expectMoment(page, "1.00");
});

test("when the moment on show is dropped, the clock and the answers move on together", async ({ page, wile }) => {
  const game = await sighted(page, wile);
  await goTo(page, 1);
  game.play(3, 400);
  await expect(page.locator("#transport")).toContainText("of 1203.00 s");
  await expect.poll(async () => (await game.api("status")).start).toBe(3);
  await expectMoment(page, "3.00");
  await expect(runningGoal(page)).toHaveText("arrest");
});

test("breakpoints are set again after a lost connection, with a notice", async ({ page, wile }) => {
  const game = await wile.openGame();
  const live = async () => (await game.api("status")).live;
  await addBreakpoint(page, "A goal", "arrest");
  await expect.poll(async () => (await live()).breakpoints).toHaveLength(1);
  await page.route("**/api/**", (route) => route.abort());
  // Asking counts as a page being there, so each gap must outlast the server's three seconds of patience.
  await expect.poll(live, { intervals: [4000], timeout: 30_000 }).toMatchObject({ breakpoints: [] });
  await page.unroute("**/api/**");
  await expect(page.getByRole("alert").last()).toContainText("released the breakpoints. They are set again");
  game.play(12, 0.25);
  await expect(page.getByRole("alert").last()).toContainText("ada started arrest at 2.00 s");
});

for (const [end, notices, stop] of [
  ["is killed", [/its writer was killed.* whole up to 3 s/], (child) => child.kill("SIGKILL")],
  ["quits", [], (child) => child.stdin.end()],
]) {
  test(`the recording of a game that ${end} opens whole, and says how it ended`, async ({ page, wile }) => {
    const { child, recording } = await sighted(page, wile);
    stop(child);
    await once(child, "exit");
    await wile.open(recording);
    await expectMoment(page, "3.00");
    await expect(page.locator("#now .figures")).toContainText("cost left 20");
    await expect(page.getByRole("alert")).toHaveText(notices);
  });
}
