import { optionalText, text } from "../arguments.js";
import { engine } from "../engine.js";
import { Pack } from "../pack.js";
import { read, type Source } from "../read.js";
import { start } from "../tools-start.js";
import type { RawLoader } from "../wasm/tools.js";

/** A `File` from a picker or a drop, or a path within the pack with its contents or URL. */
export type PackFile = File | readonly [path: string, source: Source];

export interface LoaderOptions {
  /**
   * The folder, manifest, bundle, Aseprite file or atlas to open. By default the outermost `pack.toml`,
   * or else the only bundle, Aseprite file or JSON file, or else the folder that holds everything.
   */
  readonly path?: string;
  /** Replaces the folder that art and palette paths start from. */
  readonly art?: string;
}

/** One thing wrong with a pack. */
export interface Problem {
  readonly severity: "error" | "warning";
  /** A stable name for its kind, such as `missing-art`. */
  readonly code: string;
  readonly file: string;
  readonly line: number | null;
  readonly message: string;
  readonly remedy: string;
  /** For missing or surplus art, whose it is. */
  readonly item?: string;
  readonly layer?: string;
  readonly body?: Readonly<Record<string, string>>;
  readonly action?: string;
  readonly directions?: readonly string[];
}

/** A first `pack.toml`, and a sentence for each guess in it. */
export interface Guess {
  readonly manifest: string;
  readonly notes: readonly string[];
}

/** WebAssembly has 4 GiB for everything. */
const MOST_BYTES = 2 ** 30;
const READS_AT_ONCE = 32;

function entryOf(paths: readonly string[]): string {
  const parts = paths.map((path) => path.split(/[/\\]/).filter((part) => part && part !== "."));
  // Archives made on macOS hold a hidden twin of every file.
  const shown = parts
    .filter((path) => !path.at(-1)?.startsWith("."))
    .sort((a, b) => a.length - b.length);
  const named = (pattern: RegExp) => shown.filter((path) => pattern.test(path.at(-1) ?? ""));
  const only = (pattern: RegExp) => (named(pattern).length === 1 ? named(pattern)[0] : undefined);
  const file =
    named(/^pack\.toml$/i)[0] ?? only(/\.sdoll$/i) ?? only(/\.ase(prite)?$/i) ?? only(/\.json$/i);
  const first = shown[0] ?? [];
  if (file || shown.length === 1) return (file ?? first).join("/");
  let depth = 0;
  while (depth < first.length - 1 && shown.every((path) => path[depth] === first[depth])) depth++;
  return first.slice(0, depth).join("/");
}

/** Loads and checks a pack from its source files. */
export class Loader {
  /** What it opens, among the files. */
  readonly path: string;
  readonly #raw: RawLoader;

  private constructor(path: string, raw: RawLoader) {
    this.path = path;
    this.#raw = raw;
  }

  /** Reads the files into memory. */
  static async fromFiles(files: Iterable<PackFile>, options: LoaderOptions = {}): Promise<Loader> {
    await start();
    const entries = Array.from(files, (file) =>
      "name" in file ? ([file.webkitRelativePath || file.name, file] as const) : file,
    );
    const raw = new (engine().RawFiles)();
    let total = 0;
    const count = (bytes: number) => {
      if (bytes > MOST_BYTES)
        throw new RangeError("the files are past the limit of 1 GiB; give only those of the pack");
      return bytes;
    };
    count(entries.reduce((sum, [, source]) => sum + (source instanceof Blob ? source.size : 0), 0));
    for (let at = 0; at < entries.length; at += READS_AT_ONCE) {
      const batch = entries
        .slice(at, at + READS_AT_ONCE)
        .map(async ([path, source]) => [path, await read(source)] as const);
      for (const [path, bytes] of await Promise.all(batch)) {
        total = count(total + bytes.length);
        raw.insert(text(path, "a path"), bytes);
      }
    }
    const path = optionalText(options.path, "path") ?? entryOf(entries.map(([name]) => name));
    return new Loader(path, new (engine().RawLoader)(raw, path, optionalText(options.art, "art")));
  }

  /** The pack. The error's message lists everything that keeps it from loading. */
  load(): Pack {
    return new Pack(this.#raw.load());
  }

  /** Every error and then every warning. It decodes each image, so a large pack takes seconds. */
  check(): Problem[] {
    return JSON.parse(this.#raw.check()) as Problem[];
  }

  /** Guesses a manifest for a folder that has none, as `spritedoll init` does. */
  guess(): Guess {
    return this.#raw.guess() as Guess;
  }
}
