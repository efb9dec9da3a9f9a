// The run-time: all that a game needs, reading bundles only.

import { type Engine, starter } from "./engine.js";
import { type LoadOptions, Pack } from "./pack.js";
import type { Source } from "./read.js";
import * as glue from "./wasm/runtime.js";

export * from "./api.js";

const start = starter(glue as unknown as Engine, {
  besideModule: () => new URL("./wasm/runtime_bg.wasm", import.meta.url),
  folder: "dist",
  name: "runtime_bg.wasm",
  exported: "spritedoll/spritedoll.wasm",
});

/** Starts the WebAssembly. `loadPack` does this too; call it first only to say where the file is. */
export function init(wasm?: Source): Promise<void> {
  return start(wasm);
}

/** Loads what `spritedoll bundle` wrote. The art of a split bundle is fetched as it is needed. */
export function loadPack(bundle: Source, options: LoadOptions = {}): Promise<Pack> {
  return Pack.load(start(), bundle, options);
}
