import { execFileSync } from "node:child_process";
import {
  control,
  create,
  edit,
  editCamp,
  enter,
  fieldNamed,
  GUARD,
  openItem,
  plan,
  save,
  standing,
  view,
} from "./editing.js";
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
  await enter(control(form, "At x"), "21");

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
  await enter(control(page, "Cost"), "20");
  await expect(running.first()).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(control(page, "Cost")).toHaveValue("2");
  await expect(standing(page)).toContainText("All saved");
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

test("keeps and commitment have fields, and a rename follows them", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, `${GUARD}options = [{ name = "soon" }]\n\n[kinds.rack.use]\ncost = 1\n`);
  await openItem(page, "arm");
  await enter(control(page, "Commitment"), "2.5");
  await expect(control(page, "Add a field").getByRole("option", { name: "Wants" })).toHaveCount(1);
  await expect(control(page, "Add a field").getByRole("option", { name: "Commitment" })).toHaveCount(0);
  await openItem(page, "rack");
  await control(page, "Add a field").selectOption("Keeps");
  await button(page, "Add to Keeps").click();
  await openItem(page, "borrow");
  await button(page, "Add to Keeps").click();
  await openItem(page, "ammo");
  await enter(control(view(page), "Name"), "rounds");
  await save(page);
  expect(await onDisk()).toContain(`cost = 5\nkeeps = ["rounds >= 1"]\n`);
  expect(await onDisk()).toContain(`commitment = 2.5\n\n[kinds.rack.use]\ncost = 1\nkeeps = ["rounds >= 1"]\n`);
});

test("a rename that would change what a cost means is refused", async ({ page, wile }) => {
  await editCamp(wile);
  await openItem(page, "logs");
  await enter(control(view(page), "Name"), "distance");
  await expect(view(page).getByRole("alert")).toContainText("already means something else at domain.toml:19");
  await expect(standing(page)).toContainText("All saved");
});

test("only what the compiler reads as a fact, a sign and a value is a row", async ({ page, wile }) => {
  const requires = `requires = ["ammo>=1", "mood == 'not now'", "not ammo > 1"]`;
  const file = GUARD.replace("armed = false", `$&\nmood.values = ["not now"]`).replace("cost = 5", requires);
  await edit(wile, file);
  await openItem(page, "borrow");
  await expect(control(page, "Requires 1 comparison")).toHaveValue(">=");
  await expect(control(page, "Requires 2 fact")).toHaveValue("mood");
  await expect(control(page, "Requires 3")).toHaveValue("not ammo > 1");
  await enter(control(page, "Requires 1 value"), "1 or armed");
  await expect(control(page, "Requires 1")).toHaveValue("ammo >= 1 or armed");
});

const ROWS = `[facts]
has_woodcutters_axe = false
logs_in_the_woodshed = 0

[actions.chop]
effects = [
  # First things first.
  "has_woodcutters_axe = true", # borrowed
  "logs_in_the_woodshed += 1", # one a go
  "logs_in_the_woodshed -= min(2, logs_in_the_woodshed)",
]
options = [{ name = "fast", effects = ["has_woodcutters_axe = false", "logs_in_the_woodshed decreases"] }]

[goals.work]
does = "chop"
`;
const [AXE, LOG] = [ROWS.match(/ {2}# First.*\n.*\n/)[0], ROWS.match(/.*one a go\n/)[0]];

test("a row moves with its comments", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, ROWS);
  await openItem(page, "chop");
  await button(page, "Move Effects 1 down").first().click();
  await save(page);
  expect(await onDisk()).toBe(ROWS.replace(AXE + LOG, LOG + AXE));
});

test("a double click removes one row", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, ROWS);
  await openItem(page, "chop");
  await button(page, "Remove Effects 2").first().click({ clickCount: 2, delay: 100 });
  await save(page);
  expect(await onDisk()).toBe(ROWS.replace(LOG, ""));
});

test("a narrow window has room for the name and for what is unsaved", async ({ page, wile }) => {
  await page.setViewportSize({ width: 960, height: 700 });
  await editCamp(wile);
  await openItem(page, "light_fire");
  await enter(control(page, "Cost"), "3");
  for (const part of [standing(page).getByText("Unsaved: domain.toml"), control(view(page), "Name")]) {
    expect(await part.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  }
});

test("no part of a row is cut at 1280 by 800", async ({ page, wile }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await edit(wile, ROWS);
  await openItem(page, "chop");
  const parts = view(page).locator(".statement :is(select, input)");
  await expect(parts).toHaveCount(15);
  const cut = await parts.evaluateAll((all) => {
    const ruler = document.createElement("canvas").getContext("2d");
    const isCut = (part, words) => {
      const style = getComputedStyle(part);
      ruler.font = `${style.fontSize} ${style.fontFamily}`;
      const room = part.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
      return ruler.measureText(words).width > room + 1;
    };
    return all.flatMap((part) => [part.selectedOptions?.[0].text ?? part.value].filter((words) => isCut(part, words)));
  });
  expect(cut).toEqual([]);
});
