// The studio on short screens, and its portrait.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { Character, portraitCrop } from "spritedoll/tools";
import { loadFolder } from "../../xtask/web/scripts/packs.js";
import { screenshot } from "./support/browser.js";
import { button, choice, download, slot, useStudio } from "./support/studio.js";

const open = useStudio();

for (const [width, height] of [
  [740, 360],
  [640, 320],
  [932, 430],
  [900, 560],
]) {
  test(`at ${width}x${height} a whole row of items is in sight, and the dyes in reach`, async () => {
    const page = await open("", { viewport: { width, height }, hasTouch: true });
    await page.getByLabel("Start from").selectOption("guard");
    await slot(page, "torso").check();
    await choice(page, "torso", "tunic").check();
    await page.locator("#shelf").evaluate((shelf) => shelf.scrollTo(0, 0));
    await screenshot(page, `studio-${width}x${height}`);
    const list = await page.locator("#items").boundingBox();
    const tile = await page.locator("#items .choice").first().boundingBox();
    assert(list.height >= tile.height && tile.height > 64, `${list.height} for ${tile.height}`);
    for (const id of ["#faction", "#mounts", "#search"]) {
      const box = await page.locator(id).boundingBox();
      assert(box.x + box.width <= width && box.y + box.height <= list.y, id);
    }
    assert(list.y + tile.height <= height);
    await choice(page, "leather dye", "dark").check();
    await page.getByLabel("Search items").fill("hat");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  });
}

test("the portrait takes the outline", async () => {
  const page = await open();
  await button(page, "Download").click();
  const portrait = async () =>
    PNG.sync.read((await download(page, "Download portrait")).bytes).data;
  const plain = await portrait();
  await page.getByLabel("Outline").check();
  const squire = new Character(await loadFolder("town"), { template: "squire" });
  const { data } = await squire.image({
    effects: { outline: true },
    rect: portraitCrop(squire),
    shadow: false,
  });
  assert(!plain.equals(Buffer.from(data)));
  assert.deepEqual(await portrait(), Buffer.from(data));
});
