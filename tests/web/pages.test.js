// The demo and the examples, as a player meets them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { screenshot, useSite } from "./support/browser.js";

const open = useSite();
const WIDE = { viewport: { width: 1280, height: 720 } };
const NARROW = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

function forbidReading() {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    prototype.getImageData = () => {
      throw new Error("getImageData was called");
    };
  }
}

async function frames(page, count) {
  for (let n = 0; n < count; n++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

function countColors(png) {
  return new Set(new Uint32Array(Uint8Array.from(PNG.sync.read(png).data).buffer)).size;
}

/** The page is full of colours, they move, and it does not scroll. */
async function assertAlive(page, name) {
  await page.waitForLoadState("networkidle");
  await frames(page, 10);
  const first = await screenshot(page, name);
  assert(countColors(first) > 200, `${countColors(first)} colours`);
  await page.waitForTimeout(500);
  assert(!first.equals(await page.screenshot()), "nothing moves");
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

async function save(page) {
  await frames(page, 2);
  await page.keyboard.press("KeyK");
  await frames(page, 2);
  return page.evaluate(() => JSON.parse(localStorage.getItem("spritedoll-demo"))[0]);
}

test("the demo plays by keyboard, and loads its save after a reload", async () => {
  const page = await open("demo/", { ...WIDE, init: forbidReading });
  await assertAlive(page, "demo-wide");
  const start = await save(page);
  await page.keyboard.down("KeyA");
  await frames(page, 10);
  await page.keyboard.up("KeyA");
  await page.keyboard.press("KeyE");
  const changed = await save(page);
  assert(changed.position[0] < start.position[0]);
  assert.notDeepEqual(changed.character, start.character);
  assert.equal(changed.character.version, 1);

  await page.reload({ waitUntil: "networkidle" });
  await frames(page, 2);
  await page.keyboard.press("KeyL");
  assert.deepEqual(await save(page), changed);
  for (const key of ["Digit3", "Digit4", "KeyQ"]) await page.keyboard.press(key);
  await assertAlive(page, "demo-panels");
  const atlas = await page.screenshot({ clip: { x: 1000, y: 220, width: 200, height: 200 } });
  assert(countColors(atlas) > 30, "the atlas's page shows no pictures");
  await page.keyboard.press("Digit5");
  await assertAlive(page, "demo-cpu");
});

test("the demo plays by touch on a phone", async () => {
  const page = await open("demo/", NARROW);
  await assertAlive(page, "demo-narrow");
  const start = await save(page);
  await page.getByRole("button", { name: "Random" }).tap();
  assert.notDeepEqual((await save(page)).character, start.character);
  await page.getByRole("button", { name: "Wardrobe" }).tap();
  for (const key of ["Digit3", "Digit4"]) await page.keyboard.press(key);
  await assertAlive(page, "demo-narrow-panels");
});

for (const example of ["canvas", "pixi", "phaser"]) {
  test(`the ${example} example draws its village, and follows a resize`, async () => {
    const page = await open(`examples/${example}/`, { viewport: { width: 1100, height: 700 } });
    await assertAlive(page, example);
    await page.mouse.click(550, 400);
    await page.setViewportSize(NARROW.viewport);
    await page.waitForFunction(() => document.querySelector("canvas").width === innerWidth);
    await assertAlive(page, `${example}-narrow`);
  });
}
