// Starts the real `wile debug` for a test, and fails the test if the page throws or breaks its content policy.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { test as base, expect } from "@playwright/test";

const beside = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const WILE = process.env.WILE ?? beside("../../../../target/debug/wile");
const YARD = path.join(path.dirname(WILE), "examples", "yard");

export { expect };

export function scenePath(name) {
  return beside(`../scenes/${name}.toml`);
}

async function stop(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, "exit");
}

function firstLine(child) {
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  return new Promise((resolve, reject) => {
    createInterface({ input: child.stdout }).once("line", resolve);
    child.once("error", reject);
    child.once("close", (status) => reject(new Error(`wile ended with status ${status}: ${errors}`)));
  });
}

export const test = base.extend({
  wile: async ({ page }, use, testInfo) => {
    const children = [];
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && problems.push(message.text()));

    async function start(program, args) {
      const child = spawn(program, args);
      children.push(child);
      let errors = "";
      child.stderr.on("data", (text) => (errors += text));
      const url = (await firstLine(child)).trim();
      const api = async (route) => (await fetch(`${url}api/${route}`)).json();
      return { url, api, child, errors: () => errors, stop: () => stop(child) };
    }

    async function visit(server, address) {
      await page.goto(`${server.url}#${new URLSearchParams(address)}`);
      await expect(page.locator("#now")).toBeVisible();
      return server;
    }

    const wile = {
      /** Serves a scene or a recording, paused. */
      serve: (file, port = 0, ...flags) => start(WILE, ["debug", file, "--port", String(port), "--paused", ...flags]),
      /** Serves the file, and opens the page on it. `address` may hold `agent`, `at` and `tab`. */
      open: async (file, address = {}, ...flags) => visit(await wile.serve(file, 0, ...flags), address),
      async openText(text, address) {
        await mkdir(testInfo.outputDir, { recursive: true });
        await writeFile(testInfo.outputPath("scene.toml"), text);
        return wile.open(testInfo.outputPath("scene.toml"), address);
      },
      /** Opens the page on examples/yard, a game that records too. `play` lets it run so many ticks. */
      async openGame(address = {}) {
        await mkdir(testInfo.outputDir, { recursive: true });
        const recording = testInfo.outputPath("yard.recording");
        const game = await visit(await start(YARD, [recording]), address);
        return { ...game, recording, play: (ticks, seconds) => game.child.stdin.write(`${seconds}\n`.repeat(ticks)) };
      },
      async record(scene, seconds, ...flags) {
        const file = testInfo.outputPath(`${scene}.recording`);
        await promisify(execFile)(WILE, [
          "run",
          scenePath(scene),
          "--seconds",
          `${seconds}`,
          "--quiet",
          "--record",
          file,
          ...flags,
        ]);
        return file;
      },
      openLive: (scene, address) => wile.open(scenePath(scene), address),
      openRecording: async (scene, address) => wile.open(await wile.record(scene, 30), address),
    };
    await use(wile);
    await Promise.all(children.map(stop));
    expect(problems).toEqual([]);
  },
});

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const momentField = (page) => page.getByLabel("Moment in seconds");
export const momentOf = async (page) => Number(await momentField(page).inputValue());
export const selectedName = (page) => page.locator("#answers .selection-head h2");
export const fact = (page, name) => page.locator("#facts").getByLabel(name, { exact: true });
export const openMenu = (page, name) => page.locator("summary", { hasText: name }).click();
export const runningGoal = (page) => page.locator("#now .plan-head .choice-name");

export async function goTo(page, seconds) {
  await momentField(page).fill(String(seconds));
  await momentField(page).press("Enter");
  await expect(page.locator("#now .answer-head")).toContainText(`at ${seconds.toFixed(2)} s`);
}

/** Expects the clock and the answers to show this moment. */
export async function expectMoment(page, text) {
  await expect(momentField(page)).toHaveValue(text);
  await expect(page.locator("#now .answer-head")).toContainText(`at ${text} s`);
}

export async function addBreakpoint(page, sort, name, scope = "all") {
  await openMenu(page, "Breakpoints");
  await button(page, sort).click();
  await page.getByLabel("Goal or step to break on").selectOption(name);
  await page.getByLabel("Agent to break for").selectOption(scope);
  await button(page, "Add breakpoint").click();
  await expect(page.getByRole("list", { name: "Breakpoints" })).toContainText(name);
  await page.keyboard.press("Escape");
}

/** Waits until the page has drawn what it knows. */
export function frames(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** `meanwhile` is done before letting go. */
export async function drag(page, from, to, meanwhile) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await meanwhile?.();
  await page.mouse.up();
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}
