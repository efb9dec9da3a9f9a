// The demo on a phone, with nothing but a thumb.

import assert from "node:assert/strict";
import { test } from "node:test";
import { screenshot, useSite } from "./support/browser.js";

const open = useSite();

async function phone(width, height) {
  const viewport = { width, height };
  const page = await open("demo/", {
    viewport,
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  });
  await page.getByRole("alert").waitFor({ state: "hidden" });
  const button = (name) => page.getByRole("button", { name });
  const session = await page.context().newCDPSession(page);
  return {
    page,
    button,
    async touch(type, name) {
      const box = name && (await button(name).boundingBox());
      const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    },
    async saved() {
      await page.evaluate(() => localStorage.clear());
      await button("Save").tap();
      const text = await page.waitForFunction(() => localStorage.getItem("spritedoll-demo"));
      return JSON.parse(await text.jsonValue());
    },
  };
}

test("one player walks past the screen's width, and a sliding thumb turns", async () => {
  const { page, touch, saved } = await phone(320, 568);
  const x = async () => (await saved())[0].position[0];
  const start = await x();
  assert.equal((await saved()).length, 1);
  // With a second player standing by, the camera would stop the first within 170 pixels.
  for (let tries = 0; (await x()) > start - 200; tries++) {
    assert(tries < 20, "there is a wall");
    await touch("touchStart", "Left");
    await page.waitForTimeout(1000);
    await touch("touchEnd");
  }
  const far = await x();
  await touch("touchStart", "Left");
  await touch("touchMove", "Right");
  await page.waitForTimeout(2000);
  await touch("touchEnd");
  assert((await x()) > far);
  await screenshot(page, "demo-small");
  await page.keyboard.press("Enter");
  assert.equal((await saved()).length, 2);
});

test("held sideways the game has the whole height, and the help comes and goes", async () => {
  const { page, button, saved } = await phone(844, 390);
  const canvas = await page.locator("canvas").boundingBox();
  assert.equal(canvas.height, 390);
  /** How light the bottom of the canvas is, where the help's dark panel lies. */
  const lightness = async () => {
    await saved();
    return page.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, canvas.height - 6, canvas.width, 1);
      return data.reduce((sum, value, at) => sum + (at % 4 === 1 ? value : 0)) / canvas.width;
    });
  };
  assert((await lightness()) > 90);
  await button("Help").tap();
  assert((await lightness()) < 70);
  await button("Wardrobe").tap();
  await saved();
  await screenshot(page, "demo-sideways");
});

test("Random gives other looks on another visit", async () => {
  const looks = [];
  while (looks.length < 2) {
    const { page, button, saved } = await phone(390, 760);
    await button("Random").tap();
    looks.push((await saved())[0].character);
    await page.close();
  }
  assert.notDeepEqual(...looks);
});
