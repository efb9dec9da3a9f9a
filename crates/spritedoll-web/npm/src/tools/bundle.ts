import { instance } from "../arguments.js";
import { engine } from "../engine.js";
import { Pack } from "../pack.js";

async function whole(pack: Pack): Promise<void> {
  await instance(pack, Pack, "a pack").preload();
  pack.fetcher.checkWhole("the pack's");
}

/** A pack and all its pixels as one file, for `loadPack`. */
export async function writeBundle(pack: Pack): Promise<Uint8Array<ArrayBuffer>> {
  await whole(pack);
  return engine().writeBundle(pack.raw) as Uint8Array<ArrayBuffer>;
}

/** A bundle in several files, all to be served from one folder. */
export interface Split {
  /** What `loadPack` takes. Name it as you like. */
  readonly index: Uint8Array<ArrayBuffer>;
  readonly files: readonly (readonly [name: string, bytes: Uint8Array<ArrayBuffer>])[];
}

/** A pack as an index and a file for each image, so that only what is worn is fetched. */
export async function writeSplit(pack: Pack): Promise<Split> {
  await whole(pack);
  return engine().writeSplit(pack.raw) as Split;
}

/** What a pack adds to a game or changes in it: a mod to write as a bundle, for `game.withMod`. */
export async function changes(pack: Pack, game: Pack): Promise<Pack> {
  await Promise.all([pack, game].map(whole));
  return new Pack(engine().changes(pack.raw, game.raw), pack.fetcher);
}
