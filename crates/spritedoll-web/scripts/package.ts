// Compiles the npm package, once `cargo xtask web` has put the WebAssembly in npm/src/wasm.

import { cpSync, rmSync } from "node:fs";
import { compile } from "./site.js";

rmSync("npm/dist", { recursive: true, force: true });
compile("npm");
cpSync("npm/src/wasm", "npm/dist/wasm", {
  recursive: true,
  filter: (path) => !path.endsWith(".d.ts"),
});
