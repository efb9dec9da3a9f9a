// The crowd that every contender draws: as spritedoll characters, and as plain lists for the peers.

import { Character, loadPack, Scene } from "spritedoll";

export const VIEW = { width: 1280, height: 720, background: "#405060" };
export const CELL = 64;
/** One frame of the walk, so that every timed frame shows other cells. */
export const STEP = 90;
const FRAMES = 8;

export function context(width, height, options) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", options);
}

export async function loadCrowd(count) {
  const pack = await loadPack("../packs/benchmark.sdoll");
  const sheets = new Map();
  for (const { name } of pack.items) {
    const file = await fetch(`art/human-female-${name}-walk.png`);
    sheets.set(name, await createImageBitmap(await file.blob()));
  }
  const people = Array.from({ length: count }, (_, n) => {
    const character = Character.random(pack, n);
    const layers = character.items.map(({ name }) => {
      const swatch = pack.channels[0].swatches.find(
        ({ dye }) => dye === character.dyeOf("tint", name),
      );
      return { sheet: sheets.get(name), color: swatch.colors[0], key: name + swatch.dye };
    });
    // Already in order from back to front, which spares the peers a sort.
    const [x, y] = [
      32 + ((n * 7919) % (VIEW.width - CELL)),
      46 + Math.floor((n * (VIEW.height - CELL)) / count),
    ];
    return { character, layers, x, y, left: x - 32, top: y - 46, row: n % 4, phase: n % FRAMES };
  });
  return {
    people,
    column: (person, tick) => (person.phase + tick) % FRAMES,
    scene() {
      const scene = new Scene(pack);
      for (const { character, x, y, row, phase } of people) {
        scene.insert(character, { x, y, direction: pack.directions[row], elapsed: phase * STEP });
      }
      return scene;
    },
  };
}
