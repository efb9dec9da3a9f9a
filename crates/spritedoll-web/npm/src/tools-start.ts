import { starter } from "./engine.js";
import * as glue from "./wasm/tools.js";

/** @internal */
export const start = starter(glue, new URL("./wasm/tools_bg.wasm", import.meta.url), "dist/tools");
