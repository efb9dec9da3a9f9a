// ZIPs, mods, and packs that are empty, broken or given in halves.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { changes, Character, Loader, loadPack, writeBundle } from "spritedoll/tools";
import { filesIn, loadFolder, PACKS } from "../../xtask/web/scripts/packs.js";
import { screenshot } from "./support/browser.js";
import { elsewhere } from "./support/servers.js";
import { folderOf, giantFiles, picture } from "./support/sketch.js";
import {
  assertShows,
  button,
  choice,
  choose,
  copyOf,
  download,
  drop,
  edit,
  packNamed,
  saveOf,
  scratchFolder,
  slot,
  useStudio,
} from "./support/studio.js";

const open = useStudio();
const [town, bruiser] = [await loadFolder("town"), await loadFolder("bruiser")];
const squire = new Character(town, { template: "squire" });
const DOT = picture(16, 16, [4, 4, 8, 8, 0xff0000]);

function fileOf(t, name, bytes) {
  const file = join(scratchFolder(t), name);
  writeFileSync(file, bytes);
  return file;
}

function zipOf(folder, rename, more = {}) {
  const files = filesIn(join(PACKS, folder)).map(([path, file]) => [
    rename(path),
    readFileSync(file),
  ]);
  return Buffer.from(zipSync({ ...Object.fromEntries(files), ...more }));
}

function serving(t, files) {
  return elsewhere(t, ({ url }, response) => {
    response
      .writeHead(files[url] ? 200 : 404, { "Access-Control-Allow-Origin": "*" })
      .end(files[url]);
  });
}

async function enterUrl(page, url) {
  await button(page, "Open").click();
  await page.getByLabel("URL of a bundle").fill(url);
  await page.keyboard.press("Enter");
}

const summaryOf = (page) =>
  page.locator("#findings[open] #finding-summary:not(:has-text('Checking'))").textContent();

async function checkOf(page) {
  await page.locator("#show-findings").click();
  return summaryOf(page);
}

test("a ZIP opens with or without a top folder, from macOS or from Windows", async (t) => {
  const shadows = {
    "__MACOSX/art/._body.png": Buffer.from("x"),
    "art/.DS_Store": Buffer.from("x"),
    "art/empty/": Buffer.alloc(0),
  };
  for (const zip of [
    zipOf("bruiser", (path) => path),
    zipOf("bruiser", (path) => `art/${path}`, shadows),
    zipOf("bruiser", (path) => `.\\é\\v2\\${path}`),
  ]) {
    const page = await open();
    await drop(page, fileOf(t, "Art.ZIP", zip));
    await packNamed(page, bruiser.name);
    assert.equal(await checkOf(page), "Nothing is wrong with this pack.");
  }
});

test("a ZIP of loose art is guessed, from a picker or a URL", async (t) => {
  const zip = zipOf("town/people", (path) => path, {
    "__MACOSX/._human-male-body-walk.png": Buffer.from("x"),
  });
  const expected = (await Loader.fromFiles(filesIn(join(PACKS, "town/people"), "folk/"))).guess();
  const picked = await open();
  await button(picked, "Open").click();
  await choose(picked, "Choose files", fileOf(t, "folk.zip", zip));
  assert.equal(String((await download(picked, "Download pack.toml")).bytes), expected.manifest);
  const linked = await open(`?pack=${await serving(t, { "/folk.zip": zip })}/folk.zip`);
  assert.equal(String((await download(linked, "Download pack.toml")).bytes), expected.manifest);
});

test("a bad archive is refused by its name, with the cause and a remedy", async (t) => {
  const one = (name = "a.png") => Buffer.from(zipSync({ [name]: Buffer.alloc(5000) }));
  const patched = (offset, value) => {
    const zip = one();
    zip.writeUInt32LE(value, zip.indexOf("PK\x01\x02") + offset);
    return zip;
  };
  const page = await open();
  for (const [name, bytes, words] of [
    ["cut.zip", one().subarray(0, 40), /damaged.*; unpack it/],
    ["none.zip", zipSync({}), /holds no files; zip/],
    ["huge.zip", patched(24, 2 ** 31), /past the limit of 1 GiB; give only/],
    ["lying.zip", patched(24, 10), /"a\.png" cannot be unpacked.*; unpack it/],
    ["locked.zip", patched(8, 0x80001), /"a\.png" needs a password; unpack it/],
    ["out.zip", one("../a.png"), /leads out of it; zip/],
    [
      "many.zip",
      zipSync(
        Object.fromEntries(Array.from({ length: 65_001 }, (_, at) => [`f${at}`, new Uint8Array()])),
        { level: 0 },
      ),
      /past the limit of 65000 files; zip only/,
    ],
    ["art.7z", Buffer.from("377abcaf271c", "hex"), /cannot be opened; unpack it/],
  ]) {
    await drop(page, fileOf(t, name, bytes));
    assert.match(
      await page.locator("#notice.error", { hasText: `${name}: ` }).textContent(),
      words,
    );
  }
  await assertShows(page, squire, { action: "walk" });
});

