import { finite, optionalText } from "./arguments.js";
import { engine } from "./engine.js";
import { checkOptions, checkRange } from "./options.js";
import type { Color } from "./types.js";
import type { RawEffects } from "./wasm/tools.js";

/** What is done to a character as one image, in this order. */
export interface Effects {
  /** A one-pixel line round the whole figure; `true` for black. */
  readonly outline?: Color | boolean;
  /** Whether the outline also fills the pixels that touch only at a corner. */
  readonly diagonals?: boolean;
  /** Multiplies every pixel. */
  readonly tint?: Color;
  /** Paints every pixel, keeping its alpha. */
  readonly silhouette?: Color;
  /** Moves every pixel toward a colour. */
  readonly flash?: Color;
  /** How far, from 0 to 1; all the way by default. */
  readonly flashAmount?: number;
  /** From 0 to 1. */
  readonly opacity?: number;
}

/** @internal */
export const NO_EFFECTS: Effects = {};

/** @internal */
export const EFFECT_NAMES = [
  "outline",
  "diagonals",
  "tint",
  "silhouette",
  "flash",
  "flashAmount",
  "opacity",
] as const;

function amount(value: number | undefined, name: string): number {
  return checkRange(finite(value ?? 1, name), name, 0, 1);
}

/** @internal */
export function checkEffects(effects: Effects | null | undefined): void {
  if (effects) checkOptions(effects, EFFECT_NAMES, "effects");
}

/** @internal */
export function areSame(a: Effects, b: Effects): boolean {
  return a === b || EFFECT_NAMES.every((name) => a[name] === b[name]);
}

function outlineColor({ outline }: Effects): Color | undefined {
  if (outline === false) return undefined;
  return outline === true ? "#000" : optionalText(outline, "outline");
}

/** @internal */
export function rawEffects(effects: Effects): RawEffects {
  return new (engine().RawEffects)(
    outlineColor(effects),
    effects.diagonals ?? false,
    optionalText(effects.tint, "tint"),
    optionalText(effects.silhouette, "silhouette"),
    optionalText(effects.flash, "flash"),
    amount(effects.flashAmount, "flashAmount"),
    amount(effects.opacity, "opacity"),
  );
}
