// Tiny packs, drawn in code.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { scratchFolder } from "./studio.js";

/** A PNG with rectangles of `[x, y, width, height, rgb]`. */
export function picture(width, height, ...rectangles) {
  const png = new PNG({ width, height });
  for (const [left, top, wide, high, rgb] of rectangles)
    for (let y = top; y < top + high; y++)
      for (let x = left; x < left + wide; x++)
        png.data.writeUInt32BE(rgb * 256 + 255, 4 * (y * width + x));
  return PNG.sync.write(png);
}

/** A scratch folder with these contents, by path. */
export function folderOf(t, name, files) {
  const folder = join(scratchFolder(t), name);
  mkdirSync(folder);
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** A walk of three frames, of which a page holds two. Only their top and bottom edges are drawn. */
export function giantFiles() {
  const frames = [0, 1, 2].map((frame) => {
    const edges = [0, 1392].map((top) => [0, top, 2100, 8, 0x320000 * frame + 0xc828]);
    return [`walk_${frame}.png`, picture(2100, 1400, ...edges)];
  });
  const manifest = `format = 1
    actions = ["walk"]
    slots.body = { files = "{action}_{frame}.png", required = true }`;
  return { ...Object.fromEntries(frames), "pack.toml": Buffer.from(manifest) };
}

/** A white box whose normals face up and right. In `spread`, far corners take it over several pages. */
export function litFiles() {
  const [white, upAndRight] = [0xffffff, 0xcdcdc0];
  const files = {};
  const draw = (name, width, height, ...boxes) => {
    for (const [ending, rgb] of Object.entries({ "": white, _n: upAndRight }))
      files[`${name}${ending}.png`] = picture(width, height, ...boxes.map((it) => [...it, rgb]));
  };
  draw("stand_0", 8, 8, [0, 0, 8, 8]);
  for (const frame of [0, 1])
    draw(`spread_${frame}`, 2100, 1400, [1046, 1392, 8, 8], [0, 0, 1, 1], [2099, frame, 1, 1]);
  const manifest = `format = 1
    actions = ["stand", "spread"]
    directions = { right = {}, left = { mirror = "right" } }
    normal_map = "{file}_n.png"
    slots.body = { files = "{action}_{frame}.png", required = true }`;
  return { ...files, "pack.toml": Buffer.from(manifest) };
}
