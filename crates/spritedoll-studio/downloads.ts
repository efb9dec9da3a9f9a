import {
  bakeAtlas,
  bakeFor,
  bakeGif,
  bakeSheet,
  type Credits,
  credits,
  encodePng,
  encodeZip,
  type Engine,
} from "spritedoll/tools";
import { count, find } from "./dom.js";
import type { Editor } from "./editor.js";
import { bundleOf, manifestOf, type Offer, offer, safeName } from "./offers.js";
import { portrait } from "./portrait.js";

function summary({ files }: Credits): string {
  const all = (key: "authors" | "licenses") =>
    [...new Set(files.flatMap((file) => file[key]))].join(", ");
  const unknown = files.filter(({ authors }) => authors.length === 0).length;
  return [
    all("authors") && `Art by ${all("authors")}.`,
    all("licenses") && `Licensed ${all("licenses")}.`,
    unknown > 0 && `The pack names no author for ${count(unknown, "file")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Layers are of one character, so a mount gets a scene of its own beside its rider's. */
async function inLayers(
  { character, mount, mountName, pack }: Editor,
  engine: Engine,
  name: string,
) {
  const files = await bakeFor(character, engine, { name, layers: true });
  if (!mount) return files;
  const actions = pack.actions.map((it) => it.name).filter((it) => mount.carriesIn(it));
  const own = { name: safeName([name, "mount", mountName]), actions, layers: true };
  return [...files, ...(await bakeFor(mount, engine, own))];
}

function creditsOf({ pack, character, mount }: Editor): Credits {
  return credits(pack, mount ? [character, mount] : [character]);
}

/** What each button gives, for files of some name. */
function downloadsOf(editor: Editor) {
  const { character, action, mount, mountName } = editor;
  const shown = action === undefined ? [] : [action];
  const outline = find("input", "outline").checked;
  const actions = find("select", "sheet-actions").value === "all" ? [] : shown;
  const isPacked = find("select", "layout").value === "atlas";
  /** Each sheet has a name of its own, so that frame data always names the PNG that goes with it. */
  const sheetName = (name: string) =>
    safeName([name, mountName, ...actions, isPacked && "packed", outline && "outlined"]);
  const sheet = async (name: string, part: "png" | "json"): Promise<Offer> => {
    const stem = sheetName(name);
    const options = { actions, outline, mount, imageName: `${stem}.png` };
    if (!isPacked) return [`${stem}.${part}`, (await bakeSheet(character, options))[part]];
    const pages = await bakeAtlas(character, options);
    const [file, another] = pages.filter((it) => it.name.endsWith(part));
    return file && !another ? [file.name, file.bytes] : [`${stem}.zip`, await encodeZip(pages)];
  };
  return {
    "get-save": (name) => Promise.resolve([`${name}.save.json`, character.toJson()]),
    async "get-engine"(name) {
      const [engine, layers] = find("select", "engine").value.split(" ") as [Engine, string?];
      if (layers && outline)
        throw new Error("An outline goes round a whole character, not its layers.");
      const files = await (layers
        ? inLayers(editor, engine, name)
        : bakeFor(character, engine, { name, outline, mount }));
      return [`${safeName([name, engine, layers])}.zip`, await encodeZip(files)];
    },
    "get-sheet": (name) => sheet(name, "png"),
    "get-frames": (name) => sheet(name, "json"),
    async "get-portrait"(name) {
      const zoom = Number(find("select", "portrait-zoom").value);
      const picture = await portrait(character, { mount, outline }, zoom);
      return [`${name}-portrait.png`, await encodePng(picture)];
    },
    async "get-gif"(name) {
      const zoom = Number(find("select", "zoom").value);
      const isOpaque = find("input", "has-background").checked;
      const background = isOpaque ? find("input", "background").value : undefined;
      return [
        `${safeName([name, ...shown])}.gif`,
        await bakeGif(character, { actions: shown, zoom, outline, mount, background }),
      ];
    },
    "get-credits"(name) {
      const format = find("select", "credit-format").value as "txt" | "md" | "csv";
      const credit = creditsOf(editor);
      return Promise.resolve([
        `${name}-credits.${format}`,
        { txt: credit.text, md: credit.markdown, csv: credit.csv }[format],
      ]);
    },
  } satisfies Record<string, (name: string) => Promise<Offer>>;
}

/** `ready` gives the editor once any corrections to its pack are in force. */
export function openDownloads(editor: Editor, ready: () => Promise<Editor>): void {
  for (const id of Object.keys(downloadsOf(editor)) as (keyof ReturnType<typeof downloadsOf>)[]) {
    const name = () => safeName([find("input", "file-name").value]) || "character";
    offer(id, async () => downloadsOf(await ready())[id](name()));
  }
  find("button", "get-own-manifest").hidden = !editor.origin.manifest;
  offer("get-own-manifest", async () => manifestOf((await ready()).origin));
  offer("get-own-bundle", async () => bundleOf(await ready()));
  find("span", "credit-summary").textContent = summary(creditsOf(editor));
  find("dialog", "downloads").showModal();
}
