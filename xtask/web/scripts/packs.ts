// Packs from the repository's files, for the site and the tests.

import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Loader, type Pack, type PackFile, writeBundle, writeSplit } from "spritedoll/tools";
import { SITE } from "./site.js";

export const PACKS = resolve("examples/packs");

/** Every file under a folder, with `prefix` before its path. */
export function filesIn(folder: string, prefix = ""): PackFile[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [prefix + path, join(folder, path)]);
}

/** The pack in a folder, whose path may start from that of the example packs. */
export async function loadFolder(folder: string): Promise<Pack> {
  return (await Loader.fromFiles(filesIn(resolve(PACKS, folder)))).load();
}

/** Writes `packs/NAME.sdoll` into the site, and the same split as `packs/NAME/pack.sdoll`. */
export async function publishPack(name: string, pack: Pack): Promise<void> {
  const folder = join(SITE, "packs", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}.sdoll`, await writeBundle(pack));
  const { index, files } = await writeSplit(pack);
  for (const [file, bytes] of [["pack.sdoll", index] as const, ...files])
    writeFileSync(join(folder, file), bytes);
}
