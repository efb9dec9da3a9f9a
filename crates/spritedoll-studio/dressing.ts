// What each control means for a character.

import { Character, type Dye, type Item } from "spritedoll/tools";

/** Wears an item in the colours of the one that it replaces. Returns the items displaced. */
export function swapIn(character: Character, item: Item): string[] {
  const old = character.itemIn(item.slot);
  const carried = character.pack.channels
    .filter(
      ({ name, perItem }) =>
        perItem && item.channels.includes(name) && old?.channels.includes(name),
    )
    .map(({ name }) => [name, character.dyeOf(name, old?.name)] as const);
  const displaced = character.wear(item.name);
  for (const [channel, dye] of carried) {
    const hasOwnDye = character.dyeOf(channel, item.name) !== character.dyeOf(channel);
    if (dye !== undefined && !hasOwnDye) character.dyeItem(item.name, channel, dye);
  }
  return displaced;
}

/** Dyes the item alone if the pack or the item keeps its dye apart, and otherwise the whole character. */
export function dye(character: Character, item: Item, channel: string, choice: Dye): void {
  const { perItem } = character.pack.channels.find(({ name }) => name === channel) ?? {};
  if (!perItem && character.dyeOf(channel, item.name) === character.dyeOf(channel))
    character.dye(channel, choice);
  if (perItem || character.dyeOf(channel, item.name) !== choice)
    character.dyeItem(item.name, channel, choice);
}

/** A copy with another trait, and without what no longer fits, so that its save is valid. */
export function withTrait(character: Character, trait: string, value: string): Character {
  const copy = character.clone();
  const unfit = new Set(copy.setTrait(trait, value));
  const save = copy.toJSON() as { wear?: Record<string, unknown> };
  const wear = Object.entries(save.wear ?? {}).filter(([item]) => !unfit.has(item));
  return Character.fromJson(copy.pack, JSON.stringify({ ...save, wear: Object.fromEntries(wear) }));
}
