import type { Face } from "./face.js";

/** `#rgb` or `#rrggbb`. */
export type Color = string;

/** An entry of a palette, by name or by index; or `#3fa7d6`, on a channel that takes any colour. */
export type Dye = string | number;

/** The bytes of a file, as a `Blob` or a `Response` takes them. */
export type FileBytes = Uint8Array<ArrayBuffer>;

/** A position; x runs right and y down. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle of whole pixels. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** A named box, or a point with no size, mirrored with the character. */
export interface Socket extends Rect {
  readonly flipX: boolean;
  readonly flipY: boolean;
}

/** Where a mount carries a rider. */
export interface Seat {
  readonly socket: string;
  /** What the rider plays there. */
  readonly action: string;
}

/** One moment of a character. */
export interface Pose {
  /** By default `idle`, or else the pack's first action. */
  readonly action?: string;
  /** By default the one that faces the viewer. */
  readonly direction?: string;
  /** From 0. */
  readonly frame?: number;
  /** Milliseconds since the action began, in place of `frame`. */
  readonly time?: number;
  /** One of the pack's `expressions`, with eyes and mouth at rest. */
  readonly expression?: string;
  /** A face as it is now, blinking or talking, in place of `expression`. */
  readonly face?: Face;
}

/** A parameter that selects art, such as species. */
export interface Trait {
  readonly name: string;
  /** The first is the default. */
  readonly values: readonly string[];
}

/** A place to wear one thing. */
export interface Slot {
  readonly name: string;
  /** What to show; the name, if the pack gives no other. */
  readonly label: string;
  /** Whether it can never be empty. */
  readonly required: boolean;
  /** Whether it lies on the ground, as a shadow does. */
  readonly ground: boolean;
}

/** Something to wear, hair styles and bodies included. */
export interface Item {
  readonly name: string;
  /** What to show; the name, if the pack gives no other. */
  readonly label: string;
  readonly slot: string;
  /** Further slots that it fills. */
  readonly occupies: readonly string[];
  /** Words to search by. */
  readonly tags: readonly string[];
  /** The channels that dye it. */
  readonly channels: readonly string[];
  /** Whether creators and random characters leave it out. */
  readonly unlisted: boolean;
  /** The game's own values. */
  readonly properties: Readonly<Record<string, unknown>>;
}

/** One dye that a channel can take. */
export interface Swatch {
  /** Its name if it has one, else its index. */
  readonly dye: Dye;
  /** The one colour that it multiplies by, or its ramp. */
  readonly colors: readonly Color[];
}

/** A dye input, such as skin or trim. */
export interface Channel {
  readonly name: string;
  readonly palette: string;
  /** Whether items are meant to be dyed apart, as cloth is, rather than all alike, as skin is. */
  readonly perItem: boolean;
  /** Whether it also takes colours that are not among its swatches. */
  readonly anyColor: boolean;
  readonly swatches: readonly Swatch[];
}

/** The timing of an action or a plain animation, in milliseconds. */
export interface Clip {
  readonly name: string;
  readonly directions: readonly string[];
  readonly frameCount: number;
  /** The frames of one round, in the order that they play. */
  readonly steps: readonly { readonly frame: number; readonly duration: number }[];
  /** How long one round takes. */
  readonly duration: number;
  /** When it finishes, unless it loops for ever. */
  readonly end: number | undefined;
}

/** Something in a character that its pack cannot show. It is kept, and left undrawn. */
export interface Misfit {
  readonly message: string;
}

/** The part of the world that a screen shows. */
export interface View {
  /** The world pixel at the top left; 0 by default. */
  readonly x?: number;
  readonly y?: number;
  /** The screen's size. */
  readonly width: number;
  readonly height: number;
  /** Screen pixels per world pixel; 1 by default. */
  readonly zoom?: number;
  /** A colour to fill the view with first. Without it, sprites go over what is there. */
  readonly background?: Color;
}
