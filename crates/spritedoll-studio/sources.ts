// Where packs come from: a URL, or files that were dropped or chosen.

import {
  type Guess,
  Loader,
  type LoaderOptions,
  loadPack,
  type Pack,
  writeBundle,
} from "spritedoll/tools";

export type Files = readonly (readonly [path: string, file: Blob])[];

/** What a `Loader` is made from. A worker can be sent it. */
export interface Recipe extends LoaderOptions {
  readonly files: Files;
}

export interface Origin {
  /** The pack's own, or else that of its folder or file. */
  readonly name: string;
  /** Whether it came from this device, where a link cannot lead. */
  readonly isLocal: boolean;
}

export interface Opened extends Origin {
  /** The pack, or what kept it from loading. */
  readonly pack: Pack | Error;
  readonly guess?: Guess;
  /** What to check. */
  readonly recipe: () => Promise<Recipe>;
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
    isLocal: false,
    recipe: async () => ({ files: [["pack.sdoll", new Blob([await writeBundle(pack)])]] }),
  };
}

async function attempt(recipe: Recipe, guess?: Guess): Promise<Opened & { loader: Loader }> {
  const loader = await Loader.fromFiles(recipe.files, recipe);
  const rest = {
    loader,
    guess,
    name: nameFrom(loader.path),
    isLocal: true,
    recipe: () => Promise.resolve(recipe),
  };
  try {
    const pack = loader.load();
    return { ...rest, pack, name: pack.name || rest.name };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return { pack: error, ...rest };
  }
}

export async function openFiles(files: Files): Promise<Opened> {
  if (files.length === 0) throw new Error("There are no files in that.");
  const first = await attempt({ files });
  if (!(first.pack instanceof Error)) return first;

  const { path } = first.loader;
  const isFolder = !files.some(([file]) => file === path);
  if (isFolder) {
    const guess = first.loader.guess();
    const manifest = [
      path ? `${path}/pack.toml` : "pack.toml",
      new Blob([guess.manifest]),
    ] as const;
    return attempt({ files: [...files, manifest] }, guess);
  }
  // A manifest that is kept apart from its art, dropped together with the art's folder.
  const [art, ...others] = new Set(
    files.map(([file]) => file.split("/")[0]).filter((top) => top !== path),
  );
  if (path.includes("/") || others.length > 0 || art === undefined) return first;
  const second = await attempt({ files, art });
  return second.pack instanceof Error ? first : second;
}

/** Folders such as `.git` can outweigh the pack, and are never part of it. */
function isHidden(name: string): boolean {
  return name.startsWith(".");
}

export function chosenFiles(list: FileList | null): Files {
  return Array.from(
    list ?? [],
    (file) => [file.webkitRelativePath || file.name, file] as const,
  ).filter(([path]) => !path.split("/").slice(1).some(isHidden));
}

/** Call it during the event, since the browser empties `transfer` afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<Files> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  return entries.length > 0 ? filesUnder(entries) : chosenFiles(transfer.files);
}

async function filesUnder(entries: readonly FileSystemEntry[]): Promise<Files> {
  const lists = entries.map(async (entry): Promise<Files> => {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => {
        (entry as FileSystemFileEntry).file(resolve, reject);
      });
      return [[entry.fullPath.slice(1), file]];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const children: FileSystemEntry[] = [];
    // Each call gives only the next hundred or so.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
        reader.readEntries(resolve, reject);
      });
      if (batch.length === 0) return filesUnder(children);
      children.push(...batch.filter(({ name }) => !isHidden(name)));
    }
  });
  return (await Promise.all(lists)).flat();
}
