// Compiles the npm package, once `cargo xtask web` has put the WebAssembly in npm/src/wasm.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { compile } from "./site.js";

const FEATURES = [
  "simd",
  "bulk-memory",
  "reference-types",
  "multivalue",
  "sign-ext",
  "nontrapping-float-to-int",
];

/** Chosen for the size once gzipped, which inlining and merging both make worse. */
const PASSES = [
  "--flatten",
  "--rereloop",
  "-Oz",
  "-Oz",
  "--zero-filled-memory",
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  "--reorder-functions-by-name",
  "--strip-debug",
];

/** The path of a smaller copy, which is kept because making it takes half a minute. */
function shrunk(wasm: string): string {
  const hash = createHash("sha256").update(readFileSync(wasm)).update(PASSES.join()).digest("hex");
  const copy = `node_modules/.cache/spritedoll/${hash}.wasm`;
  if (!existsSync(copy)) {
    rmSync(dirname(copy), { recursive: true, force: true });
    mkdirSync(dirname(copy), { recursive: true });
    const options = [...FEATURES.map((name) => `--enable-${name}`), ...PASSES, "-o", `${copy}.tmp`];
    execFileSync(process.execPath, ["node_modules/binaryen/bin/wasm-opt", wasm, ...options], {
      stdio: "inherit",
    });
    renameSync(`${copy}.tmp`, copy);
  }
  return copy;
}

rmSync("npm/dist", { recursive: true, force: true });
compile("npm");
cpSync("npm/src/wasm", "npm/dist/wasm", {
  recursive: true,
  filter: (path) => !path.endsWith(".d.ts"),
});
cpSync(shrunk("npm/src/wasm/runtime_bg.wasm"), "npm/dist/wasm/runtime_bg.wasm");
