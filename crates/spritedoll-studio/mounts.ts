// The menu of mounts to seat the character on.

import { find } from "./dom.js";
import type { Editor } from "./editor.js";

const menu = find("select", "mounts");
let listed: readonly string[] | undefined;

export function showMounts(editor: Editor): void {
  const names = editor.mountNames;
  if (listed !== names) {
    listed = names;
    menu.replaceChildren(new Option("On foot"), ...names.map((name) => new Option(`On ${name}`)));
    menu.hidden = names.length === 0;
  }
  menu.selectedIndex = names.findIndex((name) => name === editor.mountName) + 1;
  menu.onchange = () => {
    editor.ride(names[menu.selectedIndex - 1]);
  };
}

/** Says why the mount does not move, in an action that it lacks. */
export function showIfStanding({ mount, mountName = "", action = "" }: Editor): void {
  find("p", "standing").textContent =
    mount && !mount.carriesIn(action)
      ? `“${mountName}” has no ${action}, so only its rider plays it`
      : "";
}
