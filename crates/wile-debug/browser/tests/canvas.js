// What the tests of the map share.

import { button, expect, frames, middleOf } from "./fixture.js";

// A canvas has no elements to look at, so this keeps the texts of its latest frame, and where they stand.
export function keepTexts({ page }) {
  return page.addInitScript(() => {
    const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...area) {
      window.painted = {};
      clearRect.apply(this, area);
    };
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      window.painted[text] = { x, y };
      fillText.call(this, text, x, y);
    };
  });
}

export const canvas = (page) => page.locator("canvas");
export const painted = (page) => page.evaluate(() => window.painted ?? {});
export const texts = async (page) => Object.keys(await painted(page));

export async function pixels(page) {
  await frames(page);
  return canvas(page).evaluate((element) => element.toDataURL());
}

/** Brings a member to the middle of the map, and returns that point. */
export async function centerOn(page, list, name) {
  await button(page, new RegExp(`^${list}`)).click();
  await page.getByRole("option", { name: new RegExp(`^${name}`) }).click();
  for (const isPressed of ["true", "false"]) {
    await button(page, "Follow the selection").click();
    await expect(button(page, "Follow the selection")).toHaveAttribute("aria-pressed", isPressed);
  }
  return middleOf(canvas(page));
}
