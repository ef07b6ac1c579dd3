import { readFile } from "node:fs/promises";
import { keepTexts, texts } from "./canvas.js";
import { control, create, edit, enter, openItem, plan, save, standing, view } from "./editing.js";
import { button, expect, fact, goTo, scenePath, selectedName, test } from "./fixture.js";

const BAKERY = await readFile(scenePath("bakery"), "utf8");
const row = (page, name) => page.locator(`#facts [data-fact="${name}"]`);
const offers = (page) => control(page, "Completions").locator("code");

test.beforeEach(keepTexts);

test("a recording shows the inventories, bookings and derived facts of each moment", async ({ page, wile }) => {
  await wile.openRecording("bakery", { agent: "ida", at: 0.5 });
  const bag = page.locator("#facts").getByRole("group", { name: "bag" });
  await expect(bag.locator(".entries .fact")).toHaveText(["coal1"]);
  await expect(page.locator("#facts [data-booking]")).toHaveText(["pantry[salt]1", "sack.stock2"]);
  await expect(row(page, "night")).toHaveText("nightfalse");
  await expect(row(page, "load")).toHaveAttribute("title", "load = sum(item, bag[it])");

  await button(page.locator("#facts"), "sack").click();
  await expect(row(page, "stock")).toContainText("booked: 2 by ida");
  await button(row(page, "stock"), "ida").click();
  await expect(selectedName(page)).toHaveText("ida");
  await goTo(page, 20);
  await expect(bag.locator(".entries .fact")).toHaveText(["bread1", "coal1"]);
  await expect(page.locator("#facts [data-booking]")).toHaveCount(0);
  await expect(row(page, "night")).toHaveText("nighttrue");
});

test("further targets are named with their steps", async ({ page, wile }) => {
  await wile.openRecording("bakery", { agent: "ida", at: 1 });
  await expect(plan(page).locator(".step .choice").first()).toHaveText("craft → hearth, bake");
  await expect(plan(page)).toContainText("borrow → salt");
  await expect(page.locator('.bar[title^="craft → quern, grind"]')).toHaveCount(1);
  const title = await page.locator('.bar[title^="craft → hearth, bake"]').getAttribute("title");
  await goTo(page, Number(/\n([\d.]+) to/.exec(title)[1]) + 0.5);
  await expect.poll(() => texts(page)).toContain("craft (bake)");
});

test("an entry is edited and added live", async ({ page, wile }) => {
  await wile.openLive("bakery", { agent: "ida" });
  await enter(fact(page, "bag[coal]"), "4");
  await expect(row(page, "bag[coal]")).toContainText("edited after this tick: 1 → 4");
  await button(page, "Add to bag").click();
  await expect(control(page, "Item to add to bag").locator("option")).toHaveText([
    /Add/,
    "bread",
    "flour",
    "grain",
    "salt",
  ]);
  await control(page, "Item to add to bag").selectOption("flour");
  await expect(fact(page, "bag[flour]")).toHaveValue("1");
  await expect(row(page, "load")).toHaveText("load5");
});

test("an entry can be supposed", async ({ page, wile }) => {
  await wile.openRecording("bakery", { agent: "ulf", at: 1, tab: "what-if" });
  await page.getByLabel("Fact 1").fill("bag[gr");
  await expect(page.locator('#what-if-facts option[value="bag[grain]"]')).toHaveCount(1);
  await page.getByLabel("Fact 1").fill("bag[grain]");
  await expect(page.getByLabel("Value 1")).toHaveValue("0");
  await enter(page.getByLabel("Value 1"), "1");
  await expect(page.locator(".verdict")).toContainText("There would be a plan: fill_order");
});

test("hundreds of items and recipes stay off the map", async ({ page, wile }) => {
  const more = `ware = { kind = "item", count = 200 }
method = { kind = "recipe", count = 500, facts = { needs = { ware_1 = 1 }, makes = { ware_2 = 1 } } }`;
  await wile.openText(BAKERY + more, { agent: "ida" });
  await expect(page.locator(".legend")).toContainText("707 objects not drawn");
  await expect
    .poll(async () => (await texts(page)).filter((text) => /^(sack|ulf|ware|method)/.test(text)).sort())
    .toEqual(["sack", "ulf"]);
  await button(page, /^Objects/).click();
  await expect(page.locator(".roster-row .name").first()).toHaveText("sack");
  await enter(page.getByLabel("Search objects"), "method_77");
  await expect(fact(page, "needs[ware_1]")).toHaveValue("1");
});

