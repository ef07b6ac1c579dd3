import { edit } from "./editing.js";
import { button, expect, fact, momentOf, runningGoal, test } from "./fixture.js";

const side = (page, name) => page.getByRole("region", { name });

async function suppose(page, number, name, value) {
  await page.getByLabel(`Fact ${number}`).fill(name);
  await page.getByRole("combobox", { name: `Value ${number}` }).selectOption(value);
}

test("a changed fact shows a fresh decision with it, beside one without", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3, tab: "what-if" });
  await suppose(page, 1, "alert", "true");
  await button(page, "Compare").click();
  await expect(page.locator(".verdict")).toContainText("attack would win instead of rest");
  await expect(side(page, "Fresh, unchanged").locator(".plan-head")).toContainText("rest");
  await expect(page.locator(".reality")).toHaveCount(0);
  await expect(side(page, "Fresh, changed").locator(".step", { hasText: "take_rifle" })).toBeVisible();

  await button(page, "Add a change").click();
  await suppose(page, 2, "armed", "true");
  await button(page, "Compare").click();
  await expect(side(page, "Fresh, changed").locator(".step .choice")).toHaveText(["shoot → raider", "go_to → raider"]);
  await expect(runningGoal(page)).toHaveText("rest");
});

test("it says when the agent was really doing something else", async ({ page, wile }) => {
  await edit(
    wile,
    `facts.tired = true
actions = { nap = { on_start = "tired = false", interruptible = false }, rake = {} }
goals = { rest = { priority = 1, when = "tired", does = "nap" }, tidy = { does = "rake" } }
stand_ins.nap.seconds = 600`,
  );
  await page.getByRole("tab", { name: "What if" }).click();
  await button(page, "Play").click();
  await expect.poll(() => momentOf(page)).toBeGreaterThan(0.2);
  await button(page, "Compare").click();
  await expect(side(page, "Fresh, unchanged").locator(".plan-head")).toContainText("tidy");
  await expect(page.locator(".reality")).toContainText("agent was really on rest");
});

test("an object's fact can be supposed", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 6, tab: "what-if" });
  await suppose(page, 1, "raider.dead", "true");
  await button(page, "Compare").click();
  await expect(side(page, "Fresh, changed").getByRole("group", { name: "attack" })).toContainText("satisfied");
});

test("supposing leaves a live scene as it is", async ({ page, wile }) => {
  const server = await wile.openLive("outpost", { agent: "bo", tab: "what-if" });
  await suppose(page, 1, "curfew", "true");
  await button(page, "Compare").click();
  await expect(page.locator(".verdict")).toContainText("There would be no plan");
  const id = (await server.api("roster?from=0")).findIndex(({ name }) => name === "bo");
  expect((await server.api(`member?id=${id}`)).shared.curfew).toBe(false);
});

test("an unknown fact is refused in words", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3, tab: "what-if" });
  await page.getByLabel("Fact 1").fill("courage");
  await page.getByLabel("Value 1").fill("3");
  await page.getByLabel("Value 1").press("Enter");
  await expect(page.getByRole("tabpanel").locator(".empty")).toContainText(/cannot be supposed.*courage/);
});

const STORE = `facts = { foe.kind = "enemy", fear = { default = 12.345678, min = 0, max = 100 } }
kinds = { bin.facts.stock = 0, enemy.facts.weapon.values = ["fist", "gun"] }
events.shot.effects = "fear += if distance(self, source) < 6 then 80 else 1"
actions = { run = {}, wait = {} }
goals = { flee = { priority = 1, when = "fear > 70 or foe.weapon == gun", does = "run" }, idle.does = "wait" }
agents = { ann.facts.foe = "rat", bob.facts.fear = 3 }
objects = { log_bin = { kind = "bin", facts.stock = 12 }, rat.kind = "enemy" }`;

test("an answer goes when the agent, the moment, the world or the question changes", async ({ page, wile }) => {
  await wile.openLive("outpost", { agent: "ada", tab: "what-if" });
  await suppose(page, 1, "alert", "true");
  for (const change of [
    () => page.getByRole("option", { name: /^bo/ }).click(),
    () => button(page, "Step forward").click(),
    () => fact(page, "curfew").selectOption("true"),
    () => button(page, "Step back").click(),
    () => page.getByLabel("Fact 1").fill("armed"),
  ]) {
    await button(page, "Compare").click();
    await expect(page.locator(".verdict")).toBeVisible();
    await change();
    await expect(page.locator(".verdict")).toHaveCount(0);
  }
});

test("a value starts as it is, unrounded, and follows the agent until it is changed", async ({ page, wile }) => {
  await wile.openText(STORE, { agent: "ann", tab: "what-if" });
  const value = page.getByLabel("Value 1");
  await page.getByLabel("Fact 1").fill("log_bin.stock");
  await value.focus();
  await expect(value).toHaveValue("12");
  await page.getByLabel("Fact 1").fill("fear");
  await expect(value).toHaveValue("12.345678");
  await page.getByRole("option", { name: /^bob/ }).click();
  await expect(value).toHaveValue("3");
  await value.fill("150");
  await value.press("Enter");
  await expect(page.getByRole("tabpanel").locator(".empty")).toContainText("fear is at most 100, so it cannot be 150");
});

test("a fact of what a fact points at can be supposed", async ({ page, wile }) => {
  await wile.openText(STORE, { agent: "ann", tab: "what-if" });
  await suppose(page, 1, "foe.weapon", "gun");
  await button(page, "Compare").click();
  await expect(page.locator(".verdict")).toContainText("flee would win instead of idle");
});

test("an event can be supposed, with its source", async ({ page, wile }) => {
  await wile.openText(STORE, { agent: "ann", tab: "what-if" });
  await button(page, "Add an event").click();
  await button(page, "Compare").click();
  await expect(page.locator(".verdict")).toContainText("The plan would be the same");
  await page.getByLabel("Source 1").fill("rat");
  await button(page, "Compare").click();
  await expect(page.locator(".verdict")).toContainText("flee would win instead of idle");
  await expect(side(page, "Fresh, changed")).toContainText("shot from rat");
});
