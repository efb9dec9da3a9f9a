// Uses the studio as a person does, by roles and labels.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { Character } from "spritedoll/tools";
import { PACKS } from "../../../xtask/web/scripts/packs.js";
import { isFirefox, useSite } from "./browser.js";

export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
};

/** As `useSite`. Less motion is asked for, so that the studio opens paused on the first frame. */
export function useStudio() {
  const open = useSite();
  return async (address = "", options = {}) => {
    const page = await open(`studio/${address}`, { reducedMotion: "reduce", ...options });
    await page.locator("#backdrop[aria-busy=false], #empty:has-text('drop one')").waitFor();
    return page;
  };
}

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "spritedoll-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A scratch copy of a folder of the example packs. */
export function copyOf(t, from, name) {
  const folder = join(scratchFolder(t), name);
  cpSync(join(PACKS, from), folder, { recursive: true });
  return folder;
}

export function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

/** Gives files to the picker that a button opens. */
export async function choose(page, label, files) {
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, label).click(),
  ]);
  await picker.setFiles(files);
}

/** The looks that doing something in the page gives, many times over. */
export async function looksAfter(page, pack, times, act, argument) {
  const links = await page.evaluate(
    ([times, act, argument, name]) =>
      Array.from({ length: times }, () => {
        (0, eval)(`(${act})`)(argument);
        return new Map(JSON.parse(Object.values(sessionStorage)[0])).get(`name ${name}`);
      }),
    [times, String(act), argument, pack.name],
  );
  return links.map((link) =>
    Character.fromJson(pack, new URLSearchParams(link.split("#")[1]).get("look")),
  );
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export function choice(page, group, name) {
  const named = typeof name === "string" ? { name, exact: true } : { name };
  return page.getByRole("radiogroup", { name: group, exact: true }).getByRole("radio", named);
}

export const slot = (page, name) => choice(page, "Slot", new RegExp(`^${name}\\b`)).first();

export const download = (page, label) => downloadedBy(page, () => button(page, label).click());

export async function downloadedBy(page, act) {
  if (isFirefox) return offeredBy(page, act);
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Firefox does not tell Playwright of these downloads, so the link that offers one is read. */
async function offeredBy(page, act) {
  await page.evaluate(() => {
    globalThis.offer = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve({ name: this.download, url: this.href });
      };
    });
  });
  await act();
  const { name, base64 } = await page.evaluate(async () => {
    const { name, url } = await globalThis.offer;
    return { name, base64: (await (await fetch(url)).bytes()).toBase64() };
  });
  return { name, bytes: Buffer.from(base64, "base64") };
}

/** The look, from the save that the page gives. */
export async function saveOf(page) {
  await button(page, "Download").click();
  const { bytes } = await download(page, "Download save");
  await page.keyboard.press("Escape");
  return JSON.parse(bytes);
}

/** Drops real files and folders, as from a file manager. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
}

export const packNamed = (page, name) => page.locator("#pack-name").getByText(name).waitFor();

/** The opaque pixels of an image, placed from the first, so that margins do not matter. */
export function opaque({ data, width }) {
  const found = [];
  let first;
  for (let at = 0; at * 4 < data.length; at++) {
    if (data[at * 4 + 3] !== 255) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    first ??= { x, y };
    found.push(`${x - first.x},${y - first.y}:${[...data.subarray(at * 4, at * 4 + 3)]}`);
  }
  return found;
}

export async function pixelsOf(canvas) {
  const url = await canvas.evaluate((canvas) => canvas.toDataURL());
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

/** Checks the preview against the CPU renderer. */
export async function assertShows(page, character, pose) {
  await page.locator("#backdrop[aria-busy=false]").waitFor();
  const expected = opaque(await character.image(pose));
  assert(expected.length > 0);
  assert.deepEqual(opaque(await pixelsOf(page.locator("#figure"))), expected);
}
