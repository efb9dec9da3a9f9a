// What each control means for a character.

import { Character, type Dye, explain, type Item } from "spritedoll/tools";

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

/** The items that are drawn as themselves, neither hidden nor replaced. */
function seen(character: Character): string[] {
  if (character.pack.defaultAction === undefined) return [];
  const layers = explain(character).filter((it) => it.drawn && it.replacedBecauseOf === undefined);
  return layers.map(({ item }) => item);
}

/** A random character that has the same in the `kept` slots, in the same colours and faction. */
export function reroll(character: Character, kept: ReadonlySet<string>): Character {
  const { template } = character.toJSON() as { template?: string };
  const faction = character.pack.factions.find((name) => name === template);
  const base = new Character(character.pack, { template: faction });
  // Other traits might not fit what is kept.
  if (kept.size > 0)
    for (const [trait, value] of Object.entries(character.traits)) base.setTrait(trait, value);
  for (const item of character.items.filter(({ slot, occupies }) =>
    [slot, ...occupies].some((it) => kept.has(it)),
  )) {
    base.wear(item.name);
    for (const channel of item.channels) {
      const choice = character.dyeOf(channel, item.name);
      if (choice !== undefined) dye(base, item, channel, choice);
    }
  }
  const rolled = base.randomized();
  for (const slot of kept) if (!character.itemIn(slot) && rolled.itemIn(slot)) rolled.takeOff(slot);
  // What is kept should stay in sight, so whatever was rolled over it comes off again.
  const wanted = seen(character).filter((item) => kept.has(character.pack.item(item).slot));
  if (wanted.length === 0) return rolled;
  for (const { name, slot } of rolled.items.filter((item) => !kept.has(item.slot))) {
    const tried = base.clone();
    const before = seen(tried);
    tried.wear(name);
    const after = seen(tried);
    if (wanted.some((item) => before.includes(item) && !after.includes(item))) rolled.takeOff(slot);
  }
  return rolled;
}
