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
