import { find } from "./dom.js";

/** Keys, and the buttons that they press. */
const BUTTONS = new Map([
  ["r", "randomize"],
  ["p", "play"],
  ["l", "explode"],
  ["ctrl+z", "undo"],
  ["ctrl+shift+z", "redo"],
  ["ctrl+y", "redo"],
]);

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    // A menu takes letters, to find an entry, but has nothing of its own to undo.
    const isTyping = document.activeElement?.matches(
      held ? "[type=search]" : "[type=search], select",
    );
    if (isTyping || event.altKey || document.querySelector("dialog[open]")) return;
    const key = held + event.key.toLowerCase();
    const button = BUTTONS.get(key);
    if (button) find("button", button).click();
    else if (key === "/") find("input", "search").select();
    else return;
    event.preventDefault();
  });
}
