// Baked characters, loaded and played by Phaser and PixiJS, and Godot 4's files as a parser reads them.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseResource, parseScene } from "@fernforestgames/godot-resource-parser";
import { PNG } from "pngjs";
import { bakeFor, Character, Loader, Scene, sceneImage } from "spritedoll/tools";
import { filesIn, PACKS } from "../../xtask/web/scripts/packs.js";
import { SITE } from "../../xtask/web/scripts/site.js";
import { useSite } from "./support/browser.js";
import { giantFiles, litFiles } from "./support/sketch.js";

const open = useSite();

/** Every way to play, under a name with marks that formats give a meaning to. */
const ODD = 'sway "slow" <&> \\é';
const MORE = `[actions.'${ODD}']
from = "attack"
frames = [1, 2, 3]
fps = 7
mode = "ping-pong"
reverse = true
repeat = 2`;
const manifest = Buffer.from(readFileSync(join(PACKS, "town/pack.toml"), "utf8") + MORE);
const art = filesIn(join(PACKS, "town")).filter(([path]) => path !== "pack.toml");
const town = (await Loader.fromFiles([...art, ["pack.toml", manifest]])).load();
const squire = new Character(town, { template: "squire" });

const [SIDE, FEET, BACKGROUND] = [72, { x: 36, y: 50 }, "#408060"];
const actions = ["idle", "walk", "attack", ODD];
const figures = actions.flatMap((action, row) =>
  town.directions.map((direction, column) => ({
    action,
    direction,
    animation: `${action}_${direction}`,
    x: column * SIDE + FEET.x,
    y: row * SIDE + FEET.y,
  })),
);

/** A figure's square as spritedoll draws it after some milliseconds. */
async function expected({ action, direction }, elapsed) {
  const scene = new Scene(town);
  scene.insert(squire, { ...FEET, action, direction, elapsed: Math.max(elapsed, 0) });
  return (await sceneImage(scene, { width: SIDE, height: SIDE, background: BACKGROUND })).data;
}

/** Only the shadow is translucent, and each engine rounds that in its own way. */
const areAlike = (a, b) => a.length === b.length && a.every((it, at) => Math.abs(it - b[at]) <= 2);

/** Bakes a character and plays it. Gives a function that moves time on and reads the screen. */
async function play([title, engine, library], character, options, settings) {
  const name = `${title}-${options.actions}`.replace(/\W/g, "");
  const [folder, files] = [
    join(SITE, "baked", name),
    await bakeFor(character, engine, { name: "hero", ...options }),
  ];
  mkdirSync(folder, { recursive: true });
  for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
  const isPaged = files.some(({ name }) => name === "hero-page2.png");
  const page = await open("tests/engines.html");
  await page.evaluate(
    async ([engine, settings]) => {
      globalThis.advance = await (await import("./engines.js")).players[engine](settings);
    },
    [
      engine,
      { library, url: `../baked/${name}/hero`, isPaged, background: BACKGROUND, ...settings },
    ],
  );
  const advance = async (milliseconds) => {
    const url = await page.evaluate((ticks) => globalThis.advance(ticks, 10), milliseconds / 10);
    return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
  };
  return { advance, isPaged };
}

const litBox = new Character((await Loader.fromFiles(Object.entries(litFiles()))).load());

for (const player of [
  ["Phaser 4", "phaser", "phaser.esm.min.js"],
  ["Phaser 3.60", "phaser", "phaser3.js"],
  ["PixiJS", "pixi", "pixi.min.mjs"],
]) {
  test(`in ${player[0]}, a walk goes on from one page to the next`, async () => {
    const giant = new Character((await Loader.fromFiles(Object.entries(giantFiles()))).load());
    const settings = { width: 8, height: 8, figures: [{ x: 4, y: 4, animation: "walk" }] };
    const { advance, isPaged } = await play(player, giant, { actions: ["walk"] }, settings);
    const reds = [];
    for (const step of [50, 100, 100, 100]) reds.push((await advance(step)).data[0]);
    assert.deepEqual([isPaged, reds], [true, [0, 50, 100, 0]]);
  });

  if (player[1] === "phaser")
    for (const pages of ["one page", "several pages"])
      test(`in ${player[0]}, light comes from the side that normals face, on ${pages}`, async () => {
        const action = pages === "one page" ? "stand" : "spread";
        // One stands at each corner of a square round the light, and their mirrors on a larger one.
        const corners = [-1, 1].flatMap((y) => [-1, 1].map((x) => [x, y]));
        const around = (direction, reach) =>
          corners.map(([x, y]) => ({
            x: 64 + x * reach,
            y: 64 + y * reach,
            animation: `${action}_${direction}`,
          }));
        const [rights, lefts] = [around("right", 24), around("left", 40)];
        const settings = { figures: [...rights, ...lefts], light: { x: 64, y: 64 } };
        const size = { width: 128, height: 128 };
        const options = { actions: [action] };
        const { advance, isPaged } = await play(player, litBox, options, { ...settings, ...size });
        const screen = await advance(10);
        const brightest = (figures) => {
          const reds = figures.map(({ x, y }) => screen.data[4 * ((y - 4) * 128 + x)]);
          return reds.flatMap((red, at) => (red > Math.max(...reds) - 10 ? [corners[at]] : []));
        };
        assert.equal(isPaged, action === "spread");
        assert.deepEqual([brightest(rights), brightest(lefts)], [[[-1, 1]], [[1, 1]]]);
      });

  test(`in ${player[0]}, a baked character stands, walks and attacks in time`, async () => {
    const size = { width: 4 * SIDE, height: 4 * SIDE };
    const { advance } = await play(player, squire, { actions }, { figures, ...size });
    for (let time = 80; time < 3200; time += 80) {
      const screen = await advance(80);
      for (const figure of figures) {
        const square = new PNG({ width: SIDE, height: SIDE });
        PNG.bitblt(screen, square, figure.x - FEET.x, figure.y - FEET.y, SIDE, SIDE, 0, 0);
        // PixiJS changes frames on sixtieths of a second, and Phaser starts a tick late.
        const near = await Promise.all([-11, 0, 11].map((late) => expected(figure, time + late)));
        assert(
          near.some((ours) => areAlike(square.data, ours)),
          `${figure.animation} at ${time} ms`,
        );
      }
    }
  });
}

