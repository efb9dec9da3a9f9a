// Where the WebAssembly is, unless a game says.

import { host } from "./host.js";

/** @internal One entry point's WebAssembly. */
export interface WasmFile {
  /** Its URL beside the module. It throws in a bundle that is no ES module, and so has no URL. */
  readonly besideModule: () => URL;
  /** Its entry point's folder in the package. */
  readonly folder: string;
  /** Its own name, and the one that the package exports it by. */
  readonly name: string;
  readonly exported: string;
}

/** CommonJS has it. */
declare const __filename: string | undefined;

/** A page tells which script is running only until that script returns. */
const script = host.document?.currentScript?.src;

/** @internal */
export function placeOf(file: WasmFile): string {
  try {
    // Before version 8, Vite's server moves a package's code into its cache and leaves its files behind.
    return file
      .besideModule()
      .href.replace("/.vite/deps/wasm/", `/spritedoll/${file.folder}/wasm/`);
  } catch {
    return placeInBundle(file);
  }
}

/** Beside the bundle; or in Node, in the package if that is installed. */
function placeInBundle({ name, exported }: WasmFile): string {
  const modules = host.process?.getBuiltinModule?.("node:module");
  const paths = host.process?.getBuiltinModule?.("node:url");
  if (!modules || !paths)
    return new URL(name, script || (host.document?.baseURI ?? host.location?.href)).href;
  const bundle = paths.pathToFileURL(typeof __filename === "string" ? __filename : "./");
  try {
    return paths.pathToFileURL(modules.createRequire(bundle).resolve(exported)).href;
  } catch {
    return new URL(name, bundle).href;
  }
}
