// A mount in the studio: on the stage, in the address, and in all that is downloaded.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { bakeFor, bakeGif, bakeSheet, Character, Scene, sceneImage } from "spritedoll/tools";
import { loadFolder } from "../../xtask/web/scripts/packs.js";
import { screenshot } from "./support/browser.js";
import { folderOf, picture } from "./support/sketch.js";
import {
  assertShows,
  button,
  choice,
  copyOf,
  download,
  drop,
  edit,
  opaque,
  packNamed,
  pixelsOf,
  useStudio,
} from "./support/studio.js";

const open = useStudio();
const town = await loadFolder("town");
const [squire, scout, mount] = ["squire", "scout", "horse"].map(
  (template) => new Character(town, { template }),
);

async function riding() {
  const page = await open();
  await page.getByLabel("Mount").selectOption("On horse");
  return page;
}

/** What a game shows, with each of the two playing an action of its own. */
async function inScene(rider, mount, [ofRider, ofMount], time, direction) {
  const scene = new Scene(rider.pack);
  const horse = scene.insert(mount, { x: 60, y: 90, direction, action: ofMount });
  scene.attach(scene.insert(rider, { action: ofRider }), horse, "saddle");
  scene.advance(time);
  return opaque(await sceneImage(scene, { width: 120, height: 120 }));
}

const colorsOf = (image) => new Set(opaque(image).map((pixel) => pixel.split(":")[1]));
const ofRider = colorsOf(await squire.image());
const coat = [...colorsOf(await mount.image())].filter((color) => !ofRider.has(color));

function assertHasHorse(bytes, name) {
  const colors = colorsOf(PNG.sync.read(Buffer.from(bytes)));
  assert(coat.length > 2 && coat.every((color) => colors.has(color)), name);
}

test("the mount is in the address, and outlasts a reload", async () => {
  const page = await riding();
  await page.waitForURL(/mount=horse/);
  await assertShows(await open(new URL(page.url()).hash), squire, { action: "walk", mount });
  await page.reload();
  await assertShows(page, squire, { action: "walk", mount });
  assert.equal(await page.getByLabel("Mount").inputValue(), "On horse");
  await page.evaluate(() => (location.hash = location.hash.replace("mount=horse&", "")));
  await page.waitForFunction(() => document.querySelector("#mounts").selectedIndex === 0);
  await assertShows(page, squire, { action: "walk" });
});

test("Layers lists the mount's among the rider's, and together they are the picture", async () => {
  const page = await riding();
  await button(page, "Layers").click();
  await page.locator("#layers").getByText("horse (front)").waitFor();
  await screenshot(page, "studio-riding-layers");
  const names = await page.locator("#layers li").allTextContents();
  const order = ["cape", "horse", "body", "horse (front)"].map((name) => names.indexOf(name));
  assert(
    order.every((at, n) => at > (order[n - 1] ?? 0)),
    names.join(),
  );
  assert.equal(names.filter((name) => name === "shadow").length, 1);
  const layers = await Promise.all((await page.locator("#layers canvas").all()).map(pixelsOf));
  const stacked = layers.reduce((under, { data }) => {
    for (let at = 0; at < data.length; at += 4)
      if (data[at + 3] === 255) data.copy(under.data, at, at, at + 4);
    return under;
  });
  assert.deepEqual(opaque(stacked), opaque(await squire.image({ action: "walk", mount })));
});

test("in an action that the horse lacks it stands, and the spear still thrusts", async () => {
  const page = await riding();
  await page.getByLabel("Start from").selectOption("scout");
  await choice(page, "Action", "attack").check();
  await choice(page, "Direction", "left").check();
  await page.getByRole("slider", { name: "Frame" }).fill("3");
  await page.getByText("“horse” has no attack").waitFor();
  await page.locator("#backdrop[aria-busy=false]").waitFor();
  await screenshot(page, "studio-riding-attack");
  const shown = opaque(await pixelsOf(page.locator("#figure")));
  assert.deepEqual(shown, await inScene(scout, mount, ["thrust", "idle"], 260, "left"));
  await button(page, "Download").click();
  await page.getByLabel("Actions in the sheet").selectOption("shown");
  const { frames } = JSON.parse((await download(page, "Download frame data")).bytes);
  const durations = Object.values(frames).map(({ duration }) => duration);
  assert.deepEqual(durations.slice(0, 6), [70, 140, 40, 70, 110, 70]);
  await page.keyboard.press("Escape");
  await choice(page, "Action", "walk").check();
  await page.locator("#standing").waitFor({ state: "hidden" });
});

