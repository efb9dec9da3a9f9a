// The package's API, in Node.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Camera, Character, loadPack, Renderer, Scene } from "spritedoll";
import { SITE } from "../../xtask/web/scripts/site.js";

const [WHOLE, SPLIT] = ["packs/town.sdoll", "packs/town/pack.sdoll"].map((path) =>
  join(SITE, path),
);
const pack = await loadPack(WHOLE);
const VIEW = { x: -32, y: -46, width: 64, height: 64 };
const names = (things) => things.map(({ name }) => name);

/** Everything that a scene sends to an empty atlas and draws from it. */
function shown(renderer, scene) {
  renderer.clearAtlas();
  const { patches, draws } = renderer.pass(scene, VIEW);
  assert(draws.length > 0);
  return JSON.stringify([
    patches.map(({ data }) => data.join()),
    draws.map(({ x, y, opacity }) => [x, y, opacity]),
  ]);
}

test("a pack lists what a creator shows", () => {
  assert.deepEqual(pack.traits.find(({ name }) => name === "gender").values, ["female", "male"]);
  assert.deepEqual(
    [pack.defaultAction, pack.defaultDirection, pack.directionToward(-3, 1)],
    ["idle", "down", "left"],
  );
  assert.deepEqual(pack.item("SWORD").properties, { damage: 3 });
  assert.equal(pack.item("strawhat").label, "straw hat");
  const top = pack.channels.find(({ name }) => name === "top");
  assert.deepEqual(top.swatches[0], { dye: "green", colors: ["#60c470"] });
  const walk = pack.actions.find(({ name }) => name === "walk");
  assert.deepEqual([walk.frameCount, walk.duration, walk.end], [8, 720, undefined]);
  assert(names(pack.animations).includes("fountain"));
});

test("a character is dressed by the pack's rules, and survives a save", () => {
  const hero = new Character(pack, { template: "squire", wear: ["beard"] });
  assert.deepEqual(hero.wear("spear").sort(), ["shield", "sword"]);
  assert.equal(hero.clip("attack").name, "thrust");
  assert(hero.setTrait("species", "fox").includes("beard"));
  assert.match(hero.misfits.map(({ message }) => message).join("\n"), /^item "beard"[^\n]*$/);
  assert.deepEqual(names(hero.choices("body")), ["fox-body"]);
  hero.dyeItem("tunic", "top", 1);
  assert.deepEqual([hero.dyeOf("top"), hero.dyeOf("top", "tunic")], ["blue", "red"]);
  assert.deepEqual([hero.takeOff("cape"), hero.itemIn("cape")], ["cape", undefined]);
  assert.equal(Character.fromJson(pack, JSON.stringify(hero)).toJson(), hero.toJson());
  assert.equal(Character.random(pack, 5).toJson(), Character.random(pack, 5n).toJson());
  assert.notEqual(Character.random(pack, 5).toJson(), Character.random(pack, 6).toJson());
});

test("mistakes throw errors that name them, and change nothing", async () => {
  const [hero, scene] = [new Character(pack), new Scene(pack)];
  const before = hero.toJson();
  const mistakes = [
    [() => hero.wear("swrod"), /swrod.*sword/s],
    [() => hero.wear(undefined), /an item must be a string/],
    [() => hero.dye("top", -1), /a dye is/],
    [() => hero.takeOff("body"), /required/],
    [() => hero.image({ action: "walk", frame: 8 }), /frames 0 to 7/],
    [() => hero.image({ effects: { tint: "reddish" } }), /reddish/],
    [() => hero.image({ rect: { x: 0, y: 0, width: 1e6, height: 1e6 } }), /limit/],
    [() => Character.fromJson(pack, "{"), /save/],
    [() => scene.insert(hero, { x: NaN }), /x must be a finite number/],
    [() => scene.advance(-1), /milliseconds/],
    [() => scene.insert(hero, { sortLayer: 1e6 }), /sortLayer .* to 32767, not 1000000/],
    [() => scene.advance(NaN), /milliseconds/],
    [() => hero.image({ rect: { x: 0, y: 0, width: 9 } }), /height of rect .* not undefined/],
    [() => hero.preload("walk"), /actions must be an array of strings, not walk/],
    [() => new Camera(320, 180).follow([{ x: 1 }], 16), /y must be a finite number/],
    [() => new Camera(NaN, 180).view, /width must be a finite number/],
    [() => new Character(loadPack(WHOLE)), /expected a pack, not a promise; await it/],
    [() => new Renderer().pass(pack.items, VIEW), /expected a scene/],
    [() => Character.decode(pack, "text"), /expected a Uint8Array/],
    [() => Character.fromJson(pack, '{"version": 1, "waer": {}}'), /unknown field `waer`.*`wear`/],
    [() => Character.fromJson(pack, "{}"), /missing field `version`/],
    [() => Character.fromJson(pack, '{"version": 1, "wear": 3}'), /expected a table .* at line 1/],
    [() => new Renderer().draw(scene, null), /2D context/],
    [() => loadPack(Buffer.from("<!doctype html>")), /not a spritedoll bundle/],
    [() => loadPack(readFileSync(WHOLE).subarray(0, 100)), /cut short/],
    [() => loadPack(join(SITE, "none.sdoll")), /cannot read .*none\.sdoll/],
    [() => loadPack(new Response("", { status: 404 })), /404/],
  ];
  for (const [mistake, message] of mistakes) {
    await assert.rejects(
      async () => mistake(),
      (error) => error instanceof Error && message.test(error.message),
      String(mistake),
    );
  }
  assert.deepEqual([hero.toJson(), scene.size], [before, 0]);
});

