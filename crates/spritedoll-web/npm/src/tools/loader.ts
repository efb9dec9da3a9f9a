import { optionalText, texts } from "../arguments.js";
import { engine } from "../engine.js";
import { checkOptions } from "../options.js";
import { Pack } from "../pack.js";
import type { RawLoader } from "../wasm/tools.js";
import { type PackFile, readFiles } from "./files.js";
import { answersIn, type GuessOptions, type Question, type TopicName } from "./guess.js";

export interface LoaderOptions {
  /**
   * The folder, manifest, bundle, layered file or atlas to open. By default the outermost
   * manifest; or else a bundle, layered file or atlas that is not among loose sheets; or else the
   * folder that holds everything.
   */
  readonly path?: string;
  /** Replaces the folder that art and palette paths start from. By default it is whichever folder
   * given beside the manifest has more of its art than the manifest's own has. */
  readonly art?: string;
  /** The bundles of mods to lay over the pack, in order, by their paths among the files. */
  readonly mods?: readonly string[];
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
  /** The images that it does not draw, by their paths from the art folder. */
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
  /** The size of a cell, unless the art is a layered file or an atlas. */
  readonly cell?: readonly [width: number, height: number];
  /** The direction of each row of a sheet. */
  readonly rows: readonly string[];
  /** What it is unsure of, in the order to ask. */
  readonly questions: readonly Question[];
  /** What was guessed or given for each topic, as `spritedoll init` takes it. */
  readonly answers: Readonly<Record<TopicName, readonly string[]>>;
}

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
    this.needsGuess = raw.needs_guess();
    this.#raw = raw;
  }

  /** Reads the files into memory, as `readFiles` does. */
  static async fromFiles(files: Iterable<PackFile>, options: LoaderOptions = {}): Promise<Loader> {
    checkOptions(options, ["path", "art", "mods"], "a loader");
    const [path, art] = [optionalText(options.path, "path"), optionalText(options.art, "art")];
    const [mods, all] = [texts(options.mods ?? [], "mods"), await readFiles(files)];
    const raw = new (engine().RawFiles)();
    for (const [path, bytes] of all) raw.insert(path, bytes);
    return new Loader(new (engine().RawLoader)(raw, path, art, mods));
  }

  /** The pack. The error's message lists everything that keeps it from loading. */
  load(): Pack {
    return new Pack(this.#raw.load());
  }

  /** Every error and then every warning. It decodes each image, so a large pack takes seconds. */
  check(): Problem[] {
    return JSON.parse(this.#raw.check()) as Problem[];
  }

  /** Guesses a manifest for a folder that has none, as `spritedoll init` does. A bad answer throws. */
  guess(options: GuessOptions = {}): Guess {
    return this.#raw.guess(...answersIn(options)) as Guess;
  }

  /**
   * Adds to a guessed manifest what is new among the files, as `spritedoll init --update` does.
   * Given the files that have been `redrawn`, it also looks again at those and at all that it ignores.
   */
  update(redrawn?: readonly string[]): Guess {
    return this.#raw.update(redrawn && texts(redrawn, "redrawn")) as Guess;
  }

  /** The files that the manifest's `ignore` leaves out, by their paths from the art folder. */
  ignored(): string[] {
    return this.#raw.ignored() as string[];
  }

  /** Gives its copy of the files back without waiting for the garbage collector. Its packs still work. */
  free(): void {
    this.#raw.free();
  }
}
