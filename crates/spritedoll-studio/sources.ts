// Where packs come from: a URL, or files that were dropped or chosen.

import {
  type Guess,
  Loader,
  type LoaderOptions,
  loadPack,
  type Pack,
  readFiles,
  writeBundle,
} from "spritedoll/tools";
import { type Folder, guessFor, withManifest } from "./guesses.js";
import { checkReadable } from "./left-out.js";

/** Read once and kept, since a browser refuses to read a file again after it has been edited. */
export type Files = readonly (readonly [path: string, bytes: Uint8Array])[];

export interface Origin {
  /** The pack's own, or else that of its folder or file. */
  readonly name: string;
  /** The name of its folder or file, which outlasts an edit to its own. */
  readonly place: string;
  /** Whether it came from this device, where a link cannot lead. */
  readonly isLocal: boolean;
}

export interface Sources {
  readonly files: Files;
  readonly options: LoaderOptions & { readonly path: string };
}

export interface Opened extends Origin {
  /** The pack, or what kept it from loading. */
  readonly pack: Pack | Error;
  /** Given or guessed. */
  readonly manifest?: Uint8Array;
  /** For a folder with no manifest. */
  readonly guessed?: { readonly folder: Folder; readonly guess: Guess };
  /** What to check. */
  readonly sources: () => Promise<Sources>;
}

export type Loaded = Opened & { readonly pack: Pack };

export function isLoaded(opened: Opened): opened is Loaded {
  return !(opened.pack instanceof Error);
}

function nameFrom(path: string): string {
  return (
    path.split("/").findLast((part) => part && !/^pack\.(toml|sdoll)$/i.test(part)) ?? "untitled"
  );
}

export async function openUrl(url: string): Promise<Opened> {
  const address = new URL(url, location.href);
  if (/(\.toml|\/)$/i.test(address.pathname)) {
    throw new Error(
      "A server cannot list a pack's files. Give the URL of a ZIP of them or of what `spritedoll bundle` writes, or drop the folder here.",
    );
  }
  const origin = { place: address.href, isLocal: false };
  const file = /[^/]*\.(ase|aseprite|psd|psb|ora|zip)$/i.exec(address.pathname)?.[0];
  if (file) {
    const files = await readFiles([[decodeURIComponent(file), address]]);
    return { ...(await openFiles(files)), ...origin };
  }
  const [pack, path] = [await loadPack(address), "pack.sdoll"];
  const sources = async () => ({
    files: [[path, await writeBundle(pack)] as const],
    options: { path },
  });
  return { ...origin, pack, name: pack.name || nameFrom(address.pathname), sources };
}

function attempt(loader: Loader, files: Files): Opened {
  const { path, art } = loader;
  const place = nameFrom(art ?? path);
  const rest = {
    name: place,
    place,
    isLocal: true,
    manifest: /\.toml$/i.test(path) ? files.find(([file]) => file === path)?.[1] : undefined,
    sources: () => Promise.resolve({ files, options: { path, art } }),
  };
  try {
    const pack = loader.load();
    return { ...rest, pack, name: pack.name || place };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return { pack: error, ...rest };
  } finally {
    loader.free();
  }
}

export async function openFiles(files: Files): Promise<Opened> {
  if (files.length === 0) throw new Error("There are no files in that.");
  checkReadable(files);
  const loader = await Loader.fromFiles(files);
  if (!loader.needsGuess) return attempt(loader, files);
  const folder = { name: nameFrom(loader.path), path: loader.path, files };
  loader.free();
  const guess = await guessFor(folder);
  const all = withManifest(folder, guess.manifest);
  return { ...attempt(await Loader.fromFiles(all), all), guessed: { folder, guess } };
}
