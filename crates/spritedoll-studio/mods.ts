// The mods that are laid over the open pack.

import { loadPack, type Pack } from "spritedoll/tools";
import { find, make } from "./dom.js";
import { messageOf } from "./notice.js";

export interface Mod {
  /** Its URL, or the name of its file if that was dropped. */
  readonly source: string;
  readonly isLocal: boolean;
}

/** One that is missing stays listed, so that the link goes on asking for it. */
export interface LaidMod extends Mod {
  /** The mod, or why it is not laid. */
  readonly pack: Pack | Error;
}

export interface Modded {
  readonly pack: Pack;
  readonly mods: readonly LaidMod[];
}

const loaded = new Map<string, Pack>();

export function keyOf({ source, isLocal }: Mod): string {
  return `${isLocal ? "file" : "url"} ${source}`;
}

/** The list with one more mod, which takes the place of an earlier form of itself. */
export function withMod(mods: readonly Mod[], mod: Mod, pack: Pack): readonly Mod[] {
  loaded.set(keyOf(mod), pack);
  return mods.some((it) => keyOf(it) === keyOf(mod)) ? mods : [...mods, mod];
}

async function packOf(mod: Mod): Promise<Pack> {
  const pack = loaded.get(keyOf(mod)) ?? (mod.isLocal ? undefined : await loadPack(mod.source));
  if (!pack) throw new Error("it is on a device, so drop it here");
  loaded.set(keyOf(mod), pack);
  return pack;
}

export async function lay(game: Pack, wanted: readonly Mod[]): Promise<Modded> {
  let pack = game;
  const mods: LaidMod[] = [];
  for (const mod of wanted) {
    try {
      const own = await packOf(mod);
      pack = await pack.withMod(own);
      mods.push({ ...mod, pack: own });
    } catch (cause) {
      const message = `The mod “${mod.source}” is missing: ${messageOf(cause)}.`;
      mods.push({ ...mod, pack: new Error(message, { cause }) });
    }
  }
  return { pack, mods };
}

export function showMods(mods: readonly LaidMod[], remove: (mod: LaidMod) => void): void {
  const chips = mods.map((mod) => {
    const fault = mod.pack instanceof Error ? mod.pack.message : undefined;
    const name = mod.source.split("/").findLast((it) => it && it !== "pack.sdoll") ?? mod.source;
    const onclick = () => {
      remove(mod);
    };
    return make(
      "li",
      { className: fault ? "tag error" : "tag", title: fault ?? mod.source },
      make("span", {}, `${fault ? "Missing mod" : "Mod"}: ${name}`),
      make("button", { ariaLabel: `Take out the mod ${name}`, onclick }, "×"),
    );
  });
  find("ul", "mods").replaceChildren(...chips);
}
