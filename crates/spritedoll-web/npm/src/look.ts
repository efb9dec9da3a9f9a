// What a sprite can show, and how to ask an entity for it.

import { instance, optionalText } from "./arguments.js";
import { Character } from "./character.js";
import { checkEffects, type Effects } from "./effects.js";
import { checkNearMisses } from "./options.js";
import type { Pack } from "./pack.js";

/** A character or a plain animation, with effects. */
export interface FullLook {
  readonly character?: Character;
  readonly animation?: string;
  /** The pack of the animation, in place of the scene's. */
  readonly pack?: Pack;
  readonly effects?: Effects;
}

/** A character, the name of one of the pack's animations, either with effects, or nothing. */
export type Look = Character | string | FullLook | null | undefined;

/** A game's own object. It is asked how it looks every frame, so it never announces a change. */
export interface Entity {
  look(action: string): Look;
}

/** @internal */
export function isEntity(value: Entity | Look): value is Entity {
  return typeof value === "object" && value !== null && "look" in value;
}

/** @internal Anything that is not a character of either module, a name or nothing. */
export function isFull(look: Look): look is FullLook {
  return typeof look === "object" && look !== null && !("misfits" in look);
}

const PARTS = ["character", "animation", "pack", "effects"] as const;

/** @internal */
export function checkFullLook(look: FullLook): void {
  checkNearMisses(look, PARTS, "a look");
  checkEffects(look.effects);
}

/** @internal */
export function checkSubject(subject: Character | string | undefined): void {
  if (typeof subject === "object") instance(subject, Character, "a character");
  else optionalText(subject, "an animation");
}
