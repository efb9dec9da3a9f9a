// What a pack is first seen with: a link's look, the last that was made with it, or one chosen for it.

import type { Character, Pack } from "spritedoll/tools";
import { hasFields, type Linked, localPackOf, modsOf, readLink } from "./address.js";
import { firstAction, type Staging } from "./editor.js";
import { firstLook } from "./first-look.js";
import { keepLink, keptLink } from "./looks.js";
import { checkShows } from "./measure.js";
import { type LaidMod, lay } from "./mods.js";
import { messageOf, report } from "./notice.js";
import type { Loaded, Origin } from "./sources.js";

export interface Sight extends Staging {
  readonly character: Character;
  readonly mods: readonly LaidMod[];
}

/** Whether a link is for this pack. One that is for another is kept until that is dropped. */
export function isLinkFor(link: string, origin: Origin): boolean {
  const needed = localPackOf(link) ?? origin.name;
  if (needed === origin.name) return true;
  keepLink(needed, link);
  report(`The look in this link is for “${needed}”. Drop that pack here to see it.`);
  return false;
}

/** What a link gives, with a word on any damage to it. */
export function lookIn(link: string, pack: Pack): Linked {
  const linked = readLink(link, pack);
  if (linked.fault === undefined) return linked;
  if (linked.character) report("The look in this link is cut off, so only its start is shown.");
  else report(`The look in this link cannot be read: ${messageOf(linked.fault)}`);
  return linked;
}

export async function firstSight(opened: Loaded, link?: string): Promise<Sight> {
  const kept = keptLink(opened);
  const chosen = link !== undefined && hasFields(link) && isLinkFor(link, opened) ? link : kept;
  const { pack, mods } = await lay(opened.pack, chosen === undefined ? [] : modsOf(chosen));
  const linked = chosen === undefined ? {} : lookIn(chosen, pack);
  const last = kept === undefined ? undefined : readLink(kept, pack).character;
  return { ...linked, mods, character: linked.character ?? last ?? firstLook(pack) };
}

/** Throws if it cannot be drawn, or if its pack is empty. */
export function checkSight({ character, action }: Sight): Promise<void> {
  const { pack } = character;
  return checkShows(
    character,
    pack.actions.find(({ name }) => name === action)?.name ?? firstAction(pack),
  );
}
