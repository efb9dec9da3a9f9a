// Painted dyes and maps, in the package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bakeSheet, Character, encodePng, Loader, Renderer, Scene } from "spritedoll/tools";

const MANIFEST = `format = 1
cell = 1
actions = ["idle"]
normal_map = "{file}_n.png"
channels.skin = { painted = true, any_color = true, source = "#F0C8A0" }
slots.body = { files = "body.png", channels = "skin", required = true }
`;

async function shadedDot() {
  const dot = (rgba) => encodePng({ width: 1, height: 1, data: new Uint8ClampedArray(rgba) });
  const loader = await Loader.fromFiles([
    ["pack.toml", new TextEncoder().encode(MANIFEST)],
    ["body.png", await dot([120, 100, 80, 255])],
    ["body_n.png", await dot([218, 128, 218, 255])],
  ]);
  const pack = loader.load();
  return [pack, new Character(pack, { dyes: { skin: "#2040A0" } })];
}

test("a pass has a gradient's colours, and maps only if they are asked for", async () => {
  const [pack, character] = await shadedDot();
  const scene = new Scene(pack);
  scene.insert(character, { x: 4, y: 4 });
  const patchOf = (options) =>
    new Renderer(options).pass(scene, { width: 8, height: 8 }).patches[0];
  const { data, normals, emission } = patchOf({ maps: true });
  const at = data.findIndex((byte, place) => place % 4 === 3 && byte > 0) - 3;
  assert.deepEqual(
    [data, normals, emission].map((bytes) => bytes.slice(at, at + 4).join()),
    ["16,32,80,255", "218,128,218,255", "0,0,0,255"],
  );
  assert.equal(patchOf({}).normals, undefined);
});

test("a baked sheet comes with its maps", async () => {
  const { maps } = await bakeSheet((await shadedDot())[1]);
  assert.deepEqual(
    maps.map((file) => file.name),
    ["sheet_n.png"],
  );
});