/** A `SpriteFrames` file's animations, each frame drawn as Godot's source draws a centred sprite. */
function readFrames(files, name) {
  const resource = parseResource(String(files.get(name)));
  assert.deepEqual([resource.header.resourceType, resource.header.format], ["SpriteFrames", 3]);
  const [{ path, type, id }] = resource.extResources;
  assert.equal(type, "Texture2D");
  const image = PNG.sync.read(files.get(path));
  const paint = (onto, texture) => {
    const { type, properties } = resource.subResources.find(({ id }) => id === texture.id);
    const { atlas, region, margin } = properties;
    assert.deepEqual([type, atlas.id], ["AtlasTexture", id]);
    const left = FEET.x - (region.width + margin.width) / 2 + margin.x;
    const top = FEET.y - (region.height + margin.height) / 2 + margin.y;
    for (let y = 0; y < region.height; y++) {
      for (let x = 0; x < region.width; x++) {
        const from = 4 * ((region.y + y) * image.width + region.x + x);
        const [to, alpha] = [4 * ((top + y) * SIDE + left + x), image.data[from + 3] / 255];
        for (const at of [0, 1, 2])
          onto[to + at] += (image.data[from + at] - onto[to + at]) * alpha;
      }
    }
  };
  const named = resource.resource.properties.animations.map((it) => [it.name, it]);
  const { places } = resource.resource.properties["metadata/spritedoll"] ?? {};
  return { animations: new Map(named), places, paint };
}

const emptySquare = () =>
  Uint8ClampedArray.from({ length: 4 * SIDE * SIDE }, (_, at) => [64, 128, 96, 255][at % 4]);

async function godotFiles(options) {
  const files = await bakeFor(squire, "godot4", { name: "hero", actions, ...options });
  return new Map(files.map(({ name, bytes }) => [name, Buffer.from(bytes)]));
}

test("Godot 4's frames have the same pixels, durations and looping", async () => {
  const files = await godotFiles();
  const { nodes, extResources } = parseScene(String(files.get("hero.tscn")));
  const { type, properties } = nodes[0];
  assert.deepEqual(
    [type, properties.sprite_frames.id, properties.autoplay],
    ["AnimatedSprite2D", extResources[0].id, "idle_down"],
  );
  const { animations, paint } = readFrames(files, extResources[0].path);
  assert.equal(animations.size, figures.length);
  for (const figure of figures) {
    const { frames, speed, loop } = animations.get(figure.animation);
    assert.equal(loop, ["idle", "walk"].includes(figure.action));
    let time = 0;
    for (const { texture, duration } of frames) {
      const [square, end] = [emptySquare(), time + (1000 * duration) / speed];
      paint(square, texture);
      for (const at of [time + 0.5, end - 0.5])
        assert(areAlike(square, await expected(figure, at)), `${figure.animation} at ${at} ms`);
      time = end;
    }
  }
});

const backToFront = ({ place: a }, { place: b }) =>
  a.x - b.x || a.y - b.y || a.z - b.z || a.w - b.w;

test("Godot 4's layered scene has a player that puts the same pixels together", async () => {
  const files = await godotFiles({ layers: true });
  const { nodes, extResources, subResources } = parseScene(String(files.get("hero.tscn")));
  const inside = ({ id }) => subResources.find((it) => it.id === id).properties;
  const library = inside(
    nodes.find((it) => it.type === "AnimationPlayer").properties.libraries[""],
  );
  for (const { path } of extResources) assert(files.has(path), path);
  const layers = nodes
    .filter(({ parent, properties }) => parent === "Layers" && properties.sprite_frames)
    .map(({ name, properties }) => {
      const { path } = extResources.find(({ id }) => id === properties.sprite_frames.id);
      return { name, ...readFrames(files, path) };
    });
  assert(["hair", "weapon", "cape"].every((slot) => layers.some(({ name }) => name === slot)));
  for (const figure of figures) {
    const animation = inside(library._data[figure.animation]);
    assert.equal(animation["tracks/0/path"].values[0], "Layers:pose");
    const { times, values } = animation["tracks/0/keys"];
    for (let time = 3; time < 1000 * animation.length; time += 67) {
      const pose = values[times.values.findLastIndex((start) => start <= time / 1000)];
      const shown = layers.map(({ animations, places, paint }) => ({
        paint,
        texture: animations.get(pose.animation).frames[pose.frame].texture,
        place: places[pose.animation]?.[pose.frame],
      }));
      const square = emptySquare();
      for (const { paint, texture } of shown.filter((it) => it.place).sort(backToFront))
        paint(square, texture);
      assert(areAlike(square, await expected(figure, time)), `${figure.animation} at ${time} ms`);
    }
  }
});

test("an unknown engine, or layers where there are none, are refused", async () => {
  await assert.rejects(bakeFor(squire, "godot"), /godot[34]/);
  await assert.rejects(bakeFor(squire, "pixi", { layers: true }), /for Godot/);
  await assert.rejects(bakeFor(squire, "tiled", { name: "../hero" }), /cannot name a file/);
});