test("entities are polled, may use their sprites meanwhile, and may throw", async () => {
  const [scene, renderer, hero] = [new Scene(pack), new Renderer(), new Character(pack)];
  const [effects, asked] = [{}, []];
  const sprite = scene.insert({
    look: (action) => (asked.push([action, sprite.x]), { character: hero, effects }),
  });
  const pictures = new Set();
  for (const change of [
    () => {},
    () => hero.wear("helmet"),
    () => (effects.opacity = 0.5),
    () => (sprite.entity = "barrel"),
  ]) {
    change();
    pictures.add(shown(renderer, scene));
  }
  assert.deepEqual([pictures.size, asked[0]], [4, ["idle", 0]]);
  sprite.entity = { look: () => assert.fail("the game's own error") };
  assert.throws(() => scene.advance(1), /the game's own error/);
  sprite.entity = hero;
  shown(renderer, scene);
  assert.deepEqual([renderer.pick(32, 30) === sprite, renderer.pick(1, 1)], [true, undefined]);
  assert.deepEqual([scene.remove(sprite), scene.remove(sprite)], [true, false]);
  scene.insert(hero);
  assert.equal(renderer.pick(32, 30), undefined);
  assert.throws(() => sprite.x, /removed/);
});

test("sprites move, fire events and lead the camera", () => {
  const [scene, camera] = [new Scene(pack), new Camera(320, 180)];
  const sprite = scene.insert(new Character(pack), {
    x: 500,
    velocityX: 100,
    action: "attack",
    direction: "right",
  });
  const events = scene.advance(1000);
  assert.deepEqual(
    events.map(({ kind, name }) => [kind, name]),
    [
      ["frame", "hit"],
      ["finished", undefined],
    ],
  );
  assert.deepEqual([events[0].sprite === sprite, sprite.x, sprite.finished], [true, 600, true]);
  assert.deepEqual(sprite.socket("reach"), {
    x: 600,
    y: -14,
    width: 26,
    height: 22,
    flipX: false,
    flipY: false,
  });
  sprite.play("wakl");
  assert.match(scene.advance(0).find(({ kind }) => kind === "unknown").message, /wakl/);
  camera.follow([sprite], 16);
  assert.deepEqual(camera.view, { x: 440, y: -90, zoom: 1, width: 320, height: 180 });
});

test("a sprite takes only its own options from a game's object", () => {
  const [scene, hero] = [new Scene(pack), new Character(pack)];
  const sprite = scene.insert(hero, { x: 3, entity: "barrel", number: 7 });
  assert.deepEqual([sprite.x, sprite.entity === hero, scene.remove(sprite)], [3, true, true]);
});

test("a character travels in a few bytes", () => {
  const hero = new Character(pack, { template: "squire", wear: ["helmet"], bare: ["cape"] });
  const copy = Character.decode(pack, hero.encode());
  assert.deepEqual([copy.toJson(), copy.itemIn("cape")], [hero.toJson(), undefined]);
  assert(hero.encode().length < 20);
  assert.throws(() => Character.decode(pack, Uint8Array.of(255, 255, 255)), Error);
});

test("a picture is of the look at the time of asking", async () => {
  const hero = new Character(await loadPack(SPLIT));
  const portrait = hero.portrait();
  hero.wear("helmet");
  assert.deepEqual(await portrait, await new Character(pack).portrait());
});

test("art that fails to arrive is reported, and can be tried again", async () => {
  let answer = () => new Response("", { status: 503 });
  const split = await loadPack(readFileSync(SPLIT), {
    baseUrl: "mock:/town/",
    fetch: async (url) => answer(url),
  });
  const [hero, scene, errors] = [new Character(split), new Scene(split), []];
  const renderer = new Renderer({ onError: (error) => errors.push(error.message) });
  scene.insert(hero);
  await assert.rejects(hero.portrait(), /503/);
  await hero.preload();
  renderer.pass(scene, VIEW);
  assert.match(errors.join(), /503/);
  answer = () => new Response("an error page");
  split.retry();
  await assert.rejects(hero.portrait(), /wrong contents/);
  await hero.preload();
  answer = (url) => new Response(readFileSync(join(SITE, "packs", url.pathname)));
  split.retry();
  await hero.preload();
  const whole = new Scene(pack);
  whole.insert(new Character(pack));
  assert.equal(shown(renderer, scene), shown(new Renderer(), whole));
  await assert.rejects(new Character(await loadPack(readFileSync(SPLIT))).portrait(), /baseUrl/);
});
