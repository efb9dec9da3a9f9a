import { instance } from "../arguments.js";
import { engine } from "../engine.js";
import { Pack } from "../pack.js";
import type { FileBytes } from "../types.js";

async function whole(pack: Pack): Promise<void> {
  await instance(pack, Pack, "a pack").preload();
  pack.fetcher.checkWhole("the pack's");
}

/** A pack and all its pixels as one file, for `loadPack`. */
export async function writeBundle(pack: Pack): Promise<FileBytes> {
  await whole(pack);
  return engine().write_bundle(pack.raw) as FileBytes;
}

/** A bundle in several files, all to be served from one folder. */
export interface Split {
  /** What `loadPack` takes. Name it as you like. */
  readonly index: FileBytes;
  readonly files: readonly (readonly [name: string, bytes: FileBytes])[];
}

/** A pack as an index and a file for each image, so that only what is worn is fetched. */
export async function writeSplit(pack: Pack): Promise<Split> {
  await whole(pack);
  return engine().write_split(pack.raw) as Split;
}

/** What a pack adds to a game or changes in it: a mod to write as a bundle, for `game.withMod`. */
export async function changes(pack: Pack, game: Pack): Promise<Pack> {
  await Promise.all([pack, game].map(whole));
  return new Pack(engine().changes(pack.raw, game.raw), pack.fetcher);
}
