// What the tests of the Edit tab share.

import { execFileSync } from "node:child_process";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { button, expect, test, WILE } from "./fixture.js";

export const GUARD = `# A guard.
[facts]
ammo = { default = 0, min = 0, max = 30 }
armed = false

[actions.draw]
effects = "armed = true" # at once
cost = 2

[actions.borrow]
effects = "armed = true"
cost = 5

[goals.arm]
wants = "armed"
`;

/** Writes a file of the test's own, and opens the Edit tab on it. */
export async function edit(wile, text) {
  const file = test.info().outputPath("npc.toml");
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, text);
  return open(wile, file, file);
}

/** Opens the project that `wile init` writes. `file` is its domain. */
export function editCamp(wile) {
  const folder = test.info().outputPath("camp");
  execFileSync(WILE, ["init", folder]);
  return open(wile, path.join(folder, "scene.toml"), path.join(folder, "domain.toml"));
}

/** Opens a copy of the ambush. `file` has its guards. */
export async function editAmbush(wile) {
  const folder = test.info().outputPath("ambush");
  await cp(fileURLToPath(new URL("../../../../examples/ambush", import.meta.url)), folder, { recursive: true });
  return open(wile, path.join(folder, "scene.toml"), path.join(folder, "guards.toml"));
}

async function open(wile, root, file) {
  const onDisk = () => readFile(file, "utf8");
  return { ...(await wile.open(root, { tab: "edit" })), root, file, onDisk, original: await onDisk() };
}

export const view = (page) => page.locator("#view-edit");
export const control = (scope, label) => scope.getByLabel(label, { exact: true });
export const fieldNamed = (page, label) => control(view(page), `${label} field`);
export const standing = (page) => view(page).getByRole("status");
export const plan = (page) => page.locator("#now");
export const openItem = (page, name) => button(control(page, "Declarations"), name).click();

export async function create(page, noun, name) {
  await button(page, `New ${noun}`).click();
  await enter(control(page, `Name of the new ${noun}`), name);
  await expect(page.getByRole("region", { name: `${noun} ${name.replaceAll(" ", "_")}` })).toBeVisible();
}

export async function enter(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

/** Types, and waits until the server has checked the text. */
export async function type(page, input, text) {
  const isCheck = (response) => response.request().postData()?.includes('"check"') ?? false;
  await Promise.all([page.waitForResponse(isCheck), text === "" ? input.clear() : input.pressSequentially(text)]);
}

export async function save(page) {
  await button(page, "Save").click();
  await expect(standing(page)).toContainText("All saved");
}
