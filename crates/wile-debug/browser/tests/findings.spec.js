import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { control, create, edit, editCamp, enter, GUARD, openItem, save, standing, view } from "./editing.js";
import { button, expect, test, WILE } from "./fixture.js";

test("the page is green only while the lints and the expectations pass", async ({ page, wile }) => {
  await editCamp(wile);
  const green = standing(page).locator(".good");
  await expect(green).toBeVisible();
  await openItem(page, "chop");
  await enter(control(page, "Effects 1 value"), "2");
  await expect(control(page, "Failed expectations")).toContainText(/expected the steps.*scene.toml:19/s);
  await expect(green).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(green).toBeVisible();

  await create(page, "fact", "spare");
  await expect(standing(page)).toContainText("1 warning");
  await openItem(page, "chop");
  await button(control(page, "Warnings"), /unused_fact/).click();
  await expect(page.getByRole("region", { name: "fact spare" })).toBeVisible();
});

test("deleting an action that an expectation names is finished in the file's text", async ({ page, wile }) => {
  const { root } = await editCamp(wile);
  await openItem(page, "pass_time");
  await button(page, "Delete this goal").click();
  await openItem(page, "whistle");
  await button(page, "Delete this action").click();
  await button(control(page, "Mistakes"), /unknown action/).click();
  await expect(control(page, "Text of scene.toml")).toBeFocused();
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("Delete");
  await expect(control(page, "Mistakes")).toHaveCount(0);
  await save(page);
  expect(String(execFileSync(WILE, ["test", root]))).toContain("3 expectations passed");
});

test("text that is typed while the file changes on disk is merged with the change", async ({ page, wile }) => {
  const { file, onDisk } = await edit(wile, GUARD);
  await openItem(page, "npc.toml");
  await control(page, "Text of npc.toml").fill(`# Mine\n${GUARD}`);
  await writeFile(file, `${GUARD}[goals.rest]\ndoes = "draw"\n`);
  await expect(button(page, "rest")).toBeVisible();
  await page.keyboard.press("Control+Enter");
  await expect(control(page, "Text of npc.toml")).toHaveValue(/^# Mine.*goals.rest/s);
  await save(page);
  expect(await onDisk()).toBe(`# Mine\n${GUARD}[goals.rest]\ndoes = "draw"\n`);
});

test("a file that is not TOML is mended in the page, and keeps its line endings", async ({ page, wile }) => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const { file, onDisk } = await edit(wile, GUARD);
  await writeFile(file, crlf(`${GUARD}[goals`));
  await button(control(page, "Mistakes"), "npc.toml:16").click();
  const mended = `${GUARD}# <img src=x onerror="throw 1">\n`;
  await control(page, "Text of npc.toml").fill(mended);
  await page.keyboard.press("Control+s");
  await expect(standing(page)).toContainText("All saved");
  expect(await onDisk()).toBe(crlf(mended));
  await openItem(page, "draw");
  await expect(control(view(page), "Cost")).toHaveValue("2");
});
