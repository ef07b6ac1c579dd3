import { canvas, centerOn, keepTexts, pixels, texts } from "./canvas.js";
import { button, drag, expect, fact, goTo, middleOf, openMenu, runningGoal, test } from "./fixture.js";

test.beforeEach(keepTexts);

// The cow stands as far beyond the fence as ann stands before it, so that the map is centred on the fence.
const FENCE = `kinds.cow = {}
actions = { walk = { moves = true, cost = "distance" }, milk = { target = "cow", within = 0 } }
goals.dairy.does = "milk"
walls."<b>fence</b>" = [[3, -4], [3, 4]]
agents.ann = {}
objects.daisy = { kind = "cow", at = [6, 0] }`;

/** Round a fitted map, in pixels. */
const MARGIN = 40;
const roughly = ([x, y]) => [x, y].map((axis) => Number(axis.toFixed(1)));

async function openFence(page, wile) {
  const server = await wile.openText(FENCE, { agent: "ann" });
  await expect.poll(() => texts(page)).toContain("daisy");
  const middle = await middleOf(canvas(page));
  const world = () => server.api("world");
  const scale = ((await canvas(page).boundingBox()).height - 2 * MARGIN) / 8;
  const spot = (x, y) => ({ x: middle.x + (x - 3) * scale, y: middle.y - y * scale });
  return { world, spot, fence: async () => (await world()).walls[0].points.map(roughly) };
}

test("a wall is named, and dragging its end changes the route", async ({ page, wile }) => {
  const { world, spot, fence } = await openFence(page, wile);
  await page.mouse.move(spot(3, 1).x, spot(3, 1).y);
  await expect(page.getByRole("tooltip")).toHaveText("<b>fence</b> wall");
  await drag(page, spot(3, 4), spot(3, 1));
  await expect.poll(fence).toEqual([
    [3, -4],
    [3, 1],
  ]);
  await expect.poll(async () => roughly((await world()).ways[0].moves[0][1])).toEqual([3, 1]);
});

test("a wall is dragged whole by its line, and Escape cancels that", async ({ page, wile }) => {
  const { spot, fence } = await openFence(page, wile);
  await drag(page, spot(3, 1), spot(5, 1), () => page.keyboard.press("Escape"));
  await drag(page, spot(3, 1), spot(4, 2));
  await expect.poll(fence).toEqual([
    [4, -3],
    [4, 5],
  ]);
});

test("a recording has the walls of each moment, which cannot be dragged", async ({ page, wile }) => {
  await wile.openRecording("rooms", { agent: "cook", at: 5 });
  await expect.poll(() => texts(page)).toContain("oven");
  const { width, height } = await canvas(page).boundingBox();
  const [middle, scale] = [
    await middleOf(canvas(page)),
    Math.min((width - 2 * MARGIN) / 20, (height - 2 * MARGIN) / 12),
  ];
  const hatch = { x: middle.x - 3 * scale, y: middle.y - 5.3 * scale };
  const point = () => page.mouse.move(hatch.x, hatch.y);
  await point();
  await expect(page.getByRole("tooltip")).toHaveText("hatch wall");
  await expect(canvas(page)).not.toHaveClass("over-movable");
  await goTo(page, 7);
  await point();
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

test("remembered places and ranges are drawn and named, and can be hidden", async ({ page, wile }) => {
  await wile.openRecording("rooms", { agent: "guard", at: 3 });
  await expect(page.locator("#facts [data-fact=heard_at]")).toContainText("[15, 10]");
  await expect.poll(() => texts(page)).toEqual(expect.arrayContaining(["heard_at", "post"]));
  await button(page, "Places").click();
  await expect.poll(() => texts(page)).not.toContain("heard_at");

  await goTo(page, 8);
  await expect.poll(() => texts(page)).toContain("beyond 4");
  await button(page, "Labels").click();
  const shown = await pixels(page);
  await button(page, "Ranges").click();
  expect((await pixels(page)) === shown).toBe(false);
  await page.getByRole("tab", { name: "Goals & actions" }).click();
  await expect(page.locator("title", { hasText: "beyond 4" })).toContainText("burglar is 4.00 away");
});

test("a place is set under Facts, and an event is raised at one", async ({ page, wile }) => {
  await wile.openLive("rooms");
  await centerOn(page, "Agents", "guard");
  await expect(fact(page, "heard_at")).toHaveValue("none");
  await fact(page, "heard_at").fill("oven");
  await fact(page, "heard_at").press("Enter");
  await expect(fact(page, "heard_at")).toHaveValue("[11, 10]");

  await openMenu(page, "Events");
  await page.getByLabel("Place of the event").fill("[16, 4]");
  await button(page, "Raise").click();
  await page.keyboard.press("Escape");
  await button(page, "Step forward").click();
  await expect(fact(page, "heard_at")).toHaveValue("[16, 4]");
  await expect(runningGoal(page)).toHaveText("investigate");
});

test("what if takes a place, and plans round the walls", async ({ page, wile }) => {
  await wile.openRecording("rooms", { agent: "guard", at: 1, tab: "what-if" });
  const changed = page.getByRole("region", { name: "Fresh, changed" });
  await page.getByLabel("Fact 1").fill("heard_at");
  await expect(page.getByLabel("Value 1")).toHaveValue("none");
  await page.getByLabel("Value 1").fill("[15, 10]");
  await button(page, "Compare").click();
  await expect(changed.locator(".step .choice")).toHaveText(["look → [15, 10]", "walk → [15, 10]"]);
  // 4 to the study's door and 5 on, less the range. The straight line would cost 8.04.
  await expect(changed.locator(".step .cell").last()).toHaveText("8.5");

  await button(page, "Add an event").click();
  await page.getByLabel("Place 1").fill("[30, 30]");
  await button(page, "Compare").click();
  await expect(changed.getByRole("group", { name: "investigate" })).toContainText(/no.path/);
});
