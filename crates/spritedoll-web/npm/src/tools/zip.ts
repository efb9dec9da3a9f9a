// The files in a ZIP, at the paths that unpacking it would give them.

import { engine, using } from "../engine.js";
import { messageOf } from "../read.js";
import type { RawUnzipper } from "../wasm/tools.js";

const MOST_ENTRIES = 65_000;

interface Entry {
  readonly name: string;
  readonly size: number;
  readonly isEncrypted: boolean;
}

/** Folders such as `.git` can outweigh the pack, and macOS adds a shadow of every file. */
function isClutter(part: string): boolean {
  return part === "__MACOSX" || (part.startsWith(".") && part !== "..");
}

/** The entries that are a pack's files. Some archivers for Windows write `\` between names. */
function wanted(entries: readonly Entry[]) {
  return entries
    .map((entry, at) => {
      const parts = entry.name.split(/[/\\]/).filter((part) => part && part !== ".");
      return { ...entry, at, parts, path: parts.join("/") };
    })
    .filter(
      ({ name, parts }) => parts.length > 0 && !/[/\\]$/.test(name) && !parts.some(isClutter),
    );
}

/** @internal `reserve` is told the bytes of all that is wanted before any is unpacked, and may throw. */
export function unzip(
  name: string,
  bytes: Uint8Array,
  reserve: (bytes: number) => void,
): [path: string, bytes: Uint8Array][] {
  const refusal = (why: string, remedy = "unpack it yourself and give its folder") =>
    new Error(`${name}: ${why}; ${remedy}`);
  const attempt = <T>(what: string, step: () => T): T => {
    try {
      return step();
    } catch (cause) {
      throw refusal(`${what} (${messageOf(cause)})`);
    }
  };
  const unpack = (archive: RawUnzipper) => {
    const entries = attempt("it is damaged", () => archive.entries() as Entry[]);
    if (entries.length > MOST_ENTRIES)
      throw refusal(
        `it is past the limit of ${String(MOST_ENTRIES)} files`,
        "zip only those of the pack",
      );
    const files = wanted(entries);
    if (files.length === 0) throw refusal("it holds no files", "zip the pack's folder");
    const paths = new Set<string>();
    for (const { path, parts, isEncrypted } of files) {
      if (isEncrypted) throw refusal(`"${path}" needs a password`);
      if (parts.includes(".."))
        throw refusal(`"${path}" leads out of it`, "zip the pack's folder again");
      if (paths.has(path)) throw refusal(`it holds "${path}" twice`);
      paths.add(path);
    }
    reserve(files.reduce((sum, { size }) => sum + size, 0));
    const top = files[0]?.parts[0];
    const hasTop = files.every(({ parts }) => parts.length > 1 && parts[0] === top);
    const folder = hasTop ? "" : `${name.replace(/\.zip$/i, "") || "untitled"}/`;
    return files.map(({ path, at }): [string, Uint8Array] => [
      folder + path,
      attempt(`"${path}" cannot be unpacked`, () => archive.read(at)),
    ]);
  };
  return using(
    attempt("it is damaged, or is not a ZIP file", () => new (engine().RawUnzipper)(bytes)),
    unpack,
  );
}
