import { Character, type Clip, type Pack } from "spritedoll/tools";
import type { LaidMod } from "./mods.js";
import type { Loaded } from "./sources.js";

const MOST_UNDOS = 500;

/** The action that a pack is first seen in. */
export function firstAction({ actions, defaultAction }: Pack): string | undefined {
  return actions.find(({ name }) => /^walk$/i.test(name))?.name ?? defaultAction;
}

/** The templates that have a seat. */
function mountsOf(pack: Pack): string[] {
  return pack.templates.filter((template) => new Character(pack, { template }).seats.length > 0);
}

/** All that is chosen besides the look. */
export interface Staging {
  readonly action?: string;
  readonly direction?: string;
  readonly mountName?: string;
  readonly kept?: Iterable<string>;
}

/** The look being made, its history, and the pose that it is seen in. */
export class Editor {
  /** The pack as it was opened, with no mods. */
  readonly origin: Loaded;
  readonly mods: readonly LaidMod[];
  readonly mountNames: readonly string[];
  readonly #onChange: () => void;
  #character: Character;
  #past: Character[] = [];
  #future: Character[] = [];
  #action: string | undefined;
  #direction: string;
  #mount: { readonly name: string; readonly character: Character } | undefined;
  /** The slots that randomising and starting afresh leave alone. */
  readonly kept = new Set<string>();

  constructor(
    origin: Loaded,
    mods: readonly LaidMod[],
    character: Character,
    onChange: () => void,
  ) {
    this.origin = origin;
    this.mods = mods;
    this.mountNames = mountsOf(character.pack);
    this.#character = character;
    this.#onChange = onChange;
    this.#action = firstAction(character.pack);
    this.#direction = character.pack.defaultDirection;
  }

  /** Never changed in place: each edit makes another, so identity tells whether the look is new. */
  get character(): Character {
    return this.#character;
  }

  get pack(): Pack {
    return this.#character.pack;
  }

  /** Missing only if the pack has no actions. */
  get action(): string | undefined {
    return this.#action;
  }

  get clip(): Clip | undefined {
    return this.#action === undefined ? undefined : this.#character.clip(this.#action, this.mount);
  }

  /** The one asked for, unless the action lacks it. */
  get direction(): string {
    const directions = this.clip?.directions ?? [];
    return directions.includes(this.#direction)
      ? this.#direction
      : (directions[0] ?? this.#direction);
  }

  /** What the character is seated on. It is no part of the save. */
  get mount(): Character | undefined {
    return this.#mount?.character;
  }

  get mountName(): string | undefined {
    return this.#mount?.name;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Names that the pack lacks are passed over, since they may come from an old link. */
  pose({ action, direction }: { action?: string; direction?: string }): void {
    this.#action = this.pack.actions.find(({ name }) => name === action)?.name ?? this.#action;
    this.#direction = this.pack.directions.find((name) => name === direction) ?? this.#direction;
    this.#onChange();
  }

  /** Seats the character on a template, or with none that has a seat, on foot. */
  ride(template: string | undefined): void {
    this.#seatOn(template);
    this.#onChange();
  }

  stage(staging: Staging): void {
    const kept = [...(staging.kept ?? [])];
    this.kept.clear();
    for (const slot of kept) this.kept.add(slot);
    this.#seatOn(staging.mountName);
    this.pose(staging);
  }

  /** Takes over the history of another, which may be of this pack before an edit or a mod. */
  continueFrom(other: Editor): void {
    const moved = (old: Character) => Character.fromJson(this.pack, old.toJson());
    this.#past = other.#past.map(moved);
    this.#future = other.#future.map(moved);
  }

  #seatOn(template: string | undefined): void {
    const name = this.mountNames.find((it) => it === template);
    this.#mount =
      name === undefined ? name : { name, character: new Character(this.pack, { template }) };
  }

  /** A change that `amends` the last is undone with it, as the steps of one drag are. */
  wear(character: Character, amends = false): void {
    if (character.toJson() !== this.#character.toJson()) {
      if (!amends && this.#past.push(this.#character) > MOST_UNDOS) this.#past.shift();
      this.#future = [];
      this.#character = character;
    }
    this.#onChange();
  }

  edit(change: (copy: Character) => unknown, amends = false): void {
    const copy = this.#character.clone();
    change(copy);
    this.wear(copy, amends);
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  #step(from: Character[], to: Character[]): void {
    const character = from.pop();
    if (!character) return;
    to.push(this.#character);
    this.#character = character;
    this.#onChange();
  }
}
