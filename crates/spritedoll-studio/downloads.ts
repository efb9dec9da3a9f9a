import {
  bakeFor,
  bakeGif,
  bakeSheet,
  type Credits,
  credits,
  encodePng,
  encodeZip,
  type Engine,
} from "spritedoll/tools";
import { count, find, saveFile } from "./dom.js";
import type { Editor } from "./editor.js";
import { report, whileSaying } from "./notice.js";
import { portrait } from "./portrait.js";

type Download = (name: string) => Promise<readonly [file: string, contents: BlobPart]>;

/** The browser would replace these marks itself, and frame data would then name the wrong PNG. */
function safeName(parts: readonly (string | false)[]): string {
  const name = parts.filter(Boolean).join("-");
  return name.replace(/[\\/:*?"<>|~]/g, "_").replace(/^[\s.]+|[\s.]+$/g, "");
}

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

export function openDownloads({ character, pack, action }: Editor): void {
  const shown = action === undefined ? [] : [action];
  const outline = () => find("input", "outline").checked;
  const credit = credits(pack, [character]);
  const actions = () => (find("select", "sheet-actions").value === "all" ? [] : shown);
  const isPacked = () => find("select", "layout").value === "atlas";
  /** Each sheet has a name of its own, so that frame data always names the PNG that goes with it. */
  const sheetName = (name: string) =>
    safeName([name, ...actions(), isPacked() && "packed", outline() && "outlined"]);
  const sheet = (name: string) =>
    bakeSheet(character, {
      actions: actions(),
      layout: isPacked() ? "atlas" : "grid",
      outline: outline(),
      imageName: `${sheetName(name)}.png`,
    });
  const downloads: Record<string, Download> = {
    "get-save": (name) => Promise.resolve([`${name}.save.json`, character.toJson()]),
    async "get-engine"(name) {
      const [engine, layers] = find("select", "engine").value.split(" ") as [Engine, string?];
      if (layers && outline())
        throw new Error("An outline goes round a whole character, not its layers.");
      const files = await bakeFor(character, engine, {
        name,
        layers: Boolean(layers),
        outline: outline(),
      });
      return [`${safeName([name, engine, layers ?? false])}.zip`, await encodeZip(files)];
    },
    "get-sheet": async (name) => [`${sheetName(name)}.png`, (await sheet(name)).png],
    "get-frames": async (name) => [`${sheetName(name)}.json`, (await sheet(name)).json],
    async "get-portrait"(name) {
      const zoom = Number(find("select", "portrait-zoom").value);
      return [`${name}-portrait.png`, await encodePng(await portrait(character, zoom))];
    },
    async "get-gif"(name) {
      const zoom = Number(find("select", "zoom").value);
      const isOpaque = find("input", "has-background").checked;
      const background = isOpaque ? find("input", "background").value : undefined;
      return [
        `${safeName([name, ...shown])}.gif`,
        await bakeGif(character, { actions: shown, zoom, outline: outline(), background }),
      ];
    },
    "get-credits"(name) {
      const format = find("select", "credit-format").value as "txt" | "md" | "csv";
      return Promise.resolve([
        `${name}-credits.${format}`,
        { txt: credit.text, md: credit.markdown, csv: credit.csv }[format],
      ]);
    },
  };
  for (const [id, download] of Object.entries(downloads)) {
    find("button", id).onclick = () => {
      const name = safeName([find("input", "file-name").value]);
      whileSaying("Preparing…", async () => {
        saveFile(...(await download(name || "character")));
      }).catch(report);
    };
  }
  find("span", "credit-summary").textContent = summary(credit);
  find("dialog", "downloads").showModal();
}
