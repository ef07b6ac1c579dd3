import { button, drag, expect, fact, frames, goTo, test } from "./fixture.js";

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

test("a graph pans, unless Escape cancels that, and zooms and fits", async ({ page, wile }) => {
  await wile.openRecording("outpost", { agent: "ada", at: 3, tab: "behavior" });
  await button(page, "Fit the graph").click();
  await frames(page);
  const box = () => node(page, "first root").boundingBox();
  const fitted = await box();
  const { x, y } = await view(page).locator("svg.graph").boundingBox();
  const ends = [10, 70].map((offset) => ({ x: x + offset, y: y + 10 }));
  await drag(page, ...ends, async () => {
    await expect.poll(box).not.toEqual(fitted);
    await page.keyboard.press("Escape");
  });
  await expect.poll(box).toEqual(fitted);
  await drag(page, ...ends);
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

const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index));

test("of many goals, the running one shows until another is picked", async ({ page, wile }) => {
  const chores = numbered(76, (n) => `actions.a${n} = {}\ngoals.g${n} = { does = "a${n}", priority = ${n} }`);
  await wile.openText(chores.join("\n"), { tab: "plans" });
  await expect(view(page).locator(".node-name")).toHaveText(["g75", "a75"]);
  await page.getByLabel("Goal to show").selectOption("g12");
  await expect(view(page).locator(".node-name")).toHaveText(["g12", "a12"]);
  await expect(node(page, "goal g12")).toBeInViewport({ ratio: 1 });
});

test("a need that nothing serves is marked, and within leads to the moves", async ({ page, wile }) => {
  await wile.openText(
    `facts = { fed = false, coin = false }
kinds.stall = {}
actions.walk.moves = true
actions.buy = { target = "stall", within = 2, requires = "coin", effects = "fed = true" }
goals.eat.wants = "fed"`,
    { tab: "plans" },
  );
  await expect(view(page).locator(".line:has(.unserved) text")).toHaveText("requires coin");
  await node(page, "action buy").click();
  await expect(page.getByRole("region", { name: "Node" })).toContainText("No action serves this");
  await expect(node(page, "action walk")).not.toHaveClass(/faded/);
});

test("the active path stays in view as it moves through a large behavior graph", async ({ page, wile }) => {
  const branches = numbered(
    40,
    (n) => `graph.n${n} = { while = "stage == ${n}", first = "g${n}" }\ngoals.g${n}.does = "wait"`,
  );
  const root = `graph.root.first = ${JSON.stringify(numbered(40, (n) => `n${n}`))}`;
  await wile.openText(
    ["facts.stage = 0", "actions.wait = {}", 'types.npc.graph = "root"', root, ...branches].join("\n"),
    {
      tab: "behavior",
    },
  );
  for (const stage of [39, 20, 1]) {
    await fact(page, "stage").fill(String(stage));
    await fact(page, "stage").press("Enter");
    await button(page, "Play").click();
    await expect(node(page, `goal g${stage}`)).toHaveClass(/active/);
    await button(page, "Pause").click();
    for (const name of [`first n${stage}`, `goal g${stage}`])
      await expect(node(page, name)).toBeInViewport({ ratio: 0.99 });
  }
});

test("a breakpoint on one option of an action is on the action", async ({ page, wile }) => {
  const server = await wile.openText('actions.shoot.options = [{ name = "aimed" }]\ngoals.fight.does = "shoot"', {
    tab: "plans",
  });
  await node(page, "action shoot:aimed").click();
  await button(page, "Pause when it starts").click();
  await expect.poll(async () => (await server.api("status")).live.breakpoints).toMatchObject([{ name: "shoot" }]);
});
