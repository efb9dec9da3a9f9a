// The cases that every binding runs. See tests/bindings/README.md.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Character, Loader, Scene, sceneImage } from "spritedoll/tools";

const folder = new URL("../bindings/", import.meta.url);
const cases = JSON.parse(readFileSync(new URL("cases.json", folder), "utf8"));
const names = readdirSync(new URL("art", folder), { recursive: true }).filter((it) =>
  it.includes("."),
);
const files = names.map((name) => [name, readFileSync(new URL(`art/${name}`, folder))]);
const pack = (await Loader.fromFiles(files)).load();

function pixelsOf({ x, y, width, data }) {
  const pixels = {};
  for (let at = 0; at < data.length / 4; at++) {
    const color = Buffer.from(data.slice(4 * at, 4 * at + 3)).toString("hex");
    if (data[4 * at + 3]) pixels[`${x + (at % width)},${y + Math.floor(at / width)}`] = color;
  }
  return pixels;
}

function inScene(character, { mount, direction, frame, expression }) {
  const scene = new Scene(pack);
  const rider = scene.insert(character, { expression });
  const leader = mount ? scene.insert(mount) : rider;
  if (mount) scene.attach(rider, leader, "saddle");
  leader.face(direction);
  leader.play("walk");
  scene.advance(100 * frame);
  return sceneImage(scene, { x: -8, y: -16, width: 16, height: 16 });
}

for (const { name, character: options, mount: template, pixels, error, ...moment } of cases)
  test(`as in every binding: ${name}`, async () => {
    const dressed = () => new Character(pack, options);
    if (error) return assert.throws(dressed, ({ message }) => message.includes(error));
    const mount = template && new Character(pack, { template });
    const pose = { action: "walk", ...moment, mount };
    assert.deepEqual(pixelsOf(await dressed().image(pose)), pixels);
    assert.deepEqual(pixelsOf(await inScene(dressed(), pose)), pixels);
  });
