import { optionalText, text, texts, whole } from "../arguments.js";
import { engine } from "../engine.js";
import { Pack } from "../pack.js";
import { read, type Source } from "../read.js";
import { start } from "../tools-start.js";
import type { RawLoader } from "../wasm/tools.js";

/** A `File` from a picker or a drop, or a path within the pack with its contents or URL. */
export type PackFile = File | readonly [path: string, source: Source];

export interface LoaderOptions {
  /**
   * The folder, manifest, bundle, Aseprite file or atlas to open. By default the outermost
   * manifest; or else a bundle, Aseprite file or atlas that is not among loose sheets; or else the
   * folder that holds everything.
   */
  readonly path?: string;
  /** Replaces the folder that art and palette paths start from. By default it is whichever folder
   * given beside the manifest has more of its art than the manifest's own has. */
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
  /** The size of a cell, unless the art is an Aseprite file or an atlas. */
  readonly cell?: readonly [width: number, height: number];
  /** The direction of each row of a sheet. */
  readonly rows: readonly string[];
}

/** What is settled, in place of a guess. */
export interface GuessOptions {
  readonly cell?: readonly [width: number, height: number];
  /** The direction of each row, from the top. */
  readonly directions?: readonly string[];
}

/** WebAssembly has 4 GiB for everything. */
const MOST_BYTES = 2 ** 30;
const READS_AT_ONCE = 32;

/** Loads and checks a pack from its source files. */
export class Loader {
  /** What it opens, among the files. */
  readonly path: string;
  /** The folder that art paths start from, if that is not the manifest's own. */
  readonly art: string | undefined;
  /** Whether `path` is a folder with no manifest, which `guess` can write. */
  readonly needsGuess: boolean;
  readonly #raw: RawLoader;

  private constructor(raw: RawLoader) {
    this.path = raw.path();
    this.art = raw.art();
    this.needsGuess = raw.needsGuess();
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
    const [path, art] = [optionalText(options.path, "path"), optionalText(options.art, "art")];
    return new Loader(new (engine().RawLoader)(raw, path, art));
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
  guess({ cell, directions = [] }: GuessOptions = {}): Guess {
    const sides = Uint32Array.from(cell ?? [], (side) => whole(side, "a cell's side", 1, 8192));
    return this.#raw.guess(sides, texts(directions, "directions")) as Guess;
  }
}
