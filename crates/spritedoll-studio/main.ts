// The studio: a character creator for any pack. This file joins its parts.

import { reroll } from "spritedoll/tools";
import { linkTo, packInAddress, putLookInAddress } from "./address.js";
import { Desk } from "./desk.js";
import { find } from "./dom.js";
import { openDownloads } from "./downloads.js";
import type { Editor } from "./editor.js";
import { keepAddress, keepLook, meantAddress } from "./looks.js";
import { messageOf, report, say } from "./notice.js";
import { listenForPacks } from "./opening.js";
import { listenForShortcuts } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { Wardrobe } from "./wardrobe.js";

const [stage, wardrobe, desk] = [new Stage(), new Wardrobe(), new Desk({ start, refresh })];

/** How long to wait before art that failed to arrive is asked for again, in milliseconds. */
const RETRY = 2000;
let retry: number | undefined;

function refresh(): void {
  const { editor } = desk;
  if (!editor) return;
  clearTimeout(retry);
  editor.pack.retry();
  stage.show(editor).catch((error: unknown) => {
    report(error);
    clearTimeout(retry);
    if (!editor.origin.isLocal && editor.clip) retry = setTimeout(refresh, RETRY);
  });
  wardrobe.show(editor);
  // Not `disabled`, which would lose the focus when the history runs out.
  find("button", "undo").ariaDisabled = String(!editor.canUndo);
  find("button", "redo").ariaDisabled = String(!editor.canRedo);
  keepLook(editor);
  putLookInAddress(editor);
}

function start({ origin }: Editor, setUp: () => void): void {
  find("span", "pack-name").textContent = origin.name;
  document.title = `${origin.name} · spritedoll studio`;
  find("input", "search").value = "";
  find("p", "empty").hidden = true;
  find("main", "studio").hidden = false;
  find("button", "show-downloads").disabled = false;
  stage.clear();
  wardrobe.clear();
  setUp();
  wardrobe.reveal();
}

async function copyLink(editor: Editor): Promise<void> {
  if (!isSecureContext)
    throw new Error("Only pages served over HTTPS can copy. The address bar has the same link.");
  await navigator.clipboard.writeText(linkTo(editor));
  const local = editor.origin.isLocal
    ? "the pack"
    : editor.mods.some((it) => it.isLocal) && "a mod";
  say(
    local
      ? `Link copied. It holds the look, but not ${local}, which is on this device.`
      : "Link copied.",
  );
}

const BUTTONS: Record<string, (editor: Editor) => unknown> = {
  undo(editor) {
    editor.undo();
  },
  redo(editor) {
    editor.redo();
  },
  randomize(editor) {
    editor.wear(reroll(editor.character, [...editor.kept]));
  },
  "copy-link": (editor) => copyLink(editor).catch(report),
  "show-downloads"(editor) {
    openDownloads(editor, () => desk.ready());
  },
};
for (const [id, press] of Object.entries(BUTTONS))
  find("button", id).onclick = () => desk.editor && press(desk.editor);
addEventListener("hashchange", ({ newURL }) => void desk.follow(newURL).catch(report));
addEventListener("error", ({ message }) => {
  report(message);
});
listenForShortcuts();
listenForPacks({
  url: (url) => void desk.openUrl(url).catch(report),
  files: (files) => void desk.openGiven(files).catch(report),
});
find("p", "empty").textContent = "";
addEventListener("pagehide", () => {
  if (desk.editor) keepAddress(desk.editor);
});
desk.openUrl(packInAddress(), meantAddress()).catch((error: unknown) => {
  find("p", "empty").textContent = `${messageOf(error)}\n\nOpen a pack, or drop one here.`;
});
