import { control, edit, fieldNamed, openItem, save, view } from "./editing.js";
import { button, expect, test } from "./fixture.js";

const HOUSE = `[kinds.person]
facts.social = 60

[events.hello]

[actions.chat]
target = "person"
announce = [{ on = "start", raise = "hello" }]

[actions.wait]

[goals]
eat.does = "wait"
idle.does = "wait"
talk.does = "chat"

[types.sim]
goals = ["eat", "idle"]

[types.host]
extends = "sim"

[agents.ann]
type = "host"
`;

const chips = (page, label) => fieldNamed(page, label).locator(".chip");

test("a type that inherits gains and loses one goal, and keeps the rest", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, HOUSE);
  await openItem(page, "host");
  await expect(chips(page, "Goals")).toHaveText(["eat", "idle"]);
  await control(page, "Add to Goals").selectOption("talk");
  await button(page, "Remove eat from Goals").click();
  await button(page, "Remove wait from Actions").click();
  await expect(chips(page, "Goals")).toHaveText(["idle", "talk"]);
  await expect(chips(page, "Actions")).toHaveText(["chat"]);
  await save(page);
  const lists = `add_goals = ["talk"]\nremove_goals = ["eat"]\nremove_actions = ["wait"]\n`;
  expect(await onDisk()).toContain(`extends = "sim"\n${lists}`);

  await button(page, "Remove talk from Goals").click();
  await control(page, "Add to Goals").selectOption("eat");
  await control(page, "Add to Actions").selectOption("wait");
  await save(page);
  expect(await onDisk()).toBe(HOUSE);
});

test("a type's own list is edited in place, and stays when it is empty", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, HOUSE);
  await openItem(page, "sim");
  await button(page, "Remove eat from Goals").click();
  await button(page, "Remove idle from Goals").click();
  await expect(chips(page, "Goals")).toHaveCount(0);
  await save(page);
  expect(await onDisk()).toContain("[types.sim]\ngoals = []\n");

  await button(fieldNamed(page, "Goals"), "From all").click();
  await button(page, "Remove eat from Goals").click();
  await button(fieldNamed(page, "Goals"), "Its own list").click();
  await expect(fieldNamed(page, "Remove goals")).toHaveCount(0);
  await save(page);
  expect(await onDisk()).toBe(HOUSE.replace(`["eat", "idle"]`, `["idle", "talk"]`));
});

test("a type's kind is inherited, with that kind's facts", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, HOUSE);
  await openItem(page, "sim");
  await control(view(page), "Kind").selectOption("person");
  await openItem(page, "host");
  await control(page, "Add to Facts").selectOption("social");
  await control(page, "Starting social").fill("90");
  await openItem(page, "ann");
  await expect(control(page, "Add to Facts").getByRole("option", { name: "social" })).toHaveCount(1);
  await save(page);
  expect(await onDisk()).toMatch(/kind = "person"[^]*social = 90/);
});

test("an event goes to the target or within a radius, not both", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, HOUSE);
  await openItem(page, "chat");
  await expect(control(page, "Radius")).toBeVisible();
  await control(page, "To").selectOption("target");
  await expect(control(page, "Radius")).toHaveCount(0);
  await save(page);
  expect(await onDisk()).toContain(`raise = "hello", to = "target" }`);
});
