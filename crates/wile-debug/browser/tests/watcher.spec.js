import { mkdir, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { control, edit, editCamp, enter, GUARD, openItem, plan, save, standing } from "./editing.js";
import { button, expect, test } from "./fixture.js";

const costing = (cost) => GUARD.replace("cost = 2", `cost = ${cost}`);

test("a broken edit on disk is shown, and a good one saved by rename is reloaded", async ({ page, wile }) => {
  const { file, errors } = await edit(wile, GUARD);
  await writeFile(file, costing('"amo"'));
  await expect(page.locator("#banners")).toContainText("npc.toml:8:9: unknown name");
  await expect.poll(errors).toContain("npc.toml:8:9");
  await expect(plan(page)).toContainText("draw");

  await writeFile(`${file}.new`, costing(20));
  await rename(`${file}.new`, file);
  await expect(plan(page)).toContainText("borrow");
  await expect(page.locator("#banners")).toBeEmpty();
});

test("a newly included file is watched, even before its folder exists", async ({ page, wile }) => {
  const { file } = await edit(wile, GUARD);
  const extra = path.join(path.dirname(file), "more", "extra.toml");
  await writeFile(file, `include = "more/extra.toml"\n${GUARD}`);
  await expect(page.locator("#banners")).toContainText("cannot include");
  await mkdir(path.dirname(extra));
  for (const [name, cost] of [
    ["grab", 1],
    ["conjure", 0.1],
  ]) {
    await writeFile(extra, `[actions.${name}]\neffects = "armed = true"\ncost = ${cost}\n`);
    await expect(plan(page)).toContainText(name);
  }
});

test("a change on disk is merged with unsaved edits, and undo leaves it alone", async ({ page, wile }) => {
  const { file, onDisk, original } = await editCamp(wile);
  await openItem(page, "chop");
  await enter(control(page, "Cost"), "7");
  await expect(standing(page)).toContainText("Unsaved: domain.toml");
  const theirs = (logs) => original.replace("logs += 1", `logs += ${logs}`);
  for (const logs of ["2", "3"]) {
    await rename(file, `${file}~`);
    await expect(page.locator("#banners")).toContainText("domain.toml is missing");
    await writeFile(file, theirs(logs));
    await expect(control(page, "Effects 1 value")).toHaveValue(logs);
  }
  await save(page);
  expect(await onDisk()).toBe(theirs(3).replace("cost = 2", "cost = 7"));
  await button(page, "Undo").click();
  await expect(control(page, "Cost")).toHaveValue("2");
  await save(page);
  expect(await onDisk()).toBe(theirs(3));
});

test("where they collide both are shown, and nothing is saved until one is picked", async ({ page, wile }) => {
  const { file, onDisk } = await edit(wile, GUARD);
  await openItem(page, "draw");
  await enter(control(page, "Cost"), "3");
  await expect(standing(page)).toContainText("Unsaved: npc.toml");
  await writeFile(file, costing(4));
  await expect(page.locator("#banners")).toContainText("npc.toml has changed on disk");
  await expect(control(page, "Yours")).toContainText("3");
  await expect(control(page, "On disk")).toContainText("4");
  await button(page, "Save").click();
  await expect(page.locator("#toast")).toContainText("Nothing was saved");
  expect(await onDisk()).toBe(costing(4));

  await button(page, "Take this").click();
  await expect(control(page, "Cost")).toHaveValue("4");
  await expect(page.locator("#banners")).toBeEmpty();
  await button(page, "Undo").click();
  await button(page, "Keep yours").click();
  await save(page);
  expect(await onDisk()).toBe(costing(3));
});

test("a file that is gone can be put back", async ({ page, wile }) => {
  const { file, onDisk } = await edit(wile, GUARD);
  await openItem(page, "draw");
  await rename(file, `${file}~`);
  await expect(control(page, "Conflicts")).toContainText("npc.toml is missing");
  await enter(control(page, "Cost"), "3");
  await button(page, "Put it back").click();
  await save(page);
  expect(await onDisk()).toBe(costing(3));
});

for (const isReloaded of [false, true]) {
  test(`unsaved edits outlast the server${isReloaded ? " and the page" : ""}`, async ({ page, wile }) => {
    const { file, onDisk, url, stop } = await edit(wile, GUARD);
    await openItem(page, "draw");
    await enter(control(page, "Cost"), "3");
    await expect(standing(page)).toContainText("Unsaved: npc.toml");
    await stop();
    await openItem(page, "borrow");
    await enter(control(page, "Cost"), "6");
    await expect(standing(page)).toContainText("Waiting for the server");
    const address = page.url();
    if (isReloaded) await page.goto("about:blank");
    await writeFile(file, GUARD.replace("max = 30", "max = 40"));
    await wile.serve(file, new URL(url).port);
    if (isReloaded) await page.goto(address);
    await expect(standing(page)).toContainText("Unsaved: npc.toml");
    await save(page);
    expect(await onDisk()).toBe(costing(3).replace("cost = 5", "cost = 6").replace("max = 30", "max = 40"));
  });
}

test("a restart plays the scene from its start, and keeps unsaved edits", async ({ page, wile }) => {
  const { api } = await edit(wile, GUARD);
  await openItem(page, "draw");
  await page.keyboard.press("ArrowRight");
  await expect.poll(async () => (await api("status")).end).toBeGreaterThan(0);
  await enter(control(page, "Cost"), "20");
  await button(page, "Restart scene").click();
  await expect.poll(async () => (await api("status")).end).toBe(0);
  await expect(plan(page)).toContainText("borrow");
  await expect(control(page, "Cost")).toHaveValue("20");
});
