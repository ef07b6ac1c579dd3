import { execFileSync } from "node:child_process";
import { control, create, edit, enter, fieldNamed, GUARD, openItem, plan, save, view } from "./editing.js";
import { button, expect, selectedName, test, WILE } from "./fixture.js";

test("a working NPC is built from an empty file", async ({ page, wile }) => {
  test.slow();
  const { file } = await edit(wile, "");
  const form = view(page);
  await create(page, "fact", "ammo");
  await button(form, "Number").click();
  await control(form, "Max").fill("30");
  await create(page, "kind", "enemy");
  await enter(control(form, "Add a fact"), "dead");
  await expect(control(form, "Fact dead")).toBeVisible();

  await create(page, "action", "go to");
  await button(control(form, "Moves"), "true").click();
  await control(form, "Cost").fill("distance");
  await create(page, "action", "reload");
  await button(form, "Add to Effects").click();
  await control(form, "Effects 1 change").selectOption("becomes");
  await control(form, "Effects 1 value").fill("30");
  await create(page, "action", "shoot");
  await control(form, "Add to Target").selectOption("enemy");
  await control(form, "Within").fill("5");
  await button(form, "Add to Requires").click();
  await control(form, "Requires 1 fact").selectOption("ammo");
  await button(form, "Add to Effects").click();
  await create(page, "goal", "attack");
  await control(form, "Add to Target").selectOption("enemy");
  await button(form, "Add to Wants").click();

  await create(page, "node", "root");
  await control(form, "Add a child").selectOption("attack");
  await create(page, "type", "soldier");
  await control(form, "Graph").selectOption("root");
  await control(form, "Add to Tune actions").selectOption("shoot");
  await control(form, "Add a field").selectOption("Cost");
  await control(form, "Cost").fill("10");
  await create(page, "agent", "guard");
  await create(page, "object", "raider");
  await control(form, "At x").fill("21");

  await expect(selectedName(page)).toHaveText("guard");
  await expect(plan(page)).toContainText("shoot");
  await save(page);
  const { goal, cost, steps } = JSON.parse(execFileSync(WILE, ["plan", file, "--json"]));
  expect([goal, cost]).toEqual(["attack", 27]);
  expect(steps.map(({ action }) => action).sort()).toEqual(["go_to", "reload", "shoot"]);
});

test("the plan follows an edit while paused, and undo and redo take it back and forth", async ({ page, wile }) => {
  const { api, onDisk } = await edit(wile, GUARD);
  const running = plan(page).getByText("borrow");
  await openItem(page, "draw");
  await control(page, "Cost").fill("20");
  await expect(running.first()).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(control(page, "Cost")).toHaveValue("2");
  await expect(view(page).getByRole("status")).toContainText("All saved");
  await button(page, "Redo").click();
  await expect(control(page, "Cost")).toHaveValue("20");
  expect((await api("status")).end).toBe(0);
  await save(page);
  expect(await onDisk()).toBe(GUARD.replace("cost = 2", "cost = 20"));
});

test("a mistake shows beside its field, and the old plan runs on", async ({ page, wile }) => {
  await edit(wile, GUARD);
  await openItem(page, "draw");
  await button(page, "Write Effects 1 as text").click();
  await control(page, "Effects 1").fill("armd = true");
  await expect(fieldNamed(page, "Effects").getByRole("alert")).toContainText(/armd.*armed/);
  await expect(control(page, "Effects 1")).toBeFocused();
  await expect(button(page, "Save")).toBeDisabled();
  await expect(plan(page)).toContainText("draw");
  await control(page, "Effects 1").fill("armed = true");
  await expect(view(page).getByRole("alert")).toHaveCount(0);
});

test("names are completed by keyboard and by pointer", async ({ page, wile }) => {
  await edit(wile, GUARD);
  await openItem(page, "draw");
  const [cost, offers] = [control(page, "Cost"), control(page, "Completions").getByRole("option")];
  await cost.fill("if ar");
  await expect(offers).toHaveText([/^armed/]);
  await cost.press("Tab");
  await cost.pressSequentially(" then 1 else a");
  await offers.filter({ hasText: "ammo" }).click();
  await expect(cost).toHaveValue("if armed then 1 else ammo");
});

test("options, tasks and announcements are saved", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, GUARD);
  await openItem(page, "borrow");
  for (const name of ["Options", "Add option", "While it runs", "Add task", /^Hooks/, "Add announcement"]) {
    await button(view(page), name).click();
  }
  await control(page, "Add a field").selectOption("Cost");
  await control(control(page, "Option 1"), "Cost").fill("3");
  await control(page, "Text").fill("<b>{ammo}</b>");
  await save(page);
  expect(await onDisk()).toContain(`cost = 5
options = [
  { name = "option_1", cost = 3 },
]
tasks = [
  { name = "task_1" },
]
announce = [
  { on = "start", text = "<b>{ammo}</b>" },
]
`);
});

test("renaming follows references, and deleting takes the block out", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, GUARD);
  await openItem(page, "armed");
  await enter(control(view(page), "Name"), "ammo");
  await expect(view(page).getByRole("alert")).toContainText("is taken");
  await enter(control(view(page), "Name"), "ready");
  await expect(page.getByRole("region", { name: "fact ready" })).toBeVisible();
  await openItem(page, "borrow");
  await button(page, "Delete this action").click();
  await save(page);
  expect(await onDisk()).toBe(GUARD.replace(/\[actions.borrow][^[]*/, "").replaceAll("armed", "ready"));
});

test("a search finds a kind's facts", async ({ page, wile }) => {
  await edit(wile, `${GUARD}[kinds]\nbench.facts.wet = false\ndoor = {}\n`);
  await control(page, "Find by name").fill("wet");
  await expect(control(page, "Kinds").getByRole("button")).toHaveCount(1);
  await openItem(page, /bench.*wet/);
  await expect(control(page, "Fact wet")).toBeVisible();
});

test("a duplicate lands on a free spot beside its original", async ({ page, wile }) => {
  await edit(wile, `${GUARD}[kinds.bench]\n[objects]\nseat = { kind = "bench", at = [1, 5] }\n`);
  for (const x of ["3", "5"]) {
    await openItem(page, "seat");
    await button(page, "Duplicate this object").click();
    await expect(control(page, "At x")).toHaveValue(x);
    await expect(control(page, "At y")).toHaveValue("5");
  }
});

test("a recording has no Edit tab", async ({ page, wile }) => {
  await wile.openRecording("outpost", { tab: "edit" });
  await expect(page.getByRole("tab", { name: "Map" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("tab", { name: "Edit" })).toHaveCount(0);
});
