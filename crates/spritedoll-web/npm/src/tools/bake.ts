import { instance, optionalText, text, texts, whole } from "../arguments.js";
import { Character } from "../character.js";
import { EFFECT_NAMES, type Effects, rawEffects } from "../effects.js";
import { engine, using } from "../engine.js";
import { checkOptions } from "../options.js";
import { Pack } from "../pack.js";
import type { Pixels } from "../picture.js";
import { start } from "../tools-start.js";
import type { Color, FileBytes, Rect } from "../types.js";
import type { RawBaker, RawCharacter } from "../wasm/tools.js";

export interface BakeOptions extends Effects {
  /** In this order; all of them by default. */
  readonly actions?: readonly string[];
  /** All of them by default. */
  readonly directions?: readonly string[];
  /** Seats the character on this one, as `image` does. */
  readonly mount?: Character;
}

/** An engine or an editor to bake for. */
export type Engine = "godot4" | "godot3" | "phaser" | "pixi" | "tiled";

export interface PackedOptions extends BakeOptions {
  /** The transparent margin round each frame, in which an outline shader draws; 1 by default. */
  readonly padding?: number;
}

export interface EngineOptions extends PackedOptions {
  /** What the files are called, less their extensions; `character` by default. */
  readonly name?: string;
  /** For Godot: a node for each layer, so that a game can swap one. Layers take no effects. */
  readonly layers?: boolean;
}

export interface BakedFile {
  readonly name: string;
  readonly bytes: FileBytes;
}

export interface AtlasOptions extends PackedOptions {
  /** What the first page's PNG is called; `sheet.png` by default. */
  readonly imageName?: string;
}

export interface SheetOptions extends BakeOptions {
  /** A row for each direction of each action (the default), or frames trimmed and packed. */
  readonly layout?: "grid" | "atlas";
  /** What the JSON calls the PNG; `sheet.png` by default. */
  readonly imageName?: string;
}

export interface GifOptions extends BakeOptions {
  /** A whole number; 1 by default. */
  readonly zoom?: number;
  /** Without one, pixels less than half opaque are left out. */
  readonly background?: Color;
}

export interface Sheet {
  readonly png: FileBytes;
  /** Its normal and emission maps, if the pack has them, under the names that the JSON gives. */
  readonly maps: readonly BakedFile[];
  /** Where each frame lies, as Aseprite exports it. */
  readonly json: string;
  readonly width: number;
  readonly height: number;
  /** An untrimmed cell, from the character's origin. */
  readonly cell: Rect;
}

/** The credit for one file. A file that the pack does not credit has empty lists. */
export interface FileCredit {
  readonly file: string;
  readonly authors: readonly string[];
  readonly licenses: readonly string[];
  readonly urls: readonly string[];
  readonly notes: readonly string[];
}

/** Who made some files and on what terms, as data and in three formats. */
export interface Credits {
  readonly files: readonly FileCredit[];
  readonly text: string;
  readonly markdown: string;
  readonly csv: string;
}

const SHARED = ["actions", "directions", "mount", ...EFFECT_NAMES] as const;

async function bake<T>(
  character: Character,
  options: PackedOptions,
  use: (baker: RawBaker, raw: RawCharacter) => unknown,
): Promise<T> {
  const look = instance(character, Character, "a character").clone();
  const actions = texts(options.actions ?? [], "actions");
  const directions = texts(options.directions ?? [], "directions");
  const padding = whole(options.padding ?? 1, "padding", 0, 65535);
  const mount = look.checkedMount(options.mount)?.clone();
  // On a mount, either of the two may play an action that was not asked for.
  await Promise.all([look.preload(mount ? [] : actions), mount?.preload()]);
  const [{ RawBaker }, carrier] = [engine(), mount?.raw.copy()];
  const baker = using(
    rawEffects(options),
    (effects) => new RawBaker(look.pack.raw, actions, directions, effects, carrier, padding),
  );
  return using(baker, () => use(baker, look.raw) as T);
}

/** A character as one sprite sheet, the same as `spritedoll bake` writes. */
export function bakeSheet(character: Character, options: SheetOptions = {}): Promise<Sheet> {
  checkOptions(options, [...SHARED, "layout", "imageName"], "bakeSheet");
  const { layout = "grid", imageName = "sheet.png" } = options;
  return bake(character, options, (baker, raw) => {
    if (!["grid", "atlas"].includes(layout))
      throw new RangeError(`layout must be "grid" or "atlas", not "${layout}"`);
    return baker.sheet(raw, layout === "atlas", text(imageName, "imageName"));
  });
}

/** An atlas on as many pages as it needs, each a PNG and its JSON. Keep them together. */
export function bakeAtlas(character: Character, options: AtlasOptions = {}): Promise<BakedFile[]> {
  checkOptions(options, [...SHARED, "padding", "imageName"], "bakeAtlas");
  const { imageName = "sheet.png" } = options;
  return bake(character, options, (baker, raw) => baker.pages(raw, text(imageName, "imageName")));
}

/** The files that an engine loads, the same as `spritedoll bake --for` writes. Keep them together. */
export function bakeFor(
  character: Character,
  target: Engine,
  options: EngineOptions = {},
): Promise<BakedFile[]> {
  checkOptions(options, [...SHARED, "padding", "name", "layers"], "bakeFor");
  const { name = "character", layers = false } = options;
  return bake(character, options, (baker, raw) =>
    baker.files(raw, text(target, "an engine"), text(name, "name"), layers),
  );
}

/** Some files as one ZIP file, for a page to offer as a download. */
export async function encodeZip(files: Iterable<BakedFile>): Promise<FileBytes> {
  await start();
  return using(new (engine().RawFiles)(), (archive) => {
    for (const { name, bytes } of files) archive.insert(text(name, "a file's name"), bytes);
    return archive.zip() as FileBytes;
  });
}

/** A looping GIF that plays each action once, with its directions side by side. */
export function bakeGif(character: Character, options: GifOptions = {}): Promise<FileBytes> {
  checkOptions(options, [...SHARED, "zoom", "background"], "bakeGif");
  const { zoom = 1, background } = options;
  return bake(character, options, (baker, raw) =>
    baker.gif(raw, whole(zoom, "zoom", 1, 65535), optionalText(background, "background")),
  );
}

/** The credits of exactly the files that some characters can draw, or of the whole pack. */
export function credits(pack: Pack, characters?: Iterable<Character>): Credits {
  const saves = characters && Array.from(characters, (character) => character.toJson());
  return engine().credits(instance(pack, Pack, "a pack").raw, saves) as Credits;
}

/** A picture, or an `ImageData`, as a PNG file. This needs no canvas. */
export async function encodePng(picture: Omit<Pixels, "x" | "y">): Promise<FileBytes> {
  const { width, height, data } = picture;
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.length);
  await start();
  return engine().encode_png(width, height, bytes) as FileBytes;
}
