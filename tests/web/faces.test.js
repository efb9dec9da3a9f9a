// Blinking, talking and expressions, in the package and in the studio.

import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { Character, Face, loadPack, Scene, sceneImage } from "spritedoll/tools";
import { PACKS } from "../../xtask/web/scripts/packs.js";
import { SITE } from "../../xtask/web/scripts/site.js";
import { needsArt } from "./support/art.js";
import { screenshot } from "./support/browser.js";
import * as studio from "./support/studio.js";

const open = studio.useStudio();
const town = await loadPack(join(SITE, "packs/town.sdoll"));
const squire = new Character(town, { template: "squire" });
const rect = { x: -32, y: -46, width: 64, height: 64 };

test("a sprite shows what a face of the same seed does, and its save holds none of it", async () => {
  assert.deepEqual([town.expressions, town.canTalk], [["happy", "cross"], true]);
  const [scene, face, saved, seen] = [new Scene(town), new Face(9), squire.toJson(), new Set()];
  const sprite = scene.insert(squire, { faceSeed: 9, expression: "cross", talking: true });
  Object.assign(face, { expression: "cross", talking: true });
  for (let step = 0; step < 140; step++) {
    scene.advance(50);
    face.advance(50);
    const wanted = await squire.image({ face, time: sprite.elapsed, rect });
    assert.deepEqual((await sceneImage(scene, rect)).data, wanted.data);
    seen.add((await squire.portrait({ face })).data.join());
  }
  assert(seen.size >= 3, "the mouth opens and shuts, and the eyes blink");
  assert.deepEqual([sprite.expression, sprite.talking, squire.toJson()], ["cross", true, saved]);
});

test("a portrait takes an expression and a size, and a wrong name is explained", async () => {
  const [plain, happy] = [await squire.portrait(), await squire.portrait({ expression: "happy" })];
  assert.notDeepEqual(happy.data, plain.data);
  const { width, height } = await squire.portrait({ fit: { width: 70, height: 90 } });
  assert.deepEqual([width, height], [70, 70]);
  await assert.rejects(squire.portrait({ expression: "hapy" }), /did you mean "happy"/);
});

/** Waits until the preview has shown this many different pictures. */
function showsPictures(page, count) {
  const hasShown = ([seen, count]) =>
    (globalThis[seen] ??= new Set()).add(document.querySelector("#figure").toDataURL()).size >=
    count;
  return page.waitForFunction(hasShown, [`seen${count}`, count], { timeout: 60_000 });
}

test("the studio shows an expression, and leaves it out of the save", async () => {
  const page = await open();
  const saved = await studio.saveOf(page);
  await page.getByRole("combobox", { name: "Expression" }).selectOption("happy");
  await studio.assertShows(page, squire, { action: "walk", expression: "happy" });
  assert.deepEqual(await studio.saveOf(page), saved);
});

test("the painted boy dresses, blinks and talks in the studio", needsArt, async (t) => {
  const [art, folder] = [resolve("../shared/art/painted-boy"), studio.scratchFolder(t)];
  assert(existsSync(art));
  cpSync(art, folder, { recursive: true });
  cpSync(join(PACKS, "painted-boy/pack.toml"), join(folder, "pack.toml"));
  const page = await open();
  await studio.drop(page, folder);
  await studio.packNamed(page, "Painted boy");
  await studio.slot(page, "jacket").check();
  await studio.choice(page, "jacket", "green hoodie").check();
  await page.getByRole("combobox", { name: "Expression" }).selectOption("uneasy");
  await page.locator("#backdrop[aria-busy=false]").waitFor();
  await screenshot(page, "studio-painted");
  await studio.button(page, "Play").click();
  await showsPictures(page, 2);
  await studio.button(page, "Talk").click();
  await showsPictures(page, 5);
});
