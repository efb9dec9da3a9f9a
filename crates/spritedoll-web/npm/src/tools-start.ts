import { starter } from "./engine.js";
import * as glue from "./wasm/tools.js";

/** @internal */
export const start = starter(glue, {
  besideModule: () => new URL("./wasm/tools_bg.wasm", import.meta.url),
  folder: "dist/tools",
  name: "tools_bg.wasm",
  exported: "spritedoll/tools.wasm",
});
