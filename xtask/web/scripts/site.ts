// Compiles pages into the site. Every script and test runs in the repository's root.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

/** The folder that is served. */
export const SITE = resolve("target/web/site");
/** The npm package. */
export const NPM = resolve("crates/spritedoll-web/npm");

export function compile(project: string, ...options: string[]): void {
  execFileSync(
    process.execPath,
    ["node_modules/typescript/bin/tsc", "--project", project, ...options],
    { stdio: "inherit" },
  );
}

/** Compiles a folder of pages into the site, with its other files. */
export function buildPages(folder: string, name: string): void {
  const out = join(SITE, name);
  rmSync(out, { recursive: true, force: true });
  compile(folder, "--outDir", out);
  cpSync(folder, out, { recursive: true, filter: (path) => !/(\.ts|tsconfig\.json)$/.test(path) });
}
