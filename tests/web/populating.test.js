// Factions, any colour, riders and mods, in Node and in the studio.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import * as runtime from "spritedoll";
import {
  Character,
  changes,
  Loader,
  loadPack,
  Scene,
  sceneImage,
  writeBundle,
} from "spritedoll/tools";
import { SITE } from "../../xtask/web/scripts/site.js";
import { screenshot } from "./support/browser.js";
import {
  assertShows,
  button,
  choice,
  drop,
  opaque,
  saveOf,
  scratchFolder,
  slot,
  useStudio,
} from "./support/studio.js";

const TOWN = join(SITE, "packs/town.sdoll");
const [town, open] = [await loadPack(TOWN), useStudio()];
const text = (string) => new TextEncoder().encode(string);

async function crownMod() {
  const manifest = "format = 1\nextends = '../town.sdoll'\nitems.crown.from = 'wizardhat'";
  const files = [
    ["town.sdoll", readFileSync(TOWN)],
    ["mod/pack.toml", text(manifest)],
  ];
  return writeBundle(await changes((await Loader.fromFiles(files)).load(), town));
}

test("a crowd is of its faction, with no two alike", async () => {
  const pack = await runtime.loadPack(TOWN);
  assert.deepEqual(pack.factions, ["guard", "farmer", "mage"]);
  const guards = runtime.Character.crowd(pack, "guard", 40, 7);
  assert.equal(new Set(guards.map((guard) => guard.toJson())).size, 40);
  assert(guards.every((guard) => guard.dyeOf("top") === "blue"));
  assert.throws(() => runtime.Character.crowd(pack, "guard", -1), /count/);
});

test("a ramp is made of a colour just as it is natively", async () => {
  const source = ["FDD082", "F3C35F", "D19428", "A16018", "794117", "442725"];
  const wig = new PNG({ width: 6, height: 1 });
  wig.data = Buffer.from(source.map((color) => `${color}FF`).join(""), "hex");
  const manifest = `format = 1\ncell = [6, 1]\nactions = ['idle']
    channels.hair = { any_color = true, source = ${JSON.stringify(source)} }
    slots.hair = { files = 'wig.png', channels = 'hair', required = true }`;
  const loader = await Loader.fromFiles([
    ["pack.toml", text(manifest)],
    ["wig.png", PNG.sync.write(wig)],
  ]);
  const pack = await runtime.loadPack(await writeBundle(loader.load()));
  const hero = new runtime.Character(pack, { dyes: { hair: "#3FA7D6" } });
  const { data } = await runtime.Character.decode(pack, hero.encode()).image();
  assert.deepEqual(
    Buffer.from(data)
      .toString("hex")
      .match(/.{8}/g)
      .map((it) => it.slice(0, 6)),
    ["99dbff", "67d3ff", "3fa7d6", "457297", "384f70", "192c52"],
  );
});

test("a rider in a scene is the picture of it on its mount", async () => {
  const [hero, mount] = ["squire", "horse"].map((template) => new Character(town, { template }));
  assert.deepEqual(mount.seats, [{ socket: "saddle", action: "ride" }]);
  const scene = new Scene(town);
  const rider = scene.insert(hero, { action: "ride" });
  const horse = scene.insert(mount, { x: 40, y: 60, direction: "left" });
  scene.attach(rider, horse, "saddle");
  assert.throws(() => scene.attach(horse, rider, "saddle"), /its own rider/);
  const drawn = await sceneImage(scene, { width: 80, height: 80 });
  assert.deepEqual(opaque(drawn), opaque(await hero.image({ mount, direction: "left" })));
  scene.remove(horse);
  assert.equal(scene.mountOf(rider), undefined);
});

test("a mod is laid over a split bundle, and its items outlast it in a save", async () => {
  const game = await runtime.loadPack(join(SITE, "packs/town/pack.sdoll"));
  const modded = await game.withMod(await runtime.loadPack(await crownMod()));
  const king = new runtime.Character(modded, { wear: ["crown"] });
  const wizard = new Character(town, { wear: ["wizardhat"] });
  assert.deepEqual(opaque(await king.image()), opaque(await wizard.image()));
  king.pack = game;
  assert(king.misfits.length === 1 && king.toJson().includes("crown"));
});

test("the studio picks any colour, rides, keeps to a faction and takes a mod", async (t) => {
  const page = await open();
  const picker = page.getByLabel("Any hair colour");
  await picker.fill("#3fa7d6");
  const hero = new Character(town, { template: "squire", dyes: { hair: "#3fa7d6" } });
  await assertShows(page, hero, { action: "walk" });
  await page.getByLabel("Mount").selectOption("On horse");
  await assertShows(page, hero, {
    action: "walk",
    mount: new Character(town, { template: "horse" }),
  });
  await screenshot(page, "studio-riding");

  await page.getByLabel("Start from").selectOption("farmer");
  // Some are foxes, whose tails the plain body cannot wear.
  for (let roll = 0; roll < 12; roll++) await button(page, "Randomise").click();
  assert.equal((await saveOf(page)).template, "farmer");

  const file = join(scratchFolder(t), "crown.sdoll");
  writeFileSync(file, await crownMod());
  await drop(page, file);
  await page.getByText("The mod is laid over").waitFor();
  await slot(page, "hat").check();
  await choice(page, "hat", "crown").check();
  assert("crown" in (await saveOf(page)).wear);
});
