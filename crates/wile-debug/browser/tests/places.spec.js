import { control, create, edit, enter, openItem, plan, save, standing, view } from "./editing.js";
import { button, expect, test } from "./fixture.js";

const YARD = `facts.foe = { kind = "thief" }
kinds.thief = {}
events.alarm = {}
actions.walk = { moves = true, cost = "distance" }
actions.watch = {}
goals.guard = { does = "watch" }
walls.fence = [[3, -9], [3, 4]]
agents.ann = { facts = { foe = "fagin" } }
objects.fagin = { kind = "thief", at = [6, 0] }
`;

test("a place fact is made, started, aimed at and renamed", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, YARD);
  const form = view(page);
  await create(page, "fact", "post");
  await button(form, "Place").click();
  await create(page, "type", "sentry");
  await expect(control(form, "Add to Facts").locator("option")).toHaveText([/Fact/, "foe"]);
  await openItem(page, "ann");
  await control(form, "Add to Facts").selectOption("post");
  await control(form, "Starting post").selectOption("A point");
  await enter(control(form, "Starting post x"), "8");
  await openItem(page, "watch");
  await control(form, "Add to Target").selectOption("post");
  await enter(control(form, "Within"), "3");
  await button(control(form, "By path"), "true").click();
  await enter(control(form, "Beyond"), "1");
  await expect(plan(page)).toContainText("watch → [8, 0]");

  await openItem(page, "post");
  await enter(control(form, "Name"), "station");
  await expect(button(control(page, "Declarations"), "station")).toBeVisible();
  await save(page);
  const text = await onDisk();
  expect(text).toContain('actions.watch = { target = "station", within = 3, by_path = true, beyond = 1 }');
  expect(text).toContain("station = [8, 0]");
  expect(text).toContain("place = true");
});

test("a target and the place of an announcement are expressions", async ({ page, wile }) => {
  const announcing = 'watch = { announce = [{ on = "start", raise = "alarm" }] }';
  const { onDisk } = await edit(wile, YARD.replace("watch = {}", announcing));
  const form = view(page);
  await openItem(page, "watch");
  await button(form, "Write Target as an expression").click();
  await enter(control(form, "Target"), "position(fo)");
  await expect(form.getByRole("alert").first()).toContainText("fo");
  await enter(control(form, "Target"), "position(foe)");
  await expect(plan(page)).toContainText("watch → [6, 0]");
  await enter(control(form, "At"), "foe");
  await save(page);
  expect(await onDisk()).toContain('{ on = "start", raise = "alarm", at = "foe" }], target = "position(foe)"');
});

test("a sensor asks about a place or gives one, and the scene answers it", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, YARD);
  const form = view(page);
  await create(page, "sensor", "sees");
  await control(form, "Add to Args").selectOption("place");
  await enter(control(form, "Answer"), "in_sight(self, arg1)");
  await create(page, "sensor", "spot");
  await button(form, "Place").click();
  await enter(control(form, "Answer"), "position(fagin)");
  await openItem(page, "watch");
  await control(form, "Add to Target").selectOption("spot()");
  await expect(plan(page)).toContainText("watch → [6, 0]");
  await button(form, "Add to When").click();
  await control(form, "When 1 fact").selectOption("sees(target)");
  await expect(control(form, "When 1 fact")).toHaveValue("sees(target)");
  // A step that has started is not held to its `when`.
  await button(page, "Restart scene").click();
  await expect(page.locator("#answers")).toContainText("sees(target) is false");
  await expect(standing(page)).not.toContainText("mistake");
  await save(page);
  for (const line of ['args = "place"', 'sees = "in_sight(self, arg1)"', 'target = "spot()"'])
    expect(await onDisk()).toContain(line);
});
