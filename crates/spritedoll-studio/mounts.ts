// The menu of mounts to see the character on.

import { Character, type Pack } from "spritedoll/tools";
import { find } from "./dom.js";
import type { Editor } from "./editor.js";

const menu = find("select", "mounts");
let listed: { pack: Pack; mounts: Character[] } | undefined;

/** A mount is a template that has a seat. */
export function showMounts(editor: Editor): void {
  const { pack } = editor;
  if (listed?.pack !== pack) {
    const all = pack.templates.map(
      (template) => [template, new Character(pack, { template })] as const,
    );
    const seated = all.filter(([, mount]) => mount.seats.length > 0);
    listed = { pack, mounts: seated.map(([, mount]) => mount) };
    menu.replaceChildren(
      new Option("On foot"),
      ...seated.map(([name]) => new Option(`On ${name}`)),
    );
    menu.hidden = seated.length === 0;
  }
  const { mounts } = listed;
  menu.selectedIndex = mounts.findIndex((mount) => mount === editor.mount) + 1;
  menu.onchange = () => {
    editor.mount = mounts[menu.selectedIndex - 1];
  };
}
