// The pack is in the URL's query. The look is in its fragment, which no server sees, and is the
// save itself, so a link outlives changes to the pack.

import { Character } from "spritedoll/tools";
import type { Editor } from "./editor.js";

/** Browsers refuse a page that rewrites its URL as fast as a held key repeats. */
const DELAY = 350;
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

export function linkTo({ origin, character, action, direction }: Editor): string {
  const fields = new URLSearchParams({
    action: action ?? "",
    direction,
    look: JSON.stringify(character),
  });
  if (origin.isLocal) fields.set("local", origin.name);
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

/** What a link holds. It throws if the look in it cannot be read. */
export function readLink(link: string, pack: Editor["pack"]) {
  const fields = fieldsOf(link);
  const look = fields.get("look");
  return {
    character: look === null ? undefined : Character.fromJson(pack, look),
    action: fields.get("action") ?? undefined,
    direction: fields.get("direction") ?? undefined,
  };
}
