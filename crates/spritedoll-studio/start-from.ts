// The menu of templates to start from.

import { Character } from "spritedoll/tools";
import { find, make } from "./dom.js";
import type { Editor } from "./editor.js";

const menu = find("select", "templates");

/** The prompt stays chosen and the rest is a menu, so that one entry can be used twice running. */
export function showStarts(editor: Editor): void {
  const { pack } = editor;
  const starts = [...pack.templates, undefined];
  const options = starts.map((template) => new Option(template ?? "the pack's defaults"));
  menu.replaceChildren(make("option", { hidden: true }, "Start from…"), ...options);
  menu.selectedIndex = 0;
  menu.hidden = pack.templates.length === 0;
  const start = () => {
    const template = starts[menu.selectedIndex - 1];
    const plain = new Character(pack, { template });
    editor.wear(pack.factions.some((name) => name === template) ? plain.randomized() : plain);
  };
  // A key that moves through a closed menu reports each step as a choice, straight away.
  let isStepping = false;
  menu.onkeydown = (event) => {
    if (event.key === "Enter" && menu.selectedIndex > 0) {
      event.preventDefault();
      start();
    }
    isStepping = true;
    setTimeout(() => (isStepping = false));
  };
  menu.onchange = () => {
    if (!isStepping) start();
  };
  menu.onblur = () => {
    menu.selectedIndex = 0;
  };
}
