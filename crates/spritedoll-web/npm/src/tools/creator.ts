// What the controls of a character creator mean.

import { instance, optionalText, text, texts } from "../arguments.js";
import { anySeed, Character } from "../character.js";
import type { Dye } from "../types.js";

const checked = (character: Character) => instance(character, Character, "a character");

/** Wears an item in the colours of the one that it replaces. Returns the items displaced. */
export function swapIn(character: Character, item: string): string[] {
  const { raw, pack } = checked(character);
  return raw.swap_in(pack.raw, text(item, "an item")) as string[];
}

/** Dyes an item alone if the pack or the item keeps its dye apart, and otherwise the whole character. */
export function dyeWorn(character: Character, item: string, channel: string, dye: Dye): void {
  const { raw, pack } = checked(character);
  raw.dye_worn(pack.raw, text(item, "an item"), text(channel, "a channel"), dye);
}

/** Sets a trait and takes off for good what no longer fits. Returns those items. */
export function changeTrait(character: Character, name: string, value: string): string[] {
  const { raw, pack } = checked(character);
  return raw.change_trait(pack.raw, text(name, "a trait"), text(value, "a value")) as string[];
}

/** A character's template, if that is a faction. */
export function factionOf(character: Character): string | undefined {
  return checked(character).raw.faction(character.pack.raw) as string | undefined;
}

/** A random character of the same faction, with the same things in the `kept` slots. */
export function reroll(
  character: Character,
  kept: readonly string[],
  seed: number | bigint = anySeed(),
): Character {
  const { raw, pack } = checked(character);
  return Character.of(pack, raw.reroll(pack.raw, texts(kept, "kept"), BigInt(seed)));
}

/** A template, a member of a faction or the pack's defaults, with the same things in the `kept` slots. */
export function startFrom(
  template: string | undefined,
  character: Character,
  kept: readonly string[],
  seed: number | bigint = anySeed(),
): Character {
  const { raw, pack } = checked(character);
  const name = optionalText(template, "a template");
  return Character.of(pack, raw.start_from(pack.raw, name, texts(kept, "kept"), BigInt(seed)));
}
