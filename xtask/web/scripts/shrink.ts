// Makes the run-time's WebAssembly smaller with Binaryen.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";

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
  "--gufa",
  "-Oz",
  // That is the far end of the stack.
  "--low-memory-unused",
  "--zero-filled-memory",
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-target-features",
];

/** The path of a smaller copy, which is kept because making it takes half a minute. */
export function shrunk(wasm: string): string {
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
