// Options that are misspelt or out of range, and answers that once went stale. In Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bakeSheet, Camera, Character, Loader, Renderer, Scene } from "spritedoll/tools";
import { loadFolder } from "../../xtask/web/scripts/packs.js";

const pack = await loadFolder("town");
const VIEW = { x: -32, y: -46, width: 64, height: 64 };

/** What is written to the console while `work` is done twice. */
async function warnings(t, work) {
  const warn = t.mock.method(console, "warn", () => {});
  await work();
  await work();
  warn.mock.restore();
  return warn.mock.calls.map((call) => call.arguments[0]).join("\n");
}

function draws(look, options = {}, view = VIEW) {
  const scene = new Scene(pack);
  scene.insert(look, options);
  return new Renderer().pass(scene, view).draws;
}

test("a number out of range draws as the nearest, with one warning that gives the range", async (t) => {
  const faded = () => draws({ animation: "fountain", effects: { opacity: 128 } });
  assert.equal(
    await warnings(t, faded),
    "spritedoll: opacity runs from 0 to 1, so 128 is taken as 1",
  );
  assert.equal(faded()[0].opacity, 1);
  assert.match(
    await warnings(t, () => draws("fountain", { speed: -1 })),
    /^.*speed runs from 0 up.*$/,
  );
  assert.match(
    await warnings(t, () => draws("fountain", {}, { ...VIEW, zoom: 0 })),
    /^.*zoom runs.*$/,
  );
});

test("a misspelt option is warned of once, with its nearest spelling", async (t) => {
  const hero = new Character(pack);
  for (const [typed, meant, work] of [
    ["opactiy", "opacity", (options) => draws({ character: hero, effects: options })],
    ["effect", "effects", (options) => draws({ character: hero, ...options })],
    ["sortlayer", "sortLayer", (options) => draws(hero, options)],
    ["zom", "zoom", (options) => draws(hero, {}, { ...VIEW, ...options })],
    ["trait", "traits", (options) => new Character(pack, options)],
    ["fram", "frame", (options) => hero.image(options)],
    ["outlines", "outline", (options) => hero.image({ effects: options })],
    ["pagesize", "pageSize", (options) => new Renderer(options)],
    ["margins", "margin", (options) => new Camera(1, 1, options)],
    ["action", "actions", (options) => bakeSheet(hero, { actions: ["idle"], ...options })],
  ]) {
    const said = await warnings(t, () => work({ [typed]: 1 }));
    assert.match(said, new RegExp(`^[^\n]*"${typed}"[^\n]*did you mean "${meant}"\\?$`));
  }
  assert.match(await warnings(t, () => draws({ effects: { alpha: 1 } })), /"alpha".*opacity$/);
});

test("a game's own objects may hold anything else", async (t) => {
  const [goblin, look] = [
    { x: 1, y: 2, z: 3, health: 5 },
    { animation: "fountain", name: "well" },
  ];
  assert.equal(await warnings(t, () => draws(look, goblin)), "");
});

test("a bare slot stays empty at random", () => {
  const hairy = (options) =>
    Array.from({ length: 20 }, (_, seed) => new Character(pack, options).randomized(seed)).filter(
      (it) => it.itemIn("hair"),
    );
  assert(hairy({}).length > 0);
  assert.deepEqual(hairy({ bare: ["hair"] }), []);
});

test("a sprite's action follows a seek past its end", async () => {
  const actions = 'idle = { frames = 1 }\nattack = { frames = 2, fps = 10, then = "idle" }';
  const manifest = new TextEncoder().encode(`format = 1\n[actions]\n${actions}`);
  const pack = (await Loader.fromFiles([["pack.toml", manifest]])).load();
  const scene = new Scene(pack);
  const sprite = scene.insert(new Character(pack), { action: "attack" });
  sprite.elapsed = 60_000;
  scene.advance(1);
  assert.equal(sprite.action, "idle");
  sprite.play("attack");
  assert.deepEqual([sprite.action, sprite.elapsed], ["attack", 0]);
});

test("a baked attack is the thrust that a spear plays", async () => {
  const { frames, meta } = JSON.parse(
    (await bakeSheet(new Character(pack, { wear: ["spear"] }))).json,
  );
  const timing = (name) => {
    const { from, to } = meta.frameTags.find((tag) => tag.name === name);
    return frames.slice(from, to + 1).map(({ duration }) => duration);
  };
  assert.deepEqual(timing("attack_left"), timing("thrust_left"));
});

test("an item is worn in a slot that was to be bare, with one warning", async (t) => {
  const dressed = () => new Character(pack, { wear: ["helmet"], bare: ["hat"] });
  assert.equal(
    await warnings(t, dressed),
    'spritedoll: "helmet" is worn, so slot "hat" is not bare',
  );
  assert.equal(dressed().itemIn("hat").name, "helmet");
});
