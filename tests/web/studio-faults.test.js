// What the studio does with awkward packs, networks, links and screens.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { Character, Loader, writeSplit } from "spritedoll/tools";
import { filesIn, loadFolder, PACKS } from "../../xtask/web/scripts/packs.js";
import { screenshot } from "./support/browser.js";
import {
  assertShows,
  button,
  choice,
  choose,
  copyOf,
  download,
  drop,
  edit,
  opaque,
  packNamed,
  pixelsOf,
  saveOf,
  scratchFolder,
  slot,
  useStudio,
} from "./support/studio.js";

const open = useStudio();
const town = await loadFolder("town");

test("one JSON, Aseprite or bundle file among loose sheets does not hide them", async () => {
  const sheets = filesIn(join(PACKS, "town/people"), "people/");
  for (const name of ["notes.json", "sketch.aseprite", "old.sdoll"]) {
    const loader = await Loader.fromFiles([...sheets, [`people/${name}`, Buffer.from("{}")]]);
    assert.deepEqual([loader.path, loader.needsGuess], ["people", true]);
  }
});

test("a guess's cell and rows can be corrected by eye", async () => {
  const page = await open();
  await drop(page, join(PACKS, "town/people"));
  const faces = (row) => page.getByLabel(`Row ${row} faces`);
  assert.deepEqual([await faces(1).inputValue(), await faces(4).inputValue()], ["down", "up"]);
  await page.locator("#guess-rows canvas[width='64']").last().waitFor();
  await screenshot(page, "studio-guess");
  const front = opaque(await pixelsOf(page.locator("#guess-rows canvas").first()));
  assert(front.length > 0);
  await faces(1).selectOption("up");
  assert.equal(await faces(4).inputValue(), "down");
  await page.getByLabel("Cell width").fill("128");
  await button(page, "Guess again").click();
  await page.getByText("cells of 128x64, rows facing up, left, right, down").waitFor();
  assert.match(String((await download(page, "Download pack.toml")).bytes), /cell = \[128, 64\]/);
});

test("a manifest given with its art folder finds its art, and its one true error", async (t) => {
  const [art, apart] = [copyOf(t, "town/people", "people"), scratchFolder(t)];
  const manifest = join(apart, "folk.toml");
  const rules = `format = 1\nname = "folk"\ncell = 64\nactions = ["walk"]\n
    palettes.skin.colors.Ivory = "#FFFFF0"\nchannels.skin.default = "Ivry"\n
    slots.body = { files = "{item}-body-{action}.png", channels = "skin", required = true }`;
  writeFileSync(manifest, rules);
  const page = await open();
  await drop(page, manifest, art);
  await page.getByText("The pack did not load: 1 error").waitFor();
  await page.getByText(/unknown .* "Ivry"/).waitFor();
  await page.keyboard.press("Escape");

  edit(manifest, (text) => text.replace("Ivry", "Ivory"));
  await button(page, "Open").click();
  await choose(page, "Choose its art folder", art);
  await choose(page, "Choose the manifest", manifest);
  await packNamed(page, "folk");
  await choice(page, "body", "fox-male").waitFor();

  await drop(page, manifest);
  await page.getByText("give the manifest and its art folder together").waitFor();
  assert.doesNotMatch(await page.locator("#findings").textContent(), /--art|Loader::/);
});

test("a pack whose art cannot be drawn leaves the last one open", async (t) => {
  const cut = copyOf(t, "town", "cut");
  for (const name of ["human-female", "human-male"]) {
    const sheet = join(cut, `people/${name}-body-walk.png`);
    writeFileSync(sheet, readFileSync(sheet).subarray(0, 200));
  }
  edit(join(cut, "pack.toml"), (text) => text.replace('name = "town"', 'name = "cut"'));
  const lone = join(scratchFolder(t), "lone.sdoll");
  writeFileSync(lone, (await writeSplit(await loadFolder("bruiser"))).index);
  const page = await open();
  for (const bad of [cut, lone]) {
    await drop(page, bad);
    await page.getByText("The pack did not load").waitFor();
    await page.keyboard.press("Escape");
    assert.equal(await page.locator("#pack-name").textContent(), "town");
    await assertShows(page, new Character(town, { template: "squire" }), { action: "walk" });
  }
});

test("art that fails to arrive shows nothing in its place, and is fetched again", async () => {
  const page = await open("?pack=../packs/town/pack.sdoll");
  await page.route("**/*.sdpx", (route) => route.abort());
  await choice(page, "Action", "attack").check();
  await page.locator("#notice.error", { hasText: ".sdpx" }).waitFor();
  const widths = await page
    .locator(".stage canvas")
    .evaluateAll((all) => all.map((it) => it.width));
  assert.deepEqual([...new Set(widths)], [0]);
  await page.unrouteAll();
  await page.locator("#figure:not([width='0'])").waitFor();
  await assertShows(page, new Character(town, { template: "squire" }), { action: "attack" });
});

test("the look outlasts quick and repeated reloads, and a new name for the pack", async (t) => {
  const page = await open();
  await choice(page, "hair", "buns").check();
  await page.reload();
  assert(await choice(page, "hair", "buns").isChecked());

  const folder = copyOf(t, "town", "mine");
  edit(join(folder, "pack.toml"), (text) => text.replace('name = "town"', 'name = "first"'));
  await drop(page, folder);
  await packNamed(page, "first");
  await choice(page, "hair dye", "teal").check();
  const look = await saveOf(page);
  for (let reloads = 0; reloads < 2; reloads++) {
    await page.reload();
    await page.waitForURL((url) => url.hash.includes("look=") && !url.hash.includes("local="));
  }
  edit(join(folder, "pack.toml"), (text) => text.replace('"first"', '"second"'));
  await drop(page, folder);
  await packNamed(page, "second");
  assert.deepEqual(await saveOf(page), look);
});

