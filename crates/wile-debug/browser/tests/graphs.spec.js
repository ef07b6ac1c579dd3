import { button, drag, expect, frames, goTo, test } from "./fixture.js";

const view = (page) => page.getByRole("tabpanel");
const node = (page, name) => button(view(page), name);

test("the behavior graph shows the active path, and what holds", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3, tab: "behavior" });
  const active = async () => (await view(page).locator(".node.active .node-name").allTextContents()).sort();
  await expect.poll(active).toEqual(["rest", "root"]);
  await expect(node(page, "first combat").locator(".line")).toHaveClass(/fails/);
  await goTo(page, 6);
  await expect.poll(active).toEqual(["attack", "combat", "root"]);
  await expect(node(page, "first combat").locator(".line")).toHaveClass(/holds/);
  await expect(view(page).locator(".edge.active")).toHaveCount(2);
});

test("an agent that goes by priority has no behavior graph", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "bo", tab: "behavior" });
  await expect(view(page)).toContainText("bo chooses goals by priority");
});

test("goals and actions are coloured by what holds, and a node opens to its values", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 6, tab: "plans" });
  const needsRifle = node(page, "action shoot").locator(".line", { hasText: "armed" });
  await expect(needsRifle).toHaveClass(/fails/);
  await expect(node(page, "action take_rifle")).toHaveClass(/active/);
  await expect(node(page, "action punch")).not.toHaveClass(/active/);
  await goTo(page, 12);
  await expect(needsRifle).toHaveClass(/holds/);

  await button(page, "Fit the graph").click();
  await node(page, "goal eat").click();
  await expect(page.getByRole("region", { name: "Node" })).toContainText("hunger is 12");
  await expect(node(page, "action punch")).toHaveClass(/faded/);
  await expect(node(page, "action snack")).not.toHaveClass(/faded/);
});

test("a graph pans, zooms and fits", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3, tab: "behavior" });
  await button(page, "Fit the graph").click();
  await frames(page);
  const box = () => node(page, "first root").boundingBox();
  const fitted = await box();
  const { x, y } = await view(page).locator("svg.graph").boundingBox();
  await drag(page, { x: x + 10, y: y + 10 }, { x: x + 70, y: y + 10 });
  await expect.poll(async () => (await box()).x).toBeCloseTo(fitted.x + 60, 0);
  await page.mouse.wheel(0, 300);
  await expect.poll(async () => (await box()).width).toBeLessThan(fitted.width * 0.8);
  await button(page, "Fit the graph").click();
  await expect.poll(box).toEqual(fitted);
});

test("a breakpoint can be set on a node", async ({ page, wile }) => {
  const server = await wile.openLive("outpost", { agent: "ada", tab: "behavior" });
  await node(page, "goal attack").click();
  await button(page, "Pause when it starts").click();
  await expect(node(page, "goal attack").locator(".breakpoint")).toBeVisible();
  const breakpoints = async () => (await server.api("status")).live.breakpoints;
  await expect.poll(breakpoints).toEqual([{ on: "goal", name: "attack", agent: null }]);
});
