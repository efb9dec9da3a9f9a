// Each entry point is compiled with its own copy of every module, and so has its own engine and
// its own types. That makes mixing their objects an error at compile time.

import { read, type Source } from "./read.js";
import type * as Tools from "./wasm/tools.js";

/** @internal The WebAssembly's exports. The run-time lacks those that only `tools/` calls. */
export type Engine = typeof Tools;

let started: Engine | undefined;

/** @internal */
export function engine(): Engine {
  if (!started) throw new Error("spritedoll has not started; await init() or loadPack() first");
  return started;
}

/** @internal Makes a function that starts the engine once, or again if that failed. */
export function starter(
  glue: Engine,
  usual: URL,
  folder: string,
): (wasm?: Source) => Promise<void> {
  // Before version 8, Vite's server moves a package's code into its cache and leaves its files behind.
  const url = usual.href.replace("/.vite/deps/wasm/", `/spritedoll/${folder}/wasm/`);
  let starting: Promise<void> | undefined;
  const start = async (wasm: Source) => {
    const bytes = await read(wasm);
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
      throw new Error(
        `${wasm === url ? url : "what init() was given"} is not WebAssembly; pass init() the .wasm file or its URL`,
      );
    }
    await glue.default({ module_or_path: bytes });
    started = glue;
  };
  return (wasm = url) =>
    (starting ??= start(wasm).catch((error: unknown) => {
      starting = undefined;
      throw error;
    }));
}

/** @internal Calls `use`, then frees what it was lent. */
export function using<R extends { free(): void }, T>(raw: R, use: (raw: R) => T): T {
  try {
    return use(raw);
  } finally {
    raw.free();
  }
}
