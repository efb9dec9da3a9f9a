// Each entry point is compiled with its own copy of every module, and so has its own engine and
// its own types. That makes mixing their objects an error at compile time.

import { messageOf, read, type Source } from "./read.js";
import { placeOf, type WasmFile } from "./wasm-place.js";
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
export function starter(glue: Engine, file: WasmFile): (wasm?: Source) => Promise<void> {
  let starting: Promise<void> | undefined;
  const start = async (given?: Source) => {
    const url = given === undefined ? placeOf(file) : undefined;
    const remedy = `put ${file.name} there, or first pass init() the URL or the bytes of "${file.exported}"`;
    const bytes = await read(given ?? (url as string)).catch((cause: unknown) => {
      throw url ? new Error(`${messageOf(cause)}; ${remedy}`, { cause }) : cause;
    });
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
      throw new Error(
        url
          ? `${url} is not WebAssembly; ${remedy}`
          : "what init() was given is not WebAssembly; pass init() the .wasm file or its URL",
      );
    }
    await glue.default({ module_or_path: bytes });
    started = glue;
  };
  return (wasm) =>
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
