import { readFile } from "node:fs/promises";
import { keepTexts, texts } from "./canvas.js";
import { control, create, edit, enter, openItem, plan, save, view } from "./editing.js";
import { button, expect, goTo, scenePath, selectedName, test } from "./fixture.js";

const BOAT = await readFile(scenePath("boat"), "utf8");

test.beforeEach(keepTexts);

test("a member's plan names its partners, and says whom it waits for", async ({ page, wile }) => {
  await wile.openRecording("boat", { agent: "ann", at: 6 });
  await expect(plan(page).locator(".team-line")).toHaveText("rower in launch → skiff, with bo as rower, cy as helm");
  await expect(plan(page)).toContainText("waiting for bo, 3 m away");
  await button(plan(page), "cy").click();
  await expect(selectedName(page)).toHaveText("cy");
});

test("the map and the timeline show the team", async ({ page, wile }) => {
  await wile.openRecording("boat", { agent: "ann", at: 6 });
  await expect.poll(() => texts(page)).toEqual(expect.arrayContaining(["rower", "helm", "waits to row"]));
  const lanes = page.locator(".partner-lane");
  await expect(lanes).toHaveText([/^borower/, /^cyhelm/]);
  await expect(lanes.last().locator(".bar.waiting")).toHaveCount(1);
  await expect(lanes.last().locator('.bar[title^="steer"]')).toBeVisible();
  await goTo(page, 20);
  await expect.poll(() => texts(page)).not.toContain("helm");
});

test("Why not says who won a role, and why a job has no team", async ({ page, wile }) => {
  await wile.openRecording("boat", { agent: "di", at: 0 });
  await expect(page.locator("#answers")).toContainText("went to ann with a bid of 1, bo with a bid of 9");
  await expect(page.locator("#answers")).toContainText("the role diver needs 3, and only di can take it");
});

test("a job is edited in its form, and a role is renamed wherever it is used", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, BOAT);
  await openItem(page, "launch");
  await enter(control(control(page, "Role rower"), "Count"), "3");
  await enter(control(control(page, "Role rower"), "Name"), "oar");
  await expect(plan(page).locator(".team-line")).toContainText("di as oar");
  await save(page);
  expect(await onDisk()).toContain('roles.oar = { goal = "pull", count = 3 }');
  expect(await onDisk()).toContain("Ready, {oar}?");

  await create(page, "job", "tow");
  await enter(control(view(page), "Add a role"), "lookout");
  await button(control(control(page, "Role lookout"), "Supports"), "true").click();
  await save(page);
  expect(await onDisk()).toMatch(/\[jobs\.tow[^]*lookout[^]*supports = true/);
});
