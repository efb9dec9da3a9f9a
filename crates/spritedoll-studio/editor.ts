import type { Character, Clip, Pack } from "spritedoll/tools";
import type { Origin } from "./sources.js";

const MOST_UNDOS = 500;

/** The action that a pack is first seen in. */
export function firstAction({ actions, defaultAction }: Pack): string | undefined {
  return actions.find(({ name }) => /^walk$/i.test(name))?.name ?? defaultAction;
}

/** The look being made, its history, and the pose that it is seen in. */
export class Editor {
  readonly origin: Origin;
  readonly #onChange: () => void;
  #character: Character;
  readonly #past: Character[] = [];
  #future: Character[] = [];
  #action: string | undefined;
  #direction: string;
  #mount: Character | undefined;
  /** The slots that randomising leaves alone. */
  readonly kept = new Set<string>();

  constructor(origin: Origin, character: Character, onChange: () => void) {
    this.origin = { name: origin.name, place: origin.place, isLocal: origin.isLocal };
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
    return this.#action === undefined ? undefined : this.#character.clip(this.#action);
  }

  /** The one asked for, unless the action lacks it. */
  get direction(): string {
    const directions = this.clip?.directions ?? [];
    return directions.includes(this.#direction)
      ? this.#direction
      : (directions[0] ?? this.#direction);
  }

  /** What the preview seats the character on. It is no part of the look. */
  get mount(): Character | undefined {
    return this.#mount;
  }

  set mount(mount: Character | undefined) {
    this.#mount = mount;
    this.#onChange();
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
