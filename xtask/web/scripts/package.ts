// Compiles the npm package, once `cargo xtask` has put the WebAssembly in npm/src/wasm.
// With `--tools-only`, just `spritedoll/tools`, which is all that the studio needs.

import { cpSync, rmSync } from "node:fs";
import { compile, NPM } from "./site.js";

function compileEntry(name: string, out: string): void {
  rmSync(out, { recursive: true, force: true });
  compile(`${NPM}/tsconfig.${name}.json`);
  for (const file of [`${name}.js`, `${name}_bg.wasm`])
    cpSync(`${NPM}/src/wasm/${file}`, `${out}/wasm/${file}`);
}

if (!process.argv.includes("--tools-only")) {
  compileEntry("runtime", `${NPM}/dist`);
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(licence, `${NPM}/${licence}`);
}
compileEntry("tools", `${NPM}/dist/tools`);
