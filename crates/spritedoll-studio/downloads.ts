import { bakeGif, bakeSheet, type Credits, credits, encodePng } from "spritedoll/tools";
import { count, find, saveFile } from "./dom.js";
import type { Editor } from "./editor.js";
import { report, whileSaying } from "./notice.js";

type Download = (name: string) => Promise<readonly [file: string, contents: BlobPart]>;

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
  const sheet = (name: string) =>
    bakeSheet(character, {
      actions: find("select", "sheet-actions").value === "all" ? [] : shown,
      layout: find("select", "layout").value === "grid" ? "grid" : "atlas",
      outline: outline(),
      imageName: `${name}.png`,
    });
  const downloads: Record<string, Download> = {
    "get-save": (name) => Promise.resolve([`${name}.save.json`, character.toJson()]),
    "get-sheet": async (name) => [`${name}.png`, (await sheet(name)).png],
    "get-frames": async (name) => [`${name}.json`, (await sheet(name)).json],
    "get-portrait": async (name) => [
      `${name}-portrait.png`,
      await encodePng(await character.portrait()),
    ],
    async "get-gif"(name) {
      const zoom = Number(find("select", "zoom").value);
      return [
        `${name}.gif`,
        await bakeGif(character, { actions: shown, zoom, outline: outline() }),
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
      // The browser would replace these itself, and the frame data would then name the wrong PNG.
      const name = find("input", "file-name")
        .value.replace(/[\\/:*?"<>|~]/g, "_")
        .replace(/^[\s.]+|[\s.]+$/g, "");
      whileSaying("Preparing…", async () => {
        saveFile(...(await download(name || "character")));
      }).catch(report);
    };
  }
  find("span", "credit-summary").textContent = summary(credit);
  find("dialog", "downloads").showModal();
}
