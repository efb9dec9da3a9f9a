// The art that was given but is not in the pack, of which `spritedoll check` says nothing.

import { credits } from "spritedoll/tools";
import type { Files, Opened, Sources } from "./sources.js";

export interface LeftOut {
  readonly file: string;
  readonly message: string;
  readonly remedy: string;
}

const ART = /\.(png|gif|bmp|webp|ase|aseprite|psd|psb|ora|sdoll)$/i;
const OTHER_ART = /\.(jpe?g|tga|tiff?|avif|svg|kra|xcf|clip|pxo|piskel|pyxel)$/i;
const ARCHIVE = /\.(zip|7z|rar|tar|t?gz|xz)$/i;

function whyUnread(file: string): Omit<LeftOut, "file"> | undefined {
  if (OTHER_ART.test(file))
    return { message: "this kind of picture cannot be read", remedy: "export it as PNG" };
  if (ARCHIVE.test(file))
    return { message: "only a ZIP that is given by itself is opened", remedy: "unpack it" };
  return undefined;
}

/** Throws if these are all archives, which the loader would take for damaged manifests. */
export function checkReadable(files: Files): void {
  const [first] = files;
  if (first && files.every(([file]) => ARCHIVE.test(file)))
    throw new Error(`${first[0]}: this archive cannot be opened; unpack it, and drop its folder`);
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** `ignored` is what the manifest ignores, from the art folder. */
export function leftOut(
  opened: Opened,
  { files, options }: Sources,
  ignored: readonly string[],
): LeftOut[] {
  const { pack, manifest, guessed } = opened;
  if (pack instanceof Error) return [];
  const art = options.art === undefined ? folderOf(options.path) : `${options.art}/`;
  const reasons = new Map(guessed?.guess.skipped.map(({ file, reason }) => [file, reason]));
  const ignoredArt = ignored
    .filter((file) => ART.test(file))
    .map((file) => ({
      file: art + file,
      message: reasons.get(file) ?? "the manifest's `ignore` leaves it out",
      remedy: guessed
        ? "if it is meant to be worn, mend it and drop the folder again"
        : "if it is meant to be worn, take it out of `ignore`",
    }));
  const used = new Set(credits(pack).files.map(({ file }) => art + file));
  const mayReachOut = new TextDecoder().decode(manifest).includes("../");
  const isOutside = (file: string) =>
    !mayReachOut && ![art, folderOf(options.path)].some((folder) => file.startsWith(folder));
  const outside = {
    message: `it lies outside the pack “${opened.name}”`,
    remedy: "open one pack at a time",
  };
  const others = files.flatMap(([file]) => {
    const why = whyUnread(file) ?? (ART.test(file) && isOutside(file) ? outside : undefined);
    return why && !used.has(file) && file !== options.path ? [{ file, ...why }] : [];
  });
  return [...ignoredArt, ...others];
}
