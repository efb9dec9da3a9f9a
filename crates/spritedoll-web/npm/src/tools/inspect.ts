// What editors and servers ask of packs, characters and scenes.

import { instance, text, texts, viewArguments } from "../arguments.js";
import { Character, type RidingPose } from "../character.js";
import { Pack } from "../pack.js";
import { Picture, type Pixels } from "../picture.js";
import { Scene } from "../scene.js";
import type { Color, Dye, Pose, Rect, View } from "../types.js";

/** Names a layer of a worn item. */
export interface LayerName {
  readonly item: string;
  /** Missing if the pack does not know the item. */
  readonly slot: string | undefined;
  /** Empty for an item's main layer. */
  readonly layer: string;
  /** Whether the mount wears it, and not the rider. */
  readonly isMounts: boolean;
}

/** Why one layer is drawn or not. */
export interface Explanation extends LayerName {
  /** A mask is not. */
  readonly drawn: boolean;
  /** Whether this frame of it is filled in by moves, rather than drawn. */
  readonly filled: boolean;
  /** The worn item that has another drawn in this one's place, as a hood has flat hair. */
  readonly replacedBecauseOf: string | undefined;
  /** As `spritedoll explain --json` gives it. */
  readonly reason: string;
  /** A sentence that names the layer and gives the reason. */
  readonly message: string;
}

export interface LayerPicture extends LayerName {
  readonly picture: Picture;
}

/** Why each layer is drawn or not: first those in use, back to front, then the rest. A mount's come before its rider's. */
export function explain(character: Character, pose: RidingPose = {}): Explanation[] {
  const { raw, pack } = instance(character, Character, "a character");
  return character.posed(
    pose,
    (posed) => raw.explain(pack.raw, pose.mount?.raw.copy(), posed) as Explanation[],
  );
}

/** The pose of a pack's portraits and icons. */
export function portraitPose(pack: Pack): Pose {
  return instance(pack, Pack, "a pack").raw.portrait_pose() as Pose;
}

/** What a character's portrait shows, from its origin; nothing if that is all that is drawn. */
export function portraitCrop(character: Character): Rect | undefined {
  const { raw, pack } = instance(character, Character, "a character");
  return raw.portrait_crop(pack.raw) as Rect | undefined;
}

/** Each layer of one frame by itself, trimmed, back to front. */
export async function layerImages(
  character: Character,
  pose: RidingPose = {},
): Promise<LayerPicture[]> {
  const layers = await instance(character, Character, "a character").whenPosed(
    pose,
    (look, mount, posed) =>
      look.raw.layers(look.pack.raw, mount, posed) as LayerPicture[] | undefined,
  );
  return layers.map((layer) => ({ ...layer, picture: new Picture(layer.picture) }));
}

/** A scene drawn on the CPU, once its art has arrived. */
export async function sceneImage(scene: Scene, view: View): Promise<Picture> {
  for (;;) {
    const packs = instance(scene, Scene, "a scene").poll();
    const pixels = scene.raw.image(scene.pack.raw, ...viewArguments(view)) as Pixels;
    for (const pack of packs) pack.fetcher.pump();
    if (packs.every((pack) => pack.pending === 0)) return new Picture(pixels);
    await Promise.all(packs.map((pack) => pack.fetcher.settle()));
  }
}

/** A new pack in which one palette entry has another colour or ramp. */
export function withPaint(
  pack: Pack,
  palette: string,
  entry: Dye,
  paint: Color | readonly Color[],
): Pack {
  const { raw, fetcher } = instance(pack, Pack, "a pack");
  const colors = texts([paint].flat(), "a paint's colours");
  return new Pack(
    raw.with_paint(text(palette, "a palette"), entry, colors, Array.isArray(paint)),
    fetcher,
  );
}
