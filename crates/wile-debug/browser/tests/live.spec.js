import {
  addBreakpoint,
  button,
  expect,
  expectMoment,
  fact,
  goTo,
  momentField,
  momentOf,
  openMenu,
  runningGoal,
  scenePath,
  selectedName,
  test,
} from "./fixture.js";

async function play(page, speed) {
  await page.getByLabel("Speed").selectOption(String(speed));
  await button(page, "Play").click();
}

test("a scene steps, plays at a speed, and pauses", async ({ page, wile }) => {
  const server = await wile.openLive("outpost");
  const start = await momentOf(page);
  await button(page, "Step forward").click();
  await expect(momentField(page)).toHaveValue((start + 0.05).toFixed(2));
  await play(page, 4);
  await expect.poll(() => momentOf(page)).toBeGreaterThan(1);
  await page.keyboard.press("Space");
  await expect(page.locator(".run-state")).toHaveText("Paused");
  expect((await server.api("status")).live).toMatchObject({ paused: true, speed: 4 });
});

test("a breakpoint on a goal pauses as its plan starts, and selects the agent", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "bo" });
  await addBreakpoint(page, "A goal", "attack");
  await play(page, 8);
  await expect(page.getByRole("alert")).toContainText("ada started attack at 5.00 s");
  await expect(momentField(page)).toHaveValue("5.00");
  await expect(selectedName(page)).toHaveText("ada");
  await expect(runningGoal(page)).toHaveText("attack");
});

test("a breakpoint on one agent's step pauses there, and can be removed", async ({ page, wile }) => {
  const server = await wile.openLive("outpost", { agent: "ada" });
  await addBreakpoint(page, "A step", "take_rifle", "selected");
  await play(page, 8);
  await expect(page.getByRole("alert")).toContainText("ada started take_rifle at 9.00 s");
  await expect(page.locator("#now .step.running")).toContainText("take_rifle");
  await openMenu(page, "Breakpoints");
  await button(page, "Remove the breakpoint on take_rifle").click();
  await expect.poll(async () => (await server.api("status")).live.breakpoints).toEqual([]);
});

test("closing the page releases its breakpoints", async ({ page, wile }) => {
  const server = await wile.openLive("outpost");
  await addBreakpoint(page, "A goal", "attack");
  await play(page, 8);
  await expect(page.getByRole("alert")).toContainText("Paused at a breakpoint");
  await page.close();
  // Asking counts as a page being there, so each gap must outlast the server's three seconds of patience.
  const live = async () => (await server.api("status")).live;
  await expect.poll(live, { intervals: [4000], timeout: 30_000 }).toMatchObject({ paused: false, breakpoints: [] });
  await expect.poll(async () => (await server.api("status")).end).toBeGreaterThan(5);
});

test("editing facts changes what the agent does", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "bo" });
  await fact(page, "mood").selectOption("grim");
  await fact(page, "curfew").selectOption("true");
  await fact(page, "hunger").fill("500");
  await fact(page, "hunger").press("Enter");
  await expect(fact(page, "hunger")).toHaveValue("100");
  await play(page, 2);
  await expect(page.locator(".plan-lane .bar[title^=eat]")).toBeVisible();
  await expect(page.locator("#now")).toContainText("No plan");
  await expect(page.locator("#why-not").getByRole("group", { name: "break_in" })).toContainText("curfew");
  await expect(fact(page, "mood")).toHaveValue("grim");
});

test("a bad value is refused in words", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "ada" });
  await fact(page, "hunger").fill("plenty");
  await fact(page, "hunger").press("Enter");
  await expect(page.locator(".toast.bad, .banner").first()).toContainText("plenty");
  await expect(fact(page, "hunger")).toHaveValue(/^\d/);
});

test("raising an event reaches only the chosen agent", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "ada" });
  await openMenu(page, "Events");
  await page.getByLabel("Agent to reach").selectOption("selected");
  await button(page, "Raise").click();
  await expect(page.locator(".toast")).toHaveText("Raised alarm for ada.");
  await button(page, "Step forward").click();
  await expect(runningGoal(page)).toHaveText("attack");
  await page.getByRole("option", { name: /^bo/ }).click();
  await expect(fact(page, "alert")).toHaveValue("false");
});

test("the past of a running scene is read-only, and leads back to live", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "ada" });
  await play(page, 4);
  await expect.poll(() => momentOf(page)).toBeGreaterThan(6);
  await goTo(page, 3);
  await expect(runningGoal(page)).toHaveText("rest");
  await expect(page.locator("#facts")).toContainText("read-only");
  await expect(page.locator("#facts input, #facts select")).toHaveCount(0);
  await button(page, "Back to live").click();
  await expect.poll(() => momentOf(page)).toBeGreaterThan(6);
  await expect(fact(page, "hunger")).toBeEditable();
});

