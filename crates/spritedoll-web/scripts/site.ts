// What the build scripts and the tests share. They all run in the crate's folder.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Pack, PackFile } from "spritedoll/tools";

/** The folder that is served. */
export const SITE = resolve("../../target/web/site");
export const PACKS = resolve("../../examples/packs");

export function compile(project: string, ...options: string[]): void {
  execFileSync(
    process.execPath,
    ["node_modules/typescript/bin/tsc", "--project", project, ...options],
    { stdio: "inherit" },
  );
}

/** Compiles a folder of pages into the site, with its other files. */
export function buildPages(folder: string): void {
  const out = join(SITE, folder);
  rmSync(out, { recursive: true, force: true });
  compile(folder, "--outDir", out);
  cpSync(folder, out, { recursive: true, filter: (path) => !/(\.ts|tsconfig\.json)$/.test(path) });
}

/** Every file under a folder, with `prefix` before its path. */
export function filesIn(folder: string, prefix = ""): PackFile[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [prefix + path, join(folder, path)]);
}

/** Writes `packs/NAME.sdoll` into the site, and the same split as `packs/NAME/pack.sdoll`. */
export async function publishPack(name: string, pack: Pack): Promise<void> {
  const { writeBundle, writeSplit } = await import("spritedoll/tools");
  const folder = join(SITE, "packs", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}.sdoll`, await writeBundle(pack));
  const { index, files } = await writeSplit(pack);
  for (const [file, bytes] of [["pack.sdoll", index] as const, ...files])
    writeFileSync(join(folder, file), bytes);
}
