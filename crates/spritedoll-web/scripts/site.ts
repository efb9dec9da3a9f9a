// Compiles pages into the site. Every script and test runs in the crate's folder.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

/** The folder that is served. */
export const SITE = resolve("../../target/web/site");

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
