// The menu of templates to start from, and the faction that was.

import { factionOf, startFrom } from "spritedoll/tools";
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
  const faction = factionOf(editor.character);
  find("output", "faction").value = faction === undefined ? "" : `Faction: ${faction}`;
  const start = () => {
    editor.wear(startFrom(starts[menu.selectedIndex - 1], editor.character, [...editor.kept]));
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
