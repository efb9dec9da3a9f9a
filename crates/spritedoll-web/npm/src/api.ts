// What both entry points export.

export { Camera, type CameraOptions } from "./camera.js";
export { Character } from "./character.js";
export type { CharacterOptions, ImageOptions, PortraitOptions, RidingPose } from "./character.js";
export type { Effects } from "./effects.js";
export { Face } from "./face.js";
export type { Entity, FullLook, Look } from "./look.js";
export type { LoadOptions, Pack } from "./pack.js";
export { type Draw, Pages, type Pass, type Patch } from "./passes.js";
export type { Picture, Pixels } from "./picture.js";
export type { Bytes, Source } from "./read.js";
export { type AtlasStats, type Context, fit, Renderer, type RendererOptions } from "./renderer.js";
export { Scene, type SpriteEvent, type SpriteOptions } from "./scene.js";
export type { Sprite } from "./sprite.js";
export type * from "./types.js";
