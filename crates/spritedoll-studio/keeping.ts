// New looks that leave the kept slots as they are, and everything else as whole as it can be.

import { Character, explain, type Item } from "spritedoll/tools";
import { dye } from "./dressing.js";

/** How many characters show what a template may put in a slot, and whether it may leave it empty. */
const SAMPLES = 96;

interface Save {
  readonly template?: string;
  readonly dyes?: Record<string, unknown>;
}

export function factionOf(character: Character): string | undefined {
  const { template } = character.toJSON() as Save;
  return character.pack.factions.find((name) => name === template);
}

/** The items that are drawn as themselves, neither hidden nor replaced. */
function seen(character: Character): string[] {
  if (character.pack.defaultAction === undefined) return [];
  const layers = explain(character).filter((it) => it.drawn && it.replacedBecauseOf === undefined);
  return layers.map(({ item }) => item);
}

/** What is in the kept slots of one character, to be the same in another. */
class Kept {
  readonly #from: Character;
  readonly slots: readonly string[];
  readonly #items: readonly Item[];
  readonly #inSight: readonly string[];

  constructor(from: Character, slots: ReadonlySet<string>) {
    this.#from = from;
    this.slots = [...slots];
    this.#items = [...new Set(this.slots.flatMap((slot) => from.itemIn(slot) ?? []))];
    this.#inSight = seen(from).filter((name) => this.#items.some((it) => it.name === name));
  }

