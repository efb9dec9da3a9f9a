import { read, type Source } from "./read.js";
import type * as Tools from "./wasm/tools.js";

/** @internal One instance of the WebAssembly. The run-time lacks some of it; see `withTools`. */
export type Engine = typeof Tools;

let started: Engine | undefined;

/** @internal An engine for work that involves no pack. */
export function anyEngine(): Engine {
  if (!started) throw new Error("spritedoll has not started; await init() or loadPack() first");
  return started;
}

/** @internal Makes a function that starts an engine once, or again if that failed. */
export function starter(glue: Engine, usual: URL): (wasm?: Source) => Promise<Engine> {
  // Vite's development server moves a package's code into its cache, and leaves its files behind.
  const url = usual.href.replace(/\/\.vite\/deps\/wasm\//, "/spritedoll/dist/wasm/");
  let starting: Promise<Engine> | undefined;
  const start = async (wasm: Source) => {
    const bytes = await read(wasm);
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
      throw new Error(
        `${wasm === url ? url : "what init() was given"} is not WebAssembly; pass init() the .wasm file or its URL`,
      );
    }
    await glue.default({ module_or_path: bytes });
    glue.reportPanics();
    return (started = glue);
  };
  return (wasm = url) =>
    (starting ??= start(wasm).catch((error: unknown) => {
      starting = undefined;
      throw error;
    }));
}

/** @internal The engine with its tools, which a method needs. */
export function withTools(engine: Engine, method: string): Engine {
  if (Object.hasOwn(engine, "RawBaker")) return engine;
  throw new Error(`${method} is not in the run-time; load the pack through "spritedoll/tools"`);
}

/** @internal Calls `use`, then frees what it was lent. */
export function using<R extends { free(): void }, T>(raw: R, use: (raw: R) => T): T {
  try {
    return use(raw);
  } finally {
    raw.free();
  }
}

/** @internal WebAssembly would read another instance's object as garbage. */
export function checkSame(engine: Engine, other: Engine): void {
  if (engine !== other) {
    throw new Error(
      'packs from "spritedoll" and "spritedoll/tools" cannot be mixed; load them all through one',
    );
  }
}

/** @internal The glue would read anything else as garbage. */
export function text(value: string, what: string): string {
  if (typeof value !== "string")
    throw new TypeError(`${what} must be a string, not ${String(value)}`);
  return value;
}

/** @internal */
export function optionalText(value: string | undefined, what: string): string | undefined {
  return value === undefined ? value : text(value, what);
}

/** @internal */
export function finite(value: number, what: string): number {
  if (!Number.isFinite(value))
    throw new TypeError(`${what} must be a finite number, not ${String(value)}`);
  return value;
}