test("every download that draws has the mount", async () => {
  const page = await riding();
  await button(page, "Download").click();
  for (const layout of ["grid", "atlas"]) {
    await page.getByLabel("Layout").selectOption(layout);
    const { bytes, name } = await download(page, "Download sheet");
    assertHasHorse(bytes, name);
    assert(bytes.equals((await bakeSheet(squire, { layout, mount })).png));
  }
  assertHasHorse((await download(page, "Download portrait")).bytes, "portrait");
  await page.getByLabel("Background", { exact: true }).uncheck();
  await page.getByLabel("Zoom").selectOption("1");
  const { bytes: gif } = await download(page, "Download GIF");
  assert(gif.equals(await bakeGif(squire, { actions: ["walk"], mount })));
  assert(gif.includes(Buffer.from(coat[0].split(",").map(Number))));

  const zipFor = async (engine) => {
    await page.getByLabel("Engine", { exact: true }).selectOption({ value: engine });
    return {
      ...unzipSync(new Uint8Array((await download(page, "Download for the engine")).bytes)),
    };
  };
  for (const engine of ["godot4", "godot3", "phaser", "pixi", "tiled"]) {
    const files = await zipFor(engine);
    const baked = await bakeFor(squire, engine, { mount });
    assert.deepEqual(files, Object.fromEntries(baked.map(({ name, bytes }) => [name, bytes])));
    assertHasHorse(Object.entries(files).find(([name]) => name.endsWith(".png"))[1], engine);
  }
  const scenes = Object.keys(await zipFor("godot4 layers")).filter((name) =>
    name.endsWith(".tscn"),
  );
  assert.deepEqual(scenes, ["character.tscn", "character-mount-horse.tscn"]);
});

test("whoever drew the mount is credited", async (t) => {
  const folder = copyOf(t, "town", "stable");
  edit(join(folder, "pack.toml"), (text) =>
    text
      .replace('"town"', '"stable"')
      .replace(
        /^credits = (.*)$/m,
        'credits = [{ files = "mounts/*", authors = "A Farrier", licenses = "GPL-3.0" }, $1]',
      ),
  );
  const page = await open();
  await drop(page, folder);
  await packNamed(page, "stable");
  for (const [seat, isCredited] of [
    ["On foot", false],
    ["On horse", true],
  ]) {
    await page.getByLabel("Mount").selectOption(seat);
    await button(page, "Download").click();
    const summary = await page.locator("#credit-summary").textContent();
    const text = String((await download(page, "Download credits")).bytes);
    assert.deepEqual(
      [summary, text].map((it) => it.includes("A Farrier")),
      [isCredited, isCredited],
    );
    await page.keyboard.press("Escape");
  }
});

const PAIR = {
  "body/man.png": picture(16, 16, [0, 2, 16, 1, 0x0000ff]),
  "body/horse.png": picture(16, 16, [0, 14, 16, 1, 0xff0000]),
};

test("on a frame with no seat the rider is on the mount's origin, as in a scene", async (t) => {
  const folder = folderOf(t, "gap", {
    ...PAIR,
    "pack.toml": `format = 1\nname = "gap"\ncell = 16\nactions = { walk = { frames = 3, ms = 100 }, ride = 1 }
      slots.body = { files = "body/{item}.png", still = true, required = true, default = "man" }
      items.horse = { seats = { saddle = "ride" }, tracks.saddle.walk = [[0, -8], [0, -8], []] }
      templates = { man.wear = ["man"], horse.wear = ["horse"] }`,
  });
  const pack = await loadFolder(folder);
  const [man, horse] = pack.templates.map((template) => new Character(pack, { template }));
  const page = await open();
  await drop(page, folder);
  await packNamed(page, "gap");
  await page.getByLabel("Mount").selectOption("On horse");
  await page.getByRole("slider", { name: "Frame" }).fill("2");
  await assertShows(page, man, { action: "walk", frame: 2, mount: horse });
  const shown = opaque(await pixelsOf(page.locator("#figure")));
  assert.equal(shown.length, 32);
  assert.deepEqual(shown, await inScene(man, horse, ["ride", "walk"], 250));
});

test("a rider and its mount each keep all sixteen of their masks", async (t) => {
  const masks = Array.from({ length: 16 }, (_, at) => `m${at}`);
  const folder = folderOf(t, "masked", {
    "body/man.png": picture(16, 16, [0, 2, 16, 2, 0x0000ff]),
    "body/horse.png": picture(16, 16, [0, 2, 16, 2, 0xff0000]),
    ...Object.fromEntries(
      masks.map((name, x) => [`${name}.png`, picture(16, 16, [x, 2, 1, 1, 0])]),
    ),
    "pack.toml": `format = 1\nname = "masked"\ncell = 16\nactions = ["idle"]
      slots.body = { files = "body/{item}.png", required = true }
      ${masks.map((name) => `slots.${name} = { files = "${name}.png", erases = "body" }`).join("\n")}
      items.horse = { seats = { saddle = "idle" }, tracks = { saddle = [[0, -1]] } }
      templates.man.wear = ${JSON.stringify(["man", ...masks])}
      templates.horse.wear = ${JSON.stringify(["horse", ...masks])}`,
  });
  const page = await open();
  await drop(page, folder);
  await packNamed(page, "masked");
  await page.getByLabel("Mount").selectOption("On horse");
  await page.locator("#backdrop[aria-busy=false]").waitFor();
  const row = (y, color) => masks.map((_, x) => `${x},${y}:${color}`);
  assert.deepEqual(opaque(await pixelsOf(page.locator("#figure"))), [
    ...row(0, "0,0,255"),
    ...row(1, "255,0,0"),
  ]);
});