test("an empty pack leaves the last one open", async (t) => {
  const rules = 'format = 1\ncell = 16\nactions = ["idle"]\n';
  const empty = await writeBundle(
    await loadFolder(folderOf(t, "empty", { "pack.toml": "format = 1" })),
  );
  const url = `${await serving(t, { "/empty.sdoll": empty })}/empty.sdoll`;
  const page = await open();
  for (const give of [
    () => drop(page, folderOf(t, "bare", { "pack.toml": "format = 1" })),
    () => drop(page, folderOf(t, "itemless", { "pack.toml": rules })),
    () =>
      drop(
        page,
        folderOf(t, "blank", {
          "pack.toml": `${rules}slots.body = "a.png"`,
          "a.png": picture(16, 16),
        }),
      ),
    () => drop(page, fileOf(t, "empty.sdoll", empty)),
    () => enterUrl(page, url),
  ]) {
    await give();
    assert.match(await summaryOf(page), /^The pack did not load: it has no .*no character to show/);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator("#pack-name").textContent(), "town");
    assert.equal(new URL(page.url()).search, "");
  }
  await assertShows(page, squire, { action: "walk" });
});

test("Check ends on a split bundle whose art is gone, and on damaged files", async (t) => {
  const page = await open("?pack=../packs/town/pack.sdoll");
  await page.route("**/*.sdpx", async (route) => {
    await new Promise((wake) => setTimeout(wake, 150));
    await route.fulfill({ status: 404 });
  });
  await choice(page, "Action", "attack").check();
  assert.match(await checkOf(page), /could not be made: .*\.sdpx/s);
  await page.keyboard.press("Escape");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  const bundle = await writeBundle(bruiser);
  for (const [name, bytes] of [
    ["cut.sdoll", bundle.subarray(0, 90)],
    ["pack.toml", DOT],
    ["a.aseprite", DOT],
  ]) {
    await drop(page, fileOf(t, name, bytes));
    assert.match(await summaryOf(page), /^The pack did not load/);
    await page.keyboard.press("Escape");
  }
});

test("Check lists what was left out, and all of a long list", async (t) => {
  const strays = Array.from({ length: 205 }, (_, at) => [`stray/${at}.png`, DOT]);
  const manifest =
    'format = 1\nname = "some"\ncell = 16\nactions = ["idle"]\nignore = ["hat.png"]\nslots.body = "body.png"';
  const files = { "pack.toml": manifest, "body.png": DOT, "hat.png": DOT, "cape.kra": "x" };
  const page = await open();
  await drop(page, folderOf(t, "some", files));
  await packNamed(page, "some");
  assert.equal(await checkOf(page), "2 files were left out.");
  assert.deepEqual(await page.locator("#problems code").allTextContents(), [
    "some/hat.png",
    "some/cape.kra",
  ]);
  await page.keyboard.press("Escape");
  await drop(
    page,
    folderOf(t, "more", {
      ...files,
      ...Object.fromEntries(strays),
      "pack.toml": manifest.replace("some", "more"),
    }),
  );
  await packNamed(page, "more");
  await checkOf(page);
  await page.getByText("unused-file").click();
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await page.locator("#problems li").count(), 207);
});

