// Opens what the user gives, and holds the pack that is open.

import { Character, readFiles } from "spritedoll/tools";
import { modsOf, packInAddress, putPackInAddress } from "./address.js";
import { closeDialogs, find } from "./dom.js";
import { Editor } from "./editor.js";
import { Findings } from "./findings.js";
import { checkSight, firstSight, isLinkFor, lookIn, type Sight } from "./first-sight.js";
import type { Given } from "./given-files.js";
import { showGuess } from "./guess-form.js";
import { correct } from "./guesses.js";
import { keyOf, lay, type Mod, showMods, withMod } from "./mods.js";
import { messageOf, report, say, whileSaying } from "./notice.js";
import { bundleOf, manifestOf, offer } from "./offers.js";
import { type Files, isLoaded, type Loaded, type Opened, openFiles, openUrl } from "./sources.js";

/** Whoever hosts the studio replaces this file with their own. */
const DEFAULT_PACK = "pack.sdoll";

export interface Screen {
  /** Shows a new editor, once `stage` has set it up. */
  start(editor: Editor, stage: () => void): void;
  refresh(): void;
}

interface Request {
  readonly open: () => Promise<Opened>;
  /** What the address is to say of it. */
  readonly url?: string;
  readonly link?: string;
  /** Whether it leaves the dialogs as they are. */
  readonly isQuiet?: boolean;
}

export class Desk {
  readonly #screen: Screen;
  readonly #findings = new Findings();
  #editor: Editor | undefined;
  /** What was opened last, whether or not it loaded. */
  #last: Opened | undefined;
  /** Counts requests, so that a slow one cannot replace a later one. */
  #requests = 0;
  /** Opens the last folder again, if its guess has corrections that are not yet in force. */
  #corrected: Request | undefined;
  #correcting: Promise<void> = Promise.resolve();