test("a link that is cut off gives as much of its look as it holds", async () => {
  const look = new Character(town, { traits: { species: "fox" }, wear: ["hood", "spear"] });
  const link = new URLSearchParams({ look: JSON.stringify(look) }).toString();
  const page = await open(`#${link.slice(0, link.lastIndexOf("spear") + 2)}`);
  await page.getByText("cut off").waitFor();
  const { traits, wear } = await saveOf(page);
  assert.deepEqual([traits, Object.keys(wear)], [{ species: "fox" }, ["hood"]]);
});

test("a kept slot stays in sight, and lets go when the body loses it", async () => {
  const page = await open();
  const rolls = async () => {
    const saves = [];
    for (let roll = 0; roll < 25; roll++) {
      await button(page, "Randomise").click();
      saves.push(await page.evaluate(() => Object.values(sessionStorage).join()));
    }
    return saves.map((kept) => {
      const link = new Map(JSON.parse(kept)).get("name town");
      return Character.fromJson(town, new URLSearchParams(link.split("#")[1]).get("look"));
    });
  };
  await choice(page, "species", "fox").check();
  await slot(page, "tail").check();
  await page.getByLabel("Keep when randomising").check();
  await choice(page, "species", "human").check();
  assert((await rolls()).some(({ traits }) => traits.species === "fox"));

  await page.getByLabel("Start from").selectOption("squire");
  await slot(page, "hair").check();
  await page.getByLabel("Keep when randomising").check();
  const hats = (await rolls()).map((look) => look.itemIn("hat")?.name);
  assert(!hats.includes("hood") && !hats.includes("helmet"), hats.join());
});

test("hair that a hat replaces or hides says so, by its label", async () => {
  const page = await open();
  for (const [hat, words] of [
    ["hood", /“hood” on, something else is drawn in place of “buns”/],
    ["helmet", /^buns: not drawn: hidden by “helmet”/],
  ]) {
    await slot(page, "hat").check();
    await choice(page, "hat", hat).check();
    await slot(page, "hair").check();
    await choice(page, "hair", "buns").check();
    assert.match(await page.locator("#unseen").textContent(), words);
  }
});

test("arrows browse the templates, Enter takes one, and undo works there", async () => {
  const page = await open();
  await choice(page, "hair", "buns").check();
  const isMine = () => choice(page, "hair", "buns").isChecked();
  await page.getByLabel("Start from").focus();
  await page.keyboard.press("ArrowDown");
  assert(await isMine());
  await page.keyboard.press("Enter");
  assert(!(await isMine()));
  await page.keyboard.press("Control+z");
  assert(await isMine());
});

test("downloads have names of their own, a background, and a whole, zoomed portrait", async (t) => {
  const folder = copyOf(t, "town", "low");
  edit(join(folder, "pack.toml"), (text) =>
    text.replace("[-14, -38, 28, 28]", "[-8, -26, 16, 16]").replace('"town"', '"low"'),
  );
  const page = await open();
  await drop(page, folder);
  await packNamed(page, "low");
  await button(page, "Download").click();
  await page.getByLabel("Actions in the sheet").selectOption("shown");
  await page.getByLabel("Layout").selectOption("atlas");
  assert.equal((await download(page, "Download sheet")).name, "character-walk-packed.png");
  const frames = JSON.parse((await download(page, "Download frame data")).bytes);
  assert.equal(frames.meta.image, "character-walk-packed.png");

  await page.getByLabel("Background colour").fill("#123456");
  const hasBackground = async () =>
    (await download(page, "Download GIF")).bytes.includes(Buffer.from("123456", "hex"));
  assert(await hasBackground());
  await page.getByLabel("Background", { exact: true }).uncheck();
  assert(!(await hasBackground()));

  await page.getByLabel("Size of the portrait").selectOption("4");
  const portrait = PNG.sync.read((await download(page, "Download portrait")).bytes);
  const top = (await new Character(town, { template: "squire" }).image()).y;
  assert(top < -26);
  assert.deepEqual([portrait.width, portrait.height], Array(2).fill(4 * (-10 - top)));
});

test("a narrow phone does not scroll sideways, and one on its side keeps the stage", async (t) => {
  const narrow = await open("", { viewport: { width: 320, height: 640 }, hasTouch: true });
  const overflow = () => narrow.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(await overflow(), 0);
  const folder = copyOf(t, "town", "gaps");
  rmSync(join(folder, "people/human-female-boots-walk.png"));
  mkdirSync(join(folder, "empty"));
  await narrow.locator("#folder-picker").setInputFiles(folder);
  await narrow.locator("#finding-count").waitFor();
  assert.equal(await overflow(), 0);
  await screenshot(narrow, "studio-320");

  const wide = await open("", { viewport: { width: 844, height: 390 }, hasTouch: true });
  await choice(wide, "hair dye", "teal").check();
  await screenshot(wide, "studio-844x390");
  const { y, height } = await wide.locator("#figure").boundingBox();
  assert(y >= 0 && y + height <= 390 && height >= 64, `${y} ${height}`);
});
