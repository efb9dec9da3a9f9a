// A game written against the first release, using only what docs/web.md describes.
// It must compile and run unchanged against every later one.

import assert from "node:assert/strict";
import {
  Camera,
  Character,
  type Entity,
  init,
  loadPack,
  type Look,
  Renderer,
  Scene,
} from "spritedoll";
import * as tools from "spritedoll/tools";

const [camera, renderer] = [new Camera(320, 180), new Renderer({ wholeFigures: true })];
await init();
const pack = await loadPack("town.sdoll");
await pack.preload();
assert.equal(pack.pending, 0);

// The creator.
const hero = new Character(pack, {
  traits: { species: "fox" },
  dyes: { top: "red" },
  wear: ["shield", ["wizardhat", "violet"]],
  bare: ["cape"],
});
assert.deepEqual(hero.wear("spear"), ["shield"]);
assert.throws(() => hero.wear("no such thing"), Error);
assert.equal(hero.takeOff("hat"), "wizardhat");
hero.dyeItem("tunic", "top", "teal");
assert.deepEqual([hero.dyeOf("top"), hero.dyeOf("top", "tunic")], ["red", "teal"]);
assert.deepEqual([hero.traits.species, hero.itemIn("weapon")?.name], ["fox", "spear"]);
assert(pack.channels.some(({ swatches }) => swatches.some(({ dye }) => dye === "teal")));
for (const hat of hero.choices("hat")) {
  const { width, height, data } = await hero.icon(hat.name);
  assert(hat.label && data.length === width * height * 4 && data.some((byte) => byte > 0));
}

// Saves, and a peer.
const save: string = hero.toJson();
assert.equal(Character.fromJson(pack, save).toJson(), save);
assert.equal(Character.decode(pack, hero.encode()).toJson(), save);
const old = Character.fromJson(pack, '{"version": 1, "wear": {"lost hat": {}}}');
assert.match(old.misfits[0]?.message ?? "", /lost hat/);
assert.equal(Character.random(pack, 7).toJson(), Character.random(pack, 7).clone().toJson());

// A fight.
class Fighter implements Entity {
  isHurt = false;

  look(): Look {
    return { character: hero, effects: { outline: true, flash: this.isHurt ? "#f00" : undefined } };
  }
}
const scene = new Scene(pack);
const sprite = scene.insert(new Fighter(), { x: 40, y: 60, direction: "right", action: "attack" });
const fountain = scene.insert("fountain", { x: 140, y: 60 });
const events = scene.advance(1000);
assert(events.some((event) => event.name === "hit" && event.sprite === sprite));
assert(events.some(({ kind }) => kind === "finished") && sprite.finished);
sprite.play("walk");
sprite.velocityX = 20;
scene.advance(500);
assert.deepEqual([sprite.x, sprite.action, sprite.direction], [50, "walk", "right"]);

camera.follow([sprite], 500);
const first = renderer.pass(scene, camera.view);
assert(first.patches.length > 0 && first.draws.some((draw) => draw.sprite === fountain));
assert.equal(renderer.pick(160, 75), sprite);
assert.equal(renderer.pass(scene, camera.view).patches.length, 0);
sprite.entity.isHurt = true;
assert.equal(renderer.passes(scene, camera.view).flatMap(({ patches }) => patches).length, 1);
assert(scene.remove(fountain));

// The server, which is sent the save.
const served = await tools.loadPack("town.sdoll");
const avatar = tools.Character.fromJson(served, save);
assert.deepEqual((await avatar.portrait()).data, (await hero.portrait()).data);
assert.equal((await tools.encodePng(await avatar.portrait()))[1], "P".charCodeAt(0));
assert((await tools.layerImages(avatar)).some(({ item }) => item === "spear"));
assert(tools.explain(avatar, { action: "walk" }).some(({ drawn }) => drawn));
const sheet = await tools.bakeSheet(avatar, { actions: ["walk"], layout: "atlas" });
assert(sheet.png.length > 0 && sheet.json.includes("walk_down"));
assert.match(tools.credits(served, [avatar]).text, /CC0/);

renderer.free();
pack.free();
console.log("the game ran");
