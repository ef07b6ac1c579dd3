import { edit } from "./editing.js";
import { button, expect, momentOf, runningGoal, test } from "./fixture.js";

const side = (page, name) => page.getByRole("region", { name });

async function suppose(page, number, fact, value) {
  await page.getByLabel(`Fact ${number}`).fill(fact);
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
