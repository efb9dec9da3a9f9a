// The examples on screens that have several pixels for each of CSS's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { screenshot, useSite } from "./support/browser.js";

const open = useSite();

for (const example of ["canvas", "pixi", "phaser"]) {
  test(`the ${example} example has the screen's own pixels, and picks by them`, async () => {
    const viewport = { width: 400, height: 500 };
    const page = await open(`examples/${example}/`, { viewport, deviceScaleFactor: 1.5 });
    const fits = () => {
      const canvas = document.querySelector("canvas");
      const box = canvas?.getBoundingClientRect();
      const isWhole = (side) => Math.abs(canvas[side] - box[side] * 1.5) <= 1;
      return (
        box?.width === innerWidth &&
        box.bottom <= innerHeight + 1 &&
        isWhole("width") &&
        isWhole("height")
      );
    };
    await page.waitForFunction(fits);
    await page.setViewportSize({ width: 600, height: 440 });
    await page.waitForFunction(fits);
    await page.waitForLoadState("networkidle");
    await screenshot(page, `${example}-dense`);

    await page.evaluate(async () => {
      const { Renderer } = await import("spritedoll");
      Renderer.prototype.pick = (...point) => void (globalThis.picked = point);
    });
    await page.locator("canvas").click({ position: { x: 500, y: 300 } });
    const [x, y] = await (await page.waitForFunction("globalThis.picked")).jsonValue();
    assert(Math.abs(x - 750) < 3 && Math.abs(y - 450) < 3, `${x}, ${y}`);
  });
}