test("the pickers forget a pair once it is used, and a half once the dialog closes", async (t) => {
  const rules = (name) =>
    `format = 1\nname = "${name}"\ncell = 16\nactions = ["idle"]\nslots.body = { files = "{item}.png", required = true }`;
  const page = await open();
  const halves = () => page.locator(".apart output").allTextContents();
  for (const name of ["first", "second"]) {
    await button(page, "Open").click();
    await choose(page, "Choose the manifest", fileOf(t, `${name}.toml`, rules(name)));
    await page.getByText(`${name}.toml`).waitFor();
    assert.deepEqual(await halves(), [`${name}.toml`, ""]);
    await choose(page, "Choose its art folder", folderOf(t, "art", { [`${name}-body.png`]: DOT }));
    await packNamed(page, name);
    await choice(page, "body", `${name}-body`).waitFor();
  }
  await button(page, "Open").click();
  await choose(page, "Choose its art folder", folderOf(t, "art", { "a.png": DOT }));
  await page.keyboard.press("Escape");
  await button(page, "Open").click();
  assert.deepEqual(await halves(), ["", ""]);
});

async function modOf(t, item, from) {
  const folder = copyOf(t, "town", "modded");
  edit(join(folder, "pack.toml"), (text) =>
    text.replace("[items]", `[items]\n${item} = { from = "${from}" }`),
  );
  return writeBundle(await changes(await loadFolder(folder), town));
}

test("mods are in the address, in order, and come back with it", async (t) => {
  const [crown, wand] = [await modOf(t, "crown", "wizardhat"), await modOf(t, "wand", "staff")];
  const [url, file] = [
    `${await serving(t, { "/crown.sdoll": crown })}/crown.sdoll`,
    fileOf(t, "wand.sdoll", wand),
  ];
  const page = await open();
  await enterUrl(page, url);
  await page.getByText("Mod: crown.sdoll").waitFor();
  await drop(page, file);
  await page.getByText("Mod: wand.sdoll").waitFor();
  for (const [name, item] of [
    ["hat", "crown"],
    ["weapon", "wand"],
  ]) {
    await slot(page, name).check();
    await choice(page, name, item).check();
  }
  await page.waitForURL(/#.*&mod=.*crown\.sdoll&local-mod=wand\.sdoll&.*wand/);
  const look = await saveOf(page);

  const other = await open(new URL(page.url()).hash);
  await other
    .locator("#notice")
    .getByText(/wand\.sdoll.*drop it here/)
    .waitFor();
  await screenshot(other, "studio-mods");
  await other.reload();
  await other.getByText("Missing mod: wand.sdoll").waitFor();
  assert.match(await checkOf(other), /wand\.sdoll.* is missing/);
  await other.keyboard.press("Escape");
  await drop(other, file);
  await other.getByText("Mod: wand.sdoll", { exact: true }).waitFor();
  assert.deepEqual(await saveOf(other), look);
  const both = await (await town.withMod(await loadPack(crown))).withMod(await loadPack(wand));
  await assertShows(other, Character.fromJson(both, JSON.stringify(look)), { action: "walk" });
  assert.equal(await checkOf(other), "Nothing is wrong with this pack.");
  await other.keyboard.press("Escape");
  await button(other, "Download").click();
  const bundled = await loadPack((await download(other, "Download bundle")).bytes);
  assert.deepEqual(Character.fromJson(bundled, JSON.stringify(look)).misfits, []);
  await other.keyboard.press("Escape");

  await button(other, "Take out the mod crown.sdoll").click();
  await other.locator("#misfits").getByText("crown").waitFor();
  await other.waitForURL(({ hash }) => !hash.includes("crown.sdoll"));
});

test("a game and its mod can be dropped together", async (t) => {
  const page = await open("?pack=absent.sdoll");
  await drop(
    page,
    fileOf(t, "a-crown.sdoll", await modOf(t, "crown", "wizardhat")),
    fileOf(t, "game.sdoll", await writeBundle(town)),
  );
  await page.getByText("Mod: a-crown.sdoll").waitFor();
  await slot(page, "hat").check();
  assert(await choice(page, "hat", "crown").isVisible());
});

test("a packed sheet of several pages is downloaded whole", async (t) => {
  const page = await open();
  await drop(page, folderOf(t, "giant", giantFiles()));
  await packNamed(page, "giant");
  await button(page, "Download").click();
  await page.getByLabel("Layout").selectOption("atlas");
  const { bytes } = await download(page, "Download sheet");
  assert.deepEqual(
    Object.keys(unzipSync(new Uint8Array(bytes))),
    [".png", ".json", "-page2.png", "-page2.json"].map((end) => `character-packed${end}`),
  );
});
