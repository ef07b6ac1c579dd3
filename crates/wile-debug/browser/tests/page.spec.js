import { readFile, writeFile } from "node:fs/promises";
import { button, expect, frames, momentOf, runningGoal, scenePath, selectedName, test } from "./fixture.js";

async function visitEveryTab(page, check) {
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await expect(page.getByRole("tabpanel", { name: await tab.textContent() })).not.toBeEmpty();
    await frames(page);
    await check();
  }
}

test("names and messages that are HTML stay text", async ({ page, wile }) => {
  await wile.openRecording("markup", { at: 3.5 });
  await expect(selectedName(page)).toHaveText("<script>agent</script>");
  await expect(runningGoal(page)).toHaveText("<b>greet</b>");
  await expect(page.locator("#now")).toContainText("<i>wave</i> → <marquee>spot</marquee>");
  await expect(page.locator("#now")).toContainText("<u>lift</u>");
  await expect(page.locator("#why-not")).toContainText("<s>never</s>");
  await expect(page.locator(".said").first()).toHaveAttribute("title", /<img src=x/);
  await page.locator(".earlier-head").first().click();

  const injected = page.locator("body").locator("script, img, i, u, s, q, em, marquee, b:not(.number)");
  await visitEveryTab(page, () => expect(injected).toHaveCount(0));
  await page.getByRole("tab", { name: "Behavior" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("<em>root</em>");
  await expect(page).not.toHaveTitle("taken");
});

test("the page asks only its own server, one request of each sort at a time", async ({ page, wile }) => {
  await page.addInitScript(() => {
    const send = window.fetch;
    const inFlight = new Set();
    window.overlapping = [];
    window.fetch = async (url, options) => {
      const [sort] = url.split("?");
      if (inFlight.has(sort)) window.overlapping.push(sort);
      inFlight.add(sort);
      // Slower than the polling, so that requests would pile up if they could.
      await new Promise((resolve) => setTimeout(resolve, sort === "api/status" ? 0 : 400));
      return send(url, options).finally(() => inFlight.delete(sort));
    };
  });
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  const server = await wile.openLive("outpost", { tab: "plans" });
  await button(page, "Play").click();
  await expect.poll(() => momentOf(page)).toBeGreaterThan(2);
  expect(await page.evaluate(() => window.overlapping)).toEqual([]);
  expect([...origins]).toEqual([new URL(server.url).origin]);
});

test("a lost server is announced, and the page recovers when it is back", async ({ page, wile }) => {
  const server = await wile.openLive("outpost");
  await server.stop();
  await expect(page.getByRole("alert")).toContainText("The server is gone");
  await expect(selectedName(page)).toHaveText("ada");
  await wile.serve(scenePath("crowd"), new URL(server.url).port);
  await expect(selectedName(page)).toHaveText("walker_1");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a recording that was cut off opens with a notice", async ({ page, wile }) => {
  const file = await wile.record("outpost", 30);
  await writeFile(file, (await readFile(file)).subarray(0, -7));
  await wile.open(file);
  await expect(page.getByRole("alert")).toContainText("cut off");
  await button(page, "Dismiss").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("every control has a name", async ({ page, wile }) => {
  await wile.openLive("outpost");
  const unnamed = /^\s*- (button|textbox|searchbox|combobox|slider|listbox|tab)(?! ")\b.*$/gm;
  await visitEveryTab(page, async () => expect((await page.locator("body").ariaSnapshot()).match(unnamed)).toBeNull());
});

for (const [width, height] of [
  [960, 700],
  [1280, 720],
  [1920, 1080],
]) {
  test(`nothing spills out of its panel at ${width}x${height}`, async ({ page, wile }) => {
    await page.setViewportSize({ width, height });
    await wile.openLive("outpost");
    const panels = page.locator(
      "html, #header, .roster-tools, .answer-head, #transport, .toolbar, .legend, .answer-tools, .scroll, .suppose",
    );
    const spilling = (all) =>
      all.filter((panel) => panel.scrollWidth > panel.clientWidth).map((panel) => panel.id || panel.className);
    await page.getByRole("tab", { name: "What if" }).click();
    await button(page, "Add an event").click();
    await button(page, "Compare").click();
    await expect(page.locator(".verdict")).toBeVisible();
    await visitEveryTab(page, async () => expect(await panels.evaluateAll(spilling)).toEqual([]));
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
  });
}