test("polling keeps the focus, what is typed, and open rows", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "bo" });
  await play(page, 1);
  await page.locator(".earlier-head").last().click();
  const opened = await page.locator(".earlier-body").elementHandle();
  await fact(page, "hunger").click();
  await fact(page, "hunger").fill("4");
  const earlier = await page.locator(".earlier").count();
  await expect.poll(() => page.locator(".earlier").count()).toBeGreaterThan(earlier);
  await expect(fact(page, "hunger")).toBeFocused();
  await expect(fact(page, "hunger")).toHaveValue("4");
  expect(await opened.evaluate((element) => element.isConnected)).toBe(true);
});

test("a breakpoint names every agent that met it", async ({ page, wile }) => {
  await wile.openText(
    `events.dusk = {}
actions.nap = {}
goals.rest = { when = "happened(dusk)", does = "nap" }
script = [{ time = 1, raise = "dusk" }]
agents = { ann = {}, bob = {}, cy = {} }`,
    { agent: "bob" },
  );
  await addBreakpoint(page, "A goal", "rest");
  await play(page, 8);
  await expect(page.getByRole("alert")).toContainText("ann, bob, cy started rest");
  await expect(selectedName(page)).toHaveText("bob");
  await button(page.getByRole("alert"), "cy").click();
  await expect(selectedName(page)).toHaveText("cy");
});

test("breakpoints are set again after a restart of the server, with a notice", async ({ page, wile }) => {
  const first = await wile.openLive("outpost");
  await addBreakpoint(page, "A goal", "attack");
  await expect.poll(async () => (await first.api("status")).live.breakpoints).toHaveLength(1);
  await first.stop();
  await expect(page.getByRole("alert")).toContainText("The server is gone");
  await wile.serve(scenePath("outpost"), new URL(first.url).port);
  await expect(page.getByRole("alert")).toContainText("released the breakpoints. They are set again");
  await button(page, "Dismiss").click();
  await play(page, 8);
  await expect(page.getByRole("alert")).toContainText("ada started attack at 5.00 s");
});

test("an edit is marked, and its tick keeps the value that it had", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "bo" });
  const row = page.locator("[data-fact=hunger]");
  await fact(page, "hunger").fill("40");
  await fact(page, "hunger").press("Enter");
  await expect(row).toContainText("edited after this tick: 0 → 40");
  await expect(fact(page, "hunger")).toHaveValue("40");
  await page.keyboard.press("ArrowRight");
  await expectMoment(page, "0.05");
  await expect(row).not.toContainText("edited");
  await page.keyboard.press("ArrowLeft");
  await expectMoment(page, "0.00");
  await expect(row.locator(".value")).toHaveText("0");
  await expect(row).toContainText("edited after this tick: 0 → 40");
});

test("an event cannot be raised while the past is on show", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "ada" });
  await page.keyboard.press("ArrowRight");
  await expectMoment(page, "0.05");
  await goTo(page, 0);
  await openMenu(page, "Events");
  await expect(button(page, "Raise")).toBeDisabled();
  await button(page, "Go to the present").click();
  await expectMoment(page, "0.05");
  await button(page, "Raise").click();
  await expect(page.locator(".toast")).toHaveText("Raised alarm for every agent.");
});

test("an arrow key after a dropdown steps, and leaves the choice", async ({ page, wile }) => {
  const server = await wile.openLive("outpost", { agent: "bo" });
  await fact(page, "mood").focus();
  await fact(page, "mood").selectOption("grim");
  await page.keyboard.press("ArrowRight");
  await expectMoment(page, "0.05");
  await fact(page, "mood").focus();
  await page.keyboard.press("ArrowLeft");
  await expectMoment(page, "0.00");
  await page.getByLabel("Speed").focus();
  await page.keyboard.press("ArrowRight");
  await expectMoment(page, "0.05");
  await fact(page, "mood").focus();
  await page.keyboard.press("ArrowUp");
  await expect(selectedName(page)).toHaveText("ada");
  expect([(await server.api("member?id=1")).facts.mood, (await server.api("status")).live.speed]).toEqual(["grim", 1]);
});

test("a dropdown that Tab has led to is worked by the keyboard", async ({ page, wile }) => {
  const server = await wile.openLive("outpost", { agent: "bo" });
  await fact(page, "hunger").press("Tab");
  await page.keyboard.press("ArrowDown");
  await expect.poll(async () => (await server.api("member?id=1")).facts.mood).toBe("grim");
});

test("Escape cancels a typed value", async ({ page, wile }) => {
  const server = await wile.openLive("outpost", { agent: "bo" });
  for (const [field, before] of [
    [fact(page, "hunger"), "0"],
    [momentField(page), "0.00"],
  ]) {
    await field.fill("");
    await field.pressSequentially("77");
    await field.press("Escape");
    await expect(field).toHaveValue(before);
    await expect(field).not.toBeFocused();
  }
  // Commands arrive in order, so an edit would have come before this step.
  await page.keyboard.press("ArrowRight");
  await expectMoment(page, "0.05");
  expect((await server.api("status")).edits).toBe(0);
});
