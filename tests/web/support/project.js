// A game's folder with nothing in it but the packed tarball, installed as a user would.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { NPM, SITE } from "../../../xtask/web/scripts/site.js";

export function node(cwd, ...args) {
  try {
    return execFileSync(process.execPath, args, { cwd, encoding: "utf8" });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export function makeProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "spritedoll-")));
  const npm = (...args) => node(folder, process.env.npm_execpath, "--prefix", folder, ...args);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  const [{ filename }] = Object.values(JSON.parse(npm("pack", "--json", NPM)));
  npm("install", "--offline", `./${filename}`);
  cpSync(join(SITE, "packs/town.sdoll"), join(folder, "town.sdoll"));
  cpSync(join(SITE, "packs/town.sdoll"), join(folder, "public/town.sdoll"));
  return folder;
}

/** Compiles files strictly, the package's own declarations included. */
export function typeScript(folder, ...args) {
  const strict = [
    "--strict",
    "--target",
    "es2022",
    "--typeRoots",
    resolve("node_modules/@types"),
    "--types",
    "node",
  ];
  node(folder, resolve("node_modules/typescript/bin/tsc"), ...strict, ...args);
}
