import { writeFile } from "node:fs/promises";
import { control, edit, editAmbush, editCamp, enter, GUARD, openItem, save, standing, type, view } from "./editing.js";
import { button, expect, frames, test } from "./fixture.js";

const costing = (cost) => GUARD.replace("cost = 2", `cost = ${cost}`);

test("a field that is erased and typed again keeps its place and its comment", async ({ page, wile }) => {
  const { onDisk, original } = await editAmbush(wile);
  const cost = control(page, "Cost");
  await openItem(page, "melee");
  await type(page, cost, "");
  await type(page, cost, "25");
  await openItem(page, "club");
  await enter(cost, "");
  await expect(standing(page)).toContainText("Unsaved");
  await type(page, cost, "4");
  await save(page);
  expect(await onDisk()).toBe(original.replace("cost = 20 #", "cost = 25 #").replace(`"6 / success_rate"`, "4"));
});

test("a value runs only once it is whole", async ({ page, wile }) => {
  const { api } = await editCamp(wile);
  const revision = async () => (await api("status")).revision;
  const first = await revision();
  await openItem(page, "cold");
  await control(page, "Max").selectText();
  for (const digit of "150") await type(page, control(page, "Max"), digit);
  await page.keyboard.press("Tab");
  await expect(standing(page)).toContainText("Unsaved");
  await expect.poll(revision).toBe(first + 1);
  await expect(page.locator("#facts").getByLabel("cold", { exact: true })).toHaveValue(/^60/);
});

test("Escape takes back what is typed in any field", async ({ page, wile }) => {
  await edit(wile, GUARD.replace("armed = false", `$&\nmood.values = ["calm"]`));
  for (const [item, label, before] of [
    ["draw", "Cost", "2"],
    ["draw", "Name", "draw"],
    ["ammo", "Max", "30"],
    ["mood", "Add a value", ""],
  ]) {
    await openItem(page, item);
    const field = control(view(page), label);
    await field.fill("7");
    await field.press("Escape");
    await expect(field).toHaveValue(before);
    await field.blur();
  }
  await expect(standing(page)).toContainText("All saved");
  await expect(button(page, "Undo")).toBeDisabled();
});

test("Escape leaves a file's text as it is typed, and Undo takes that back", async ({ page, wile }) => {
  await edit(wile, GUARD);
  await openItem(page, "npc.toml");
  const text = control(page, "Text of npc.toml");
  await text.fill(costing(7));
  await text.press("Escape");
  await frames(page);
  await expect(text).toHaveValue(costing(7));
  await text.press("Control+Enter");
  await button(page, "Undo").click();
  await expect(text).toHaveValue(GUARD);
});

test("Escape closes the completions first, and then takes a mistake away", async ({ page, wile }) => {
  await edit(wile, GUARD);
  await openItem(page, "draw");
  await control(page, "Cost").fill("am");
  await expect(view(page).getByRole("alert")).toContainText("unknown name");
  await page.keyboard.press("Escape");
  await expect(control(page, "Completions")).toHaveCount(0);
  await expect(control(page, "Cost")).toHaveValue("am");
  await page.keyboard.press("Escape");
  await expect(view(page).getByRole("alert")).toHaveCount(0);
});

test("a field that has the caret follows a hot reload", async ({ page, wile }) => {
  const { file, onDisk } = await edit(wile, GUARD);
  await openItem(page, "draw");
  await control(page, "Cost").click();
  await writeFile(file, costing(9));
  await expect(control(page, "Cost")).toHaveValue("9");
  await page.keyboard.type("5");
  await save(page);
  expect(await onDisk()).toBe(costing(95));
});

test("what is typed during a hot reload overwrites nothing", async ({ page, wile }) => {
  const { file, onDisk } = await edit(wile, GUARD);
  await openItem(page, "ammo");
  await control(page, "Max").fill("50");
  await writeFile(file, "[facts");
  await expect(view(page)).toContainText("not valid TOML");
  await writeFile(file, GUARD.replace("min = 0, max = 30", "min = -5, max = 40"));
  await expect(control(page, "Min")).toHaveValue("-5");
  await expect(control(page, "Max")).toHaveValue("50");
  await control(page, "Max").press("Enter");
  await expect(control(page, "On disk")).toContainText("40");
  await button(page, "Keep yours").click();
  await save(page);
  expect(await onDisk()).toBe(GUARD.replace("min = 0, max = 30", "min = -5, max = 50"));
});

test("what is typed outlasts a reload of the page", async ({ page, wile }) => {
  await edit(wile, GUARD);
  await openItem(page, "draw");
  await control(page, "Cost").fill("8");
  await frames(page);
  await page.reload();
  await expect(control(page, "Cost")).toHaveValue("8");
  await expect(standing(page)).toContainText("Unsaved");
});

test("the form that is left takes no more keys", async ({ page, wile }) => {
  await edit(wile, GUARD);
  await openItem(page, "draw");
  const shownAtOnce = await button(control(page, "Declarations"), "borrow").evaluate((item) => {
    item.click();
    return item.ownerDocument.querySelector(".sheet").getAttribute("aria-label");
  });
  expect(shownAtOnce).toBe("action borrow");
});