  /** A template with these traits, and with the kept slots settled so that random choices go round them. */
  on(template: string | undefined, traits: Readonly<Record<string, string>>): Character {
    const bare = this.slots.filter((slot) => !this.#from.itemIn(slot));
    const character = new Character(this.#from.pack, { template, traits, bare });
    for (const item of this.#items) {
      character.wear(item.name);
      for (const channel of item.channels) {
        const choice = this.#from.dyeOf(channel, item.name);
        if (choice !== undefined) dye(character, item, channel, choice);
      }
    }
    return character;
  }

  /** A copy without the dyes that chance gave to kept items which were as drawn. */
  undyed(character: Character): Character {
    const plain = this.#items.flatMap(({ name, channels }) =>
      channels.filter((channel) => this.#from.dyeOf(channel, name) === undefined),
    );
    const save = character.toJSON() as Save;
    const dyes = Object.entries(save.dyes ?? {}).filter(([channel]) => !plain.includes(channel));
    const text = JSON.stringify({ ...save, dyes: Object.fromEntries(dyes) });
    return Character.fromJson(character.pack, text);
  }

  /** These traits, but for any that the kept items do not fit or have no art for. */
  suited(wanted: Readonly<Record<string, string>>): Record<string, string> {
    const fits = (traits: Record<string, string>) => {
      const body = this.#from.clone();
      for (const [trait, value] of Object.entries(traits)) body.setTrait(trait, value);
      return this.isWornBy(body) && this.hiddenOn(body) === 0;
    };
    if (fits(wanted)) return wanted;
    const traits = this.#from.traits;
    for (const [trait, value] of Object.entries(wanted))
      if (fits({ ...traits, [trait]: value })) traits[trait] = value;
    return traits;
  }

  isWornBy(character: Character): boolean {
    return this.slots.every((slot) => character.itemIn(slot) === this.#from.itemIn(slot));
  }

  /** How many of the kept items that were in sight are not. */
  hiddenOn(character: Character): number {
    const shown = seen(character);
    return this.#inSight.filter((item) => !shown.includes(item)).length;
  }

  /** Whether an item by itself would put a kept one out of sight. */
  isCoveredBy(item: Item, traits: Readonly<Record<string, string>>): boolean {
    const model = this.on(undefined, traits);
    for (const { name, required } of model.pack.slots)
      if (
        !required &&
        !this.slots.includes(name) &&
        !this.#items.some((it) => model.itemIn(name) === it)
      )
        model.takeOff(name);
    const before = this.hiddenOn(model);
    model.wear(item.name);
    return this.hiddenOn(model) > before;
  }
}

/** Makes them only as they are asked for, since the first few usually do. */
function* samples(make: () => Character): Generator<Character> {
  for (let count = 0; count < SAMPLES; count++) yield make();
}

function some<T>(all: Iterable<T>, test: (one: T) => boolean): boolean {
  for (const one of all) if (test(one)) return true;
  return false;
}

/** A copy with the first of the others' items for a slot that disturbs nothing, in its own dyes. */
function refilled(
  character: Character,
  slot: string,
  kept: Kept,
  others: Iterable<Character>,
): Character | undefined {
  const tried = new Set<Item>();
  for (const other of others) {
    const item = other.itemIn(slot);
    if (item?.slot !== slot || tried.has(item)) continue;
    tried.add(item);
    const copy = character.clone();
    const displaced = copy.wear(item.name).some((it) => it !== character.itemIn(slot)?.name);
    if (displaced || !kept.isWornBy(copy) || kept.isCoveredBy(item, character.traits)) continue;
    for (const { name, perItem } of character.pack.channels) {
      const choice =
        perItem && item.channels.includes(name) ? other.dyeOf(name, item.name) : undefined;
      if (choice !== undefined) copy.dyeItem(item.name, name, choice);
    }
    return copy;
  }
  return undefined;
}

/** What a template gives, with the kept slots. `finish` makes any random choices, from a seed. */
function dressed(
  template: string | undefined,
  traits: Readonly<Record<string, string>>,
  kept: Kept,
  finish: (start: Character, seed?: number) => Character,
  seed: number,
): Character {
  const start = kept.on(template, traits);
  const { pack } = start;
  const free = new Character(pack, { template, traits });
  const unkept = finish(free, seed);
  let character = kept.undyed(finish(start, seed));
  const anyone = kept.on(undefined, character.traits);
  for (const { name: slot, required } of pack.slots) {
    if (kept.slots.includes(slot)) continue;
    const item = character.itemIn(slot);
    const isCovering =
      item?.slot === slot &&
      kept.hiddenOn(character) > 0 &&
      kept.isCoveredBy(item, character.traits);
    const isEmptied = !item && unkept.itemIn(slot) !== undefined;
    if (!isCovering && !isEmptied) continue;
    const own = refilled(
      character,
      slot,
      kept,
      samples(() => finish(start)),
    );
    const mayBeEmpty = () =>
      !required &&
      some(
        samples(() => finish(free)),
        (it) => !it.itemIn(slot),
      );
    if (own) character = own;
    else if (mayBeEmpty()) character.takeOff(slot);
    // A robe that all of a faction wear stays on over kept legs, but a lost weapon is replaced.
    else if (isEmptied)
      character = refilled(character, slot, kept, wardrobeOf(anyone, slot)) ?? character;
  }
  return character;
}

/** Random characters, which go by the pack's weights, and then one in each item of a slot. */
function* wardrobeOf(body: Character, slot: string): Generator<Character> {
  yield* samples(() => body.randomized());
  for (const item of body.choices(slot))
    yield new Character(body.pack, { traits: body.traits, wear: [item.name] });
}

function anySeed(): number {
  return Math.floor(Math.random() * 2 ** 53);
}

/** A random character of the same faction, and of the same traits if anything is kept. */
export function reroll(character: Character, slots: ReadonlySet<string>): Character {
  const template = factionOf(character);
  if (slots.size === 0) return new Character(character.pack, { template }).randomized();
  const kept = new Kept(character, slots);
  return dressed(template, character.traits, kept, (it, seed) => it.randomized(seed), anySeed());
}

/** A template, a member of a faction or the pack's defaults, in what is kept. */
export function startFrom(
  template: string | undefined,
  character: Character,
  slots: ReadonlySet<string>,
): Character {
  const isFaction = character.pack.factions.some((name) => name === template);
  const finish = (it: Character, seed?: number) => (isFaction ? it.randomized(seed) : it.clone());
  const seed = anySeed();
  const unkept = finish(new Character(character.pack, { template }), seed);
  if (slots.size === 0) return unkept;
  const kept = new Kept(character, slots);
  return dressed(template, kept.suited(unkept.traits), kept, finish, seed);
}
