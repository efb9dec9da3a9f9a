// The studio: a character creator for any pack. This file joins its parts.

import { Character, type GuessOptions, type Pack } from "spritedoll/tools";
import {
  type Linked,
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
import { Editor, firstAction } from "./editor.js";
import { Findings } from "./findings.js";
import { firstLook } from "./first-look.js";
import { showGuess } from "./guess-form.js";
import { keepAddress, keepLink, keepLook, keptLink, meantAddress } from "./looks.js";
import { messageOf, report, say, whileSaying } from "./notice.js";
import { listenForPacks } from "./opening.js";
import { listenForShortcuts } from "./shortcuts.js";
import { type Files, openFiles, openUrl, type Origin } from "./sources.js";
import { measure, Stage } from "./stage.js";
import { Wardrobe } from "./wardrobe.js";

type Sight = Linked & { readonly character: Character };

/** Whoever hosts the studio replaces this file with their own. */
const DEFAULT_PACK = "pack.sdoll";

const [stage, wardrobe, findings] = [new Stage(), new Wardrobe(), new Findings()];
let editor: Editor | undefined;
/** Counts requests to open, so that a slow one cannot replace a later one. */
let requests = 0;

/** How long to wait before art that failed to arrive is asked for again, in milliseconds. */
const RETRY = 2000;
let retry: number | undefined;

function refresh(): void {
  if (!editor) return;
  clearTimeout(retry);
  editor.pack.retry();
  stage.show(editor).catch((error: unknown) => {
    report(error);
    clearTimeout(retry);
    if (editor && !editor.origin.isLocal && editor.clip) retry = setTimeout(refresh, RETRY);
  });
  wardrobe.show(editor);
  // Not `disabled`, which would lose the focus when the history runs out.
  find("button", "undo").ariaDisabled = String(!editor.canUndo);
  find("button", "redo").ariaDisabled = String(!editor.canRedo);
  keepLook(editor);
  putLookInAddress(editor);
}

/** What a link gives for this pack. One that is for another is kept until that is dropped. */
function lookIn(link: string, pack: Pack, origin: Origin): Linked {
  const needed = localPackOf(link) ?? origin.name;
  if (needed !== origin.name) {
    keepLink(needed, link);
    say(`The look in this link is for “${needed}”. Drop that pack here to see it.`, "error");
    return {};
  }
  const linked = readLink(link, pack);
  if (linked.fault === undefined) return linked;
  if (linked.character) report("The look in this link is cut off, so only its start is shown.");
  else report(`The look in this link cannot be read: ${messageOf(linked.fault)}`);
  return linked;
}

/** The look to open a pack with. It throws if that cannot be drawn, and the last pack then stays. */
async function firstSight(pack: Pack, origin: Origin, link?: string): Promise<Sight> {
  const kept = keptLink(origin);
  const linked = link === undefined ? {} : lookIn(link, pack, origin);
  const chosen = linked.character || kept === undefined ? linked : readLink(kept, pack);
  const character = chosen.character ?? firstLook(pack);
  const action = pack.actions.find(({ name }) => name === chosen.action)?.name ?? firstAction(pack);
  if (editor && action !== undefined) await measure(character, action);
  return { ...chosen, character };
}

function start(origin: Origin, sight: Sight): void {
  editor = new Editor(origin, sight.character, refresh);
  find("span", "pack-name").textContent = origin.name;
  document.title = `${origin.name} · spritedoll studio`;
  find("input", "search").value = "";
  find("p", "empty").hidden = true;
  find("main", "studio").hidden = false;
  find("button", "show-downloads").disabled = false;
  stage.clear();
  wardrobe.clear();
  editor.pose(sight);
  wardrobe.reveal();
}

function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Keeps the look, in a pack that has the mod's things too. */
async function layMod(
  { character, pack, origin, action, direction }: Editor,
  mod: Pack,
): Promise<void> {
  const both = await pack.withMod(mod);
  closeDialogs();
  start(origin, { character: Character.fromJson(both, character.toJson()), action, direction });
  say("The mod is laid over this pack until another is opened.");
}

async function fromUrl(url: string | undefined, link?: string): Promise<void> {
  const request = ++requests;
  const opened = await whileSaying("Loading the pack…", () => openUrl(url ?? DEFAULT_PACK));
  if (editor && opened.pack.isMod) return layMod(editor, opened.pack);
  const sight = await firstSight(opened.pack, opened, link);
  if (request !== requests) return;
  closeDialogs();
  putPackInAddress(url);
  findings.about(opened);
  showGuess(undefined, opened.pack, () => undefined);
  start(opened, sight);
}

async function fromFiles(arriving: Promise<Files>, settled?: GuessOptions): Promise<void> {
  const files = await whileSaying("Reading the files…", () => arriving);
  const [only] = files.length === 1 ? files : [];
  if (editor && only && /\.json$/i.test(only[0])) {
    editor.wear(Character.fromJson(editor.pack, await only[1].text()));
    closeDialogs();
    return;
  }
  const request = ++requests;
  const opened = await whileSaying("Loading the pack…", () => openFiles(files, settled));
  if (editor && !(opened.pack instanceof Error) && opened.pack.isMod)
    return layMod(editor, opened.pack);
  const sight =
    opened.pack instanceof Error
      ? opened.pack
      : await firstSight(opened.pack, opened).catch(
          (cause: unknown) => new Error(messageOf(cause)),
        );
  if (request !== requests) return;
  closeDialogs();
  findings.about(sight instanceof Error ? { ...opened, pack: sight } : opened);
  showGuess(opened.guess, opened.pack, (corrected) => {
    fromFiles(Promise.resolve(files), corrected).catch(report);
  });
  if (!(sight instanceof Error)) {
    putPackInAddress(undefined);
    start(opened, sight);
  }
  if (sight instanceof Error || opened.guess) findings.open();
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
addEventListener("pagehide", () => {
  if (editor) keepAddress(editor);
});
fromUrl(packInAddress(), meantAddress()).catch((error: unknown) => {
  find("p", "empty").textContent = `${messageOf(error)}\n\nOpen a pack, or drop one here.`;
});
