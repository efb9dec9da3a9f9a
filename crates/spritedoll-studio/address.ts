// The pack is in the URL's query. All else is in its fragment, which no server sees. The look is
// the save itself, so a link outlives changes to the pack.

import { Character } from "spritedoll/tools";
import type { Editor, Staging } from "./editor.js";
import type { Mod } from "./mods.js";

/** Browsers refuse a page that rewrites its URL as fast as a held key repeats. */
const DELAY = 350;
/** Characters of a damaged save that are tried, which is several times what a look takes. */
const LONGEST_SALVAGED = 4000;
let timer: number | undefined;

export function packInAddress(): string | undefined {
  return new URLSearchParams(location.search).get("pack") ?? undefined;
}

export function putPackInAddress(url: string | undefined): void {
  const address = new URL(location.href);
  if (url === undefined) address.searchParams.delete("pack");
  else address.searchParams.set("pack", url);
  history.replaceState(null, "", address);
}

export function linkTo(editor: Editor): string {
  const { origin, character, action, direction, mountName } = editor;
  const fields = new URLSearchParams({ action: action ?? "", direction });
  if (origin.isLocal) fields.set("local", origin.name);
  for (const mod of editor.mods) fields.append(mod.isLocal ? "local-mod" : "mod", mod.source);
  if (mountName !== undefined) fields.set("mount", mountName);
  for (const slot of editor.kept) fields.append("keep", slot);
  // Last, so that a link which is cut off loses only some of what is worn.
  fields.set("look", JSON.stringify(character));
  return new URL(`#${fields.toString()}`, location.href).href;
}

export function putLookInAddress(editor: Editor): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    history.replaceState(null, "", linkTo(editor));
  }, DELAY);
}

function fieldsOf(link: string): URLSearchParams {
  return new URLSearchParams(new URL(link).hash.slice(1));
}

/** The name of the pack that a link was made with, if that was dropped and so has no URL. */
export function localPackOf(link: string): string | undefined {
  return fieldsOf(link).get("local") ?? undefined;
}

/** In the order that they are laid. */
export function modsOf(link: string): Mod[] {
  return [...fieldsOf(link)]
    .filter(([key]) => key === "mod" || key === "local-mod")
    .map(([key, source]) => ({ source, isLocal: key === "local-mod" }));
}

export function hasFields(link: string): boolean {
  return fieldsOf(link).size > 0;
}

/** The longest start of a save that can be read, with its open braces closed. */
function salvaged(look: string, pack: Editor["pack"]): Character | undefined {
  const ends = Array.from(look.matchAll(/,|(?<=[}\]"])/g), ({ index }) => index).reverse();
  for (const end of ends) {
    for (const closing of ["}", "}}", "}}}", "}}}}", "]}"]) {
      try {
        return Character.fromJson(pack, look.slice(0, end) + closing);
      } catch {
        // A shorter start may do.
      }
    }
  }
  return undefined;
}

export interface Linked extends Staging {
  readonly character?: Character;
  /** Why its look cannot be read, or not all of it. */
  readonly fault?: unknown;
}

export function readLink(link: string, pack: Editor["pack"]): Linked {
  const fields = fieldsOf(link);
  const field = (key: string) => fields.get(key) ?? undefined;
  const look = field("look");
  const staging = {
    action: field("action"),
    direction: field("direction"),
    mountName: field("mount"),
    kept: fields.getAll("keep"),
  };
  if (look === undefined) return staging;
  try {
    return { ...staging, character: Character.fromJson(pack, look) };
  } catch (fault) {
    return { ...staging, character: salvaged(look.slice(0, LONGEST_SALVAGED), pack), fault };
  }
}