  constructor(screen: Screen) {
    this.#screen = screen;
    find("dialog", "findings").addEventListener("close", () => {
      this.#applyCorrections().catch(report);
    });
    offer("get-manifest", async () => {
      await this.#applyCorrections();
      return manifestOf(this.#last as Opened);
    });
    offer("get-bundle", async () => {
      const editor = await this.ready();
      if (this.#last?.pack instanceof Error) throw this.#last.pack;
      return bundleOf(editor);
    });
  }

  get editor(): Editor | undefined {
    return this.#editor;
  }

  /** The editor, once any corrections to its pack are in force. */
  async ready(): Promise<Editor> {
    await this.#applyCorrections();
    if (!this.#editor) throw new Error("No pack is open.");
    return this.#editor;
  }

  openUrl(url: string | undefined, link?: string): Promise<void> {
    return this.#open({ open: () => openUrl(url ?? DEFAULT_PACK), url, link });
  }

  async openGiven(given: Promise<Given>): Promise<void> {
    const files = await whileSaying("Reading the files…", async () => readFiles(await given));
    const [only] = files.length === 1 ? files : [];
    if (this.#editor && only && /\.json$/i.test(only[0])) {
      this.#editor.wear(Character.fromJson(this.#editor.pack, new TextDecoder().decode(only[1])));
      closeDialogs();
    } else if (files.length > 1 && files.every(([path]) => /\.sdoll$/i.test(path))) {
      await this.#openBundles(files);
    } else {
      await this.#open({ open: () => openFiles(files) });
    }
  }

  /** Shows what a link within the page holds. */
  async follow(link: string): Promise<void> {
    if (!this.#editor || !isLinkFor(link, this.#editor.origin)) return;
    const [now, wanted] = [this.#editor.mods, modsOf(link)];
    if (wanted.map(keyOf).join("\n") !== now.map(keyOf).join("\n")) await this.#setMods(wanted);
    const linked = lookIn(link, this.#editor.pack);
    this.#editor.wear(linked.character ?? this.#editor.character);
    this.#editor.stage(linked);
  }

  /** A game and its mods, or mods alone. */
  async #openBundles(files: Files): Promise<void> {
    const all = await Promise.all(files.map((file) => openFiles([file])));
    const isMod = (it: Opened) => isLoaded(it) && it.pack.isMod;
    const games = all.filter((it) => !isMod(it));
    if (games.length > 1)
      throw new Error(
        `${games.map((it) => it.place).join(" and ")} are not mods; open one pack at a time`,
      );
    for (const opened of [...games, ...all.filter(isMod)]) {
      await this.#open({ open: () => Promise.resolve(opened) });
      if (this.#last?.pack instanceof Error) return;
    }
  }

  async #open(request: Request): Promise<void> {
    const turn = ++this.#requests;
    this.#corrected = undefined;
    const opened = await whileSaying("Loading the pack…", request.open);
    if (turn !== this.#requests) return;
    if (isLoaded(opened) && opened.pack.isMod) return this.#addMod(opened, request.url);
    const sight = await this.#sightOf(opened, request.link);
    if (turn !== this.#requests) return;
    if (!request.isQuiet) closeDialogs();
    const last = (this.#last = sight instanceof Error ? { ...opened, pack: sight } : opened);
    this.#showGuess(last, request.url);
    if (sight instanceof Error) {
      this.#findings.about(last);
      if (!this.#editor) find("p", "empty").textContent = "Open a pack, or drop one here.";
    } else {
      putPackInAddress(request.url);
      this.#start(opened as Loaded, sight);
    }
    if (sight instanceof Error || (opened.guessed && !request.isQuiet)) this.#findings.open();
    else if (opened.isLocal || opened.guessed) this.#findings.check();
  }

  /** The look to open a pack with, or why the last one must stay. */
  async #sightOf(opened: Opened, link?: string): Promise<Sight | Error> {
    if (!isLoaded(opened)) return opened.pack as Error;
    try {
      const sight = await firstSight(opened, link);
      // With nothing to lose, art that has not arrived is better waited for on the stage.
      if (this.#editor || opened.isLocal) await checkSight(sight);
      return sight;
    } catch (cause) {
      return new Error(messageOf(cause), { cause });
    }
  }

  #start(origin: Loaded, sight: Sight): void {
    const editor = new Editor(origin, sight.mods, sight.character, () => {
      this.#screen.refresh();
    });
    if (this.#editor?.origin.place === origin.place) editor.continueFrom(this.#editor);
    this.#editor = editor;
    this.#findings.about(origin, sight.mods);
    showMods(sight.mods, (gone) => {
      this.#setMods(sight.mods.filter((mod) => mod !== gone)).catch(report);
    });
    this.#screen.start(editor, () => {
      editor.stage(sight);
    });
    const missing = sight.mods.flatMap(({ pack }) => (pack instanceof Error ? [pack.message] : []));
    if (missing.length > 0) report(missing.join("\n"));
  }

  #showGuess(opened: Opened, url: string | undefined): void {
    const folder = opened.guessed?.folder;
    const { place, isLocal } = opened;
    showGuess(opened, {
      correct: (settled) => {
        if (!folder) return;
        correct(folder, settled);
        const open = async () => ({ ...(await openFiles(folder.files)), place, isLocal });
        this.#corrected = { open, url, isQuiet: true };
      },
      guessAgain: () => this.#applyCorrections(),
    });
  }

  async #applyCorrections(): Promise<void> {
    const opening = this.#corrected && this.#open(this.#corrected);
    if (opening) this.#correcting = opening.catch(() => undefined);
    await (opening ?? this.#correcting);
  }

  async #addMod({ pack, place }: Loaded, url: string | undefined): Promise<void> {
    const editor = this.#editor;
    if (!editor) throw new Error(`${place} is a mod; open its game first`);
    // One that does not fit is refused here, and so is never listed.
    await editor.pack.withMod(pack);
    const mod = { source: url ?? place, isLocal: url === undefined };
    closeDialogs();
    say(`The mod is laid over “${editor.origin.name}”.`);
    await this.#setMods(withMod(editor.mods, mod, pack));
  }

  /** Keeps the look, in the same pack with other mods. */
  async #setMods(wanted: readonly Mod[]): Promise<void> {
    const [editor, turn] = [this.#editor, ++this.#requests];
    if (!editor) return;
    const { pack, mods } = await lay(editor.origin.pack, wanted);
    if (turn !== this.#requests) return;
    const { origin, action, direction, mountName, kept } = editor;
    const character = Character.fromJson(pack, editor.character.toJson());
    this.#last = origin;
    this.#showGuess(origin, packInAddress());
    this.#start(origin, { character, mods, action, direction, mountName, kept });
    if (origin.isLocal) this.#findings.check();
  }
}
