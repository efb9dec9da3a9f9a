// The studio: a character creator for any pack. This file joins its parts.

import { Character, type Pack } from "spritedoll/tools";
import {
  linkTo,
  localPackOf,
  packInAddress,
  putLookInAddress,
  putPackInAddress,
  readLink,
} from "./address.js";
import { find } from "./dom.js";
import { openDownloads } from "./downloads.js";
import { reroll } from "./dressing.js";
import { Editor } from "./editor.js";
import { Findings } from "./findings.js";
import { firstLook } from "./first-look.js";
import { messageOf, report, say, whileSaying } from "./notice.js";
import { listenForPacks } from "./opening.js";
import { listenForShortcuts } from "./shortcuts.js";
import { type Files, openFiles, openUrl, type Origin } from "./sources.js";
import { Stage } from "./stage.js";
import { Wardrobe } from "./wardrobe.js";

/** Whoever hosts the studio replaces this file with their own. */
const DEFAULT_PACK = "pack.sdoll";

const [stage, wardrobe, findings] = [new Stage(), new Wardrobe(), new Findings()];
let editor: Editor | undefined;
/** A link for each pack by name, so that one opened again, perhaps edited, shows the same look. */
const looks = new Map<string, string>();
/** Counts requests to open, so that a slow one cannot replace a later one. */
let requests = 0;

function refresh(): void {
  if (!editor) return;
  stage.show(editor).catch(report);
  wardrobe.show(editor);
  // Not `disabled`, which would lose the focus when the history runs out.
  find("button", "undo").ariaDisabled = String(!editor.canUndo);
  find("button", "redo").ariaDisabled = String(!editor.canRedo);
  putLookInAddress(editor);
}

function lookIn(
  link: string | undefined,
  pack: Pack,
  { name }: Origin,
): Partial<ReturnType<typeof readLink>> {
  if (link === undefined) return {};
  const needed = localPackOf(link) ?? name;
  if (needed !== name) {
    looks.set(needed, link);
    say(`The look in this link is for “${needed}”. Drop that pack here to see it.`, "error");
    return {};
  }
  try {
    return readLink(link, pack);
  } catch (error) {
    report(`The look in this link cannot be read: ${messageOf(error)}`);
    return {};
  }
}

function start(pack: Pack, origin: Origin, link?: string): void {
  if (editor) looks.set(editor.origin.name, linkTo(editor));
  const linked = lookIn(link ?? looks.get(origin.name), pack, origin);
  editor = new Editor(origin, linked.character ?? firstLook(pack), refresh);
  find("span", "pack-name").textContent = origin.name;
  document.title = `${origin.name} · spritedoll studio`;
  find("input", "search").value = "";
  find("p", "empty").hidden = true;
  find("main", "studio").hidden = false;
  find("button", "show-downloads").disabled = false;
  editor.pose(linked);
  wardrobe.reveal();
}

function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

async function fromUrl(url: string | undefined, link?: string): Promise<void> {
  const request = ++requests;
  const opened = await whileSaying("Loading the pack…", () => openUrl(url ?? DEFAULT_PACK));
  if (request !== requests) return;
  closeDialogs();
  putPackInAddress(url);
  findings.about(opened);
  start(opened.pack, opened, link);
}

async function fromFiles(arriving: Promise<Files>): Promise<void> {
  const files = await whileSaying("Reading the files…", () => arriving);
  const [only] = files.length === 1 ? files : [];
  if (editor && only && /\.json$/i.test(only[0])) {
    editor.wear(Character.fromJson(editor.pack, await only[1].text()));
    closeDialogs();
    return;
  }
  const request = ++requests;
  const opened = await whileSaying("Loading the pack…", () => openFiles(files));
  if (request !== requests) return;
  closeDialogs();
  findings.about(opened);
  if (!(opened.pack instanceof Error)) {
    putPackInAddress(undefined);
    start(opened.pack, opened);
  }
  if (opened.pack instanceof Error || opened.guess) findings.open();
  else findings.check();
}

async function copyLink(editor: Editor): Promise<void> {
  if (!isSecureContext)
    throw new Error("Only pages served over HTTPS can copy. The address bar has the same link.");
  await navigator.clipboard.writeText(linkTo(editor));
  say(
    editor.origin.isLocal
      ? "Link copied. It holds the look, but not the pack, which is on this device."
      : "Link copied.",
  );
}

find("button", "undo").onclick = () => editor?.undo();
find("button", "redo").onclick = () => editor?.redo();
find("button", "randomize").onclick = () => editor?.wear(reroll(editor.character, editor.kept));
find("button", "copy-link").onclick = () => editor && copyLink(editor).catch(report);
find("button", "show-downloads").onclick = () => {
  if (editor) openDownloads(editor);
};
addEventListener("hashchange", ({ newURL }) => {
  if (!editor) return;
  const linked = lookIn(newURL, editor.pack, editor.origin);
  editor.wear(linked.character ?? editor.character);
  editor.pose(linked);
});
addEventListener("error", ({ message }) => {
  report(message);
});
listenForShortcuts();
listenForPacks({
  url: (url) => void fromUrl(url).catch(report),
  files: (files) => void fromFiles(files).catch(report),
});
find("p", "empty").textContent = "";
fromUrl(packInAddress(), location.href).catch((error: unknown) => {
  find("p", "empty").textContent = `${messageOf(error)}\n\nOpen a pack, or drop one here.`;
});
