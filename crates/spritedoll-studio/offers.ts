// Buttons that give a file, and the two files that are the pack itself.

import { writeBundle } from "spritedoll/tools";
import { find, saveFile } from "./dom.js";
import type { Editor } from "./editor.js";
import { report, whileSaying } from "./notice.js";
import type { Opened } from "./sources.js";

export type Offer = readonly [file: string, contents: BlobPart];

/** The browser would replace these marks itself, and frame data would then name the wrong PNG. */
export function safeName(parts: readonly (string | false | undefined)[]): string {
  const name = parts.filter(Boolean).join("-");
  return name.replace(/[\\/:*?"<>|~]/g, "_").replace(/^[\s.]+|[\s.]+$/g, "");
}

export function offer(button: string, prepare: () => Promise<Offer>): void {
  find("button", button).onclick = () => {
    whileSaying("Preparing…", async () => {
      saveFile(...(await prepare()));
    }).catch(report);
  };
}

export function manifestOf({ name, manifest }: Opened): Offer {
  if (!manifest) throw new Error(`“${name}” has no manifest.`);
  return ["pack.toml", manifest.slice()];
}

/** With its mods, so that it can show every look that is made here. */
export async function bundleOf({ origin, pack }: Editor): Promise<Offer> {
  const name = safeName([origin.name.replace(/\.(sdoll|ase(prite)?|ps[db]|ora)$/i, "")]) || "pack";
  return [`${name}.sdoll`, await writeBundle(pack)];
}