test("a derived fact is made, used, renamed and deleted", async ({ page, wile }) => {
  const { onDisk, original } = await edit(wile, BAKERY);
  await create(page, "derived fact", "stocked");
  const input = control(view(page), "Expression");
  await input.clear();
  await input.pressSequentially("any(pi");
  await expect(offers(page)).toHaveText(["pile"]);
  await input.press("Tab");
  await input.pressSequentially(", it.s");
  await expect(offers(page)).toHaveText(["it.stock"]);
  await input.press("Tab");
  await input.pressSequentially(" > 2)");
  await input.press("Enter");
  await expect(row(page, "stocked")).toHaveText("stockedtrue");

  await openItem(page, "fill_order");
  await button(page, "Add to When").click();
  await control(page, "When 1 fact").selectOption("stocked");
  await openItem(page, "stocked");
  await enter(control(view(page), "Name"), "plenty");
  await expect(row(page, "plenty")).toBeVisible();
  await save(page);
  expect(await onDisk()).toContain('plenty = "any(pile, it.stock > 2)"');
  expect(await onDisk()).toMatch(/when = \[?"plenty"/);

  await button(page, "Delete this derived fact").click();
  await expect(standing(page)).toContainText("1 mistake");
  await openItem(page, "fill_order");
  await button(page, "Remove When 1").click();
  await save(page);
  expect(await onDisk()).toBe(original);
});

test("further targets and durations have forms", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, BAKERY);
  await openItem(page, "craft");
  await expect(control(control(page, "Further target r"), "When 1 fact")).toHaveValue("r.made_at");
  await expect(control(page, "Effects 2 change")).toHaveValue("+=");
  await enter(control(page, "Add a target"), "fuel");
  const fuel = control(page, "Further target fuel");
  await button(fuel, "Add to When").click();
  await control(fuel, "When 1 fact").selectOption("bag[fuel]");
  await enter(control(fuel, "Nearest"), "9");
  await expect(plan(page)).toContainText("craft → hearth, bake, coal");

  await enter(control(page, "Add a target"), "r");
  await expect(view(page).getByRole("alert")).toContainText("The name r is taken");
  await button(page, "Stopping and waiting").click();
  await control(page, "Cooldown").pressSequentially("rand");
  await control(page, "Cooldown").press("Tab");
  await control(page, "Cooldown").pressSequentially("1, 2)");
  await enter(control(page, "Timeout"), "10 + load");
  await save(page);
  const text = await onDisk();
  expect(text).toMatch(/with.fuel = { target = "item", when = \["bag\[fuel\] >= 1"\], nearest = 9 }/);
  expect(text).toContain('cooldown = "random(1, 2)"\ntimeout = "10 + load"');

  await enter(control(fuel, "Name"), "tinder");
  await button(page, "Remove tinder").click();
  await save(page);
  expect(await onDisk()).not.toMatch(/fuel|tinder/);
});

test("an inventory is declared, booked and filled, and follows its item's name", async ({ page, wile }) => {
  const { onDisk } = await edit(wile, BAKERY);
  const form = view(page);
  await create(page, "fact", "cellar");
  await button(form, "Inventory").click();
  await button(control(form, "Shared"), "true").click();
  await button(control(form, "Reserves"), "true").click();
  await control(form, "Add to Entries").selectOption("coal");
  await enter(control(form, "Entries coal"), "7");
  await openItem(page, "hour");
  await button(control(form, "Wraps"), "false").click();
  await openItem(page, "ulf");
  await control(form, "Add to Facts").selectOption("bag");
  await control(form, "Add to Starting bag").selectOption("coal");
  await expect(fact(page, "bag[coal]")).toHaveValue("1");
  await expect(fact(page, "cellar[coal]")).toHaveValue("7");
  await openItem(page, "coal");
  await enter(control(form, "Name"), "peat");
  await expect(button(control(page, "Declarations"), "peat")).toBeVisible();
  await expect(fact(page, "cellar[peat]")).toHaveValue("7");
  await save(page);
  const text = await onDisk();
  expect(text).toContain('cellar = { per = "item", min = 0, shared = true, reserves = true }');
  expect(text).toContain("cellar = { peat = 7 }");
  expect(text.match(/bag = { peat = 1 }/g)).toHaveLength(2);
  expect(text).not.toMatch(/coal|wraps/);
});
