// Where packs come from: a URL, or files that were dropped or chosen.

import {
  type Guess,
  type GuessOptions,
  Loader,
  loadPack,
  type Pack,
  writeBundle,
} from "spritedoll/tools";
import { inBackground } from "./background.js";

export type Files = readonly (readonly [path: string, file: Blob])[];

export interface Origin {
  /** The pack's own, or else that of its folder or file. */
  readonly name: string;
  /** The name of its folder or file, which outlasts an edit to its own. */
  readonly place: string;
  /** Whether it came from this device, where a link cannot lead. */
  readonly isLocal: boolean;
}

export interface Opened extends Origin {
  /** The pack, or what kept it from loading. */
  readonly pack: Pack | Error;
  /** For a folder with no manifest. */
  readonly guess?: Guess;
  /** What to check. */
  readonly files: () => Promise<Files>;
}

function nameFrom(path: string): string {
  return (
    path.split("/").findLast((part) => part && !/^pack\.(toml|sdoll)$/i.test(part)) ?? "untitled"
  );
}

export async function openUrl(url: string): Promise<Opened & { pack: Pack }> {
  const address = new URL(url, location.href);
  if (/(\.toml|\/)$/i.test(address.pathname)) {
    throw new Error(
      "A server cannot list a pack's files. Give the URL of what `spritedoll bundle` writes, or drop the folder here.",
    );
  }
  const name = /[^/]*\.ase(prite)?$/i.exec(address.pathname)?.[0];
  const pack = name
    ? (await Loader.fromFiles([[decodeURIComponent(name), address]])).load()
    : await loadPack(address);
  return {
    pack,
    name: pack.name || nameFrom(address.pathname),
    place: address.href,
    isLocal: false,
    files: async () => [["pack.sdoll", new Blob([await writeBundle(pack)])]],
  };
}

function attempt(loader: Loader, files: Files): Opened {
  const place = nameFrom(loader.art ?? loader.path);
  const rest = { name: place, place, isLocal: true, files: () => Promise.resolve(files) };
  try {
    const pack = loader.load();
    return { ...rest, pack, name: pack.name || place };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return { pack: error, ...rest };
  }
}

/** `settled` is what the user has corrected of an earlier guess. */
export async function openFiles(files: Files, settled: GuessOptions = {}): Promise<Opened> {
  if (files.length === 0) throw new Error("There are no files in that.");
  const loader = await Loader.fromFiles(files);
  if (!loader.needsGuess) return attempt(loader, files);
  const guess = await inBackground({ task: "guess", files, options: settled }).answer;
  const manifest = loader.path ? `${loader.path}/pack.toml` : "pack.toml";
  const all = [...files, [manifest, new Blob([guess.manifest])] as const];
  return { ...attempt(await Loader.fromFiles(all), all), guess };
}
