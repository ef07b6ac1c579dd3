import { button, expect, goTo, momentField, runningGoal, selectedName, test } from "./fixture.js";

const step = (scope, text) => scope.locator(".step", { hasText: text });

test("Now shows the plan as a tree, with statuses, times and remaining costs", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 12 });
  const now = page.locator("#now");
  await expect(now.locator(".plan-head")).toContainText("attack → raider");
  await expect(now.locator(".figures")).toContainText("score 18");
  await expect(step(now, "take_rifle → rack").locator(".status, .cell")).toHaveText([
    "completed",
    "9.00",
    "1.0 s",
    "–",
  ]);
  await expect(step(now, "go_to → raider").locator(".status, .cell")).toHaveText(["running", "10.00", "2.0 s", /^4/]);
  await expect(step(now, "shoot").locator(".status")).toHaveText("pending");

  const childrenOf = (text) => step(now, text).locator("xpath=../ul/li/div").locator(".choice");
  await expect(childrenOf("shoot")).toHaveText(["go_to → raider", "take_rifle → rack"]);
  await expect(childrenOf("take_rifle")).toHaveText(["go_to → rack"]);

  await goTo(page, 14.5);
  await expect(step(now, "shoot").locator(".remark")).toContainText("task aim");
});

test("a priority shows only for an agent that goes by it", async ({ page, wile }) => {
  for (const [agent, count] of Object.entries({ ada: 0, bo: 1 })) {
    await wile.openRecording("outpost", { agent, at: 1 });
    const figures = page.locator("#now .figures");
    await expect(figures).toContainText("score");
    await expect(figures.getByText("priority")).toHaveCount(count);
  }
});

test("Why not groups rejections by goal, with their values and the graph path", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3 });
  const whyNot = page.locator("#why-not");
  const eat = whyNot.getByRole("group", { name: "eat" });
  await expect(whyNot.locator(".graph-path li")).toHaveText(["root", "rest"]);
  await expect(eat).toContainText("hunger > 80");
  await expect(eat).toContainText(/hunger is [23]/);
  await expect(whyNot.getByRole("group", { name: "attack" }).locator(".tag")).toHaveText("graph");

  await button(whyNot, /This plan/).click();
  await expect(eat).toContainText("hunger is 0");
  await expect(whyNot).toContainText(/next rethink in 0\.\d+ s/);
});

test("Why not can be filtered", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 6 });
  const whyNot = page.locator("#why-not");
  await expect(whyNot.getByRole("group", { name: "eat" })).toBeVisible();
  await whyNot.getByLabel("Filter").fill("punch");
  await expect(whyNot.locator(".rejection")).toHaveText([/punch.*dearer/]);
  await whyNot.getByLabel("Filter").fill("no such thing");
  await expect(whyNot).toContainText("Nothing matches");
});

test("a long group of rejections opens, and a filter looks into it", async ({ page, wile }) => {
  await wile.openLive("seats");
  await button(page, "Step forward").click();
  const shown = page.locator("#why-not .rejection:visible");
  await expect(shown).toHaveCount(3);
  await page.getByLabel("Filter").fill("seat_");
  await expect(shown).toHaveCount(7);
  await page.getByLabel("Filter").fill("");
  await page.getByText("4 more").click();
  await expect(shown).toHaveCount(7);
});

test("an earlier plan opens to its final steps and its own rejections", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 20 });
  const before = page.locator("#before");
  await expect(before.locator(".earlier-head")).toHaveText([/attack.*completed/, /rest.*cancelled/]);
  await button(before, /rest/).click();
  await expect(step(before, "sit").locator(".status")).toHaveText("cancelled");
  await expect(before.getByRole("group", { name: "attack" })).toContainText("alert");

  await button(before, /rest/).click();
  await button(before, /attack/).click();
  await button(before, "Go to its start").click();
  await expect(momentField(page)).toHaveValue("5.00");
  await expect(runningGoal(page)).toHaveText("attack");
});

test("a section folds away", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 1 });
  await expect(page.locator("#before")).toContainText("No earlier plans");
  await button(page, /^Now/).click();
  await expect(page.locator("#now .plan")).toHaveCount(0);
  await button(page, /^Now/).click();
  await expect(runningGoal(page)).toHaveText("rest");
});

test("an object shows who claims it", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3 });
  await button(page, /^Objects/).click();
  await page.getByRole("option", { name: /rack/ }).click();
  await expect(page.locator("#answers")).toContainText("Not claimed");
  await page.getByRole("option", { name: /bench/ }).click();
  await button(page.locator("#answers"), "ada").click();
  await expect(selectedName(page)).toHaveText("ada");
});

test("an unwatched agent has its real cost left, and what is reconstructed says so at its top", async ({
  page,
  wile,
}) => {
  await wile.open(await wile.record("outpost", 30, "--watch", "bo"), { agent: "ada", at: 7, tab: "plans" });
  await expect(page.locator("#now .figures")).toContainText("cost 18score 18cost left 14");
  await expect(page.locator("#why-not .answer-head")).toContainText("reconstructed");
  await expect(page.locator(".toolbar")).toContainText("reconstructed");
  await page.locator(".earlier-head").click();
  await expect(page.locator(".decision > :first-child")).toContainText(["was not watched", "was not watched"]);
  await page.getByRole("tab", { name: "What if" }).click();
  await button(page, "Compare").click();
  await expect(page.locator(".verdict")).toContainText("reconstructed");
  await page.getByRole("option", { name: /^bo/ }).click();
  await button(page, "Compare").click();
  await expect(page.locator(".verdict")).toContainText("for bo");
  await expect(page.locator("#why-not")).toContainText("eat");
  await expect(page.getByText("reconstructed").filter({ visible: true })).toHaveCount(0);
});
