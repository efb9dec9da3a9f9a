import { starter } from "./engine.js";
import type { Pack } from "./pack.js";
import * as glue from "./wasm/tools.js";

/** @internal */
export const start = starter(glue, new URL("./wasm/tools_bg.wasm", import.meta.url));

/** @internal The tools' engine, which must be the pack's own. */
export function toolsOf(pack: Pack): typeof glue {
  if (pack.engine !== glue)
    throw new Error(
      `load the pack "${pack.name}" through "spritedoll/tools" to use the tools on it`,
    );
  return glue;
}
