// The demo on a phone, with nothing but a thumb.

import assert from "node:assert/strict";
import { test } from "node:test";
import { screenshot, useSite } from "./support/browser.js";

const open = useSite();

/** Waits until the game has taken in what was pressed. */
function nextFrame(page) {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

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
    /** Saves by the button, over this text if there is any. */
    async saved(over) {
      await page.evaluate((over) => {
        localStorage.clear();
        if (over) localStorage.setItem("spritedoll-demo", over);
      }, over);
      await button("Save").tap();
      const text = await page.waitForFunction((over) => {
        const text = localStorage.getItem("spritedoll-demo");
        return text !== over && text;
      }, over);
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

test("held sideways the game has the whole height", async () => {
  const { page, button, saved } = await phone(844, 390);
  assert.equal((await page.locator("canvas").boundingBox()).height, 390);
  await button("Ride").tap();
  await button("Wardrobe").tap();
  await saved();
  await screenshot(page, "demo-sideways");
});

test("the help names the buttons in letters that can be read, and covers nothing", async () => {
  for (const [width, height] of [
    [320, 568],
    [740, 360],
  ]) {
    const { page, button, saved } = await phone(width, height);
    const help = page.getByRole("list", { name: "Help" });
    await button("Help").tap();
    const text = await help.innerText();
    assert.match(text, /Wardrobe.*Ride/s);
    assert.doesNotMatch(text, /WASD|space|enter/i);
    assert((await help.evaluate((list) => parseFloat(getComputedStyle(list).fontSize))) >= 14);
    const [list, canvas] = [await help.boundingBox(), await page.locator("canvas").boundingBox()];
    assert(list.y + list.height <= canvas.y && canvas.height > height / 2);
    await saved();
    await screenshot(page, `demo-help-${width}`);
    await button("Help").tap();
    await help.waitFor({ state: "hidden" });
    await page.close();
  }
});

test("saving by touch keeps the second player, whether playing or only in the save", async () => {
  const together = await phone(390, 760);
  await together.page.keyboard.press("KeyP");
  await nextFrame(together.page);
  const both = await together.saved();
  assert.equal(both[1].is_away, false);
  await together.page.close();
  const alone = await phone(390, 760);
  const [, second] = await alone.saved(JSON.stringify(both));
  assert.deepEqual([second.is_away, second.character], [true, both[1].character]);
});

test("a rider is still on the horse after a visit ends", async () => {
  const { page, button, saved } = await phone(390, 760);
  await button("Ride").tap();
  const before = await saved();
  assert.equal(before[0].riding, 0);
  await page.reload();
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await button("Load").tap();
  await nextFrame(page);
  await button("Wardrobe").tap();
  assert.deepEqual(await saved(), before);
  await screenshot(page, "demo-rider");
});

test("in a small window the zoom goes out first, and moves nobody", async () => {
  const page = await open("demo/", { viewport: { width: 640, height: 400 } });
  await page.getByRole("alert").waitFor({ state: "hidden" });
  const zoom = (wanted) =>
    page.waitForFunction(
      (wanted) => document.querySelector("canvas").getContext("2d").getTransform().a === wanted,
      wanted,
    );
  await zoom(2);
  await screenshot(page, "demo-window");
  for (const wanted of [1, 2]) {
    await page.keyboard.press("Digit8");
    await zoom(wanted);
  }
  await page.keyboard.press("KeyK");
  const text = await page.waitForFunction(() => localStorage.getItem("spritedoll-demo"));
  assert.deepEqual(JSON.parse(await text.jsonValue())[1].position, [676, 404]);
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
