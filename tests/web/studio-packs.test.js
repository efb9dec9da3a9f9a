// Opening other packs in the studio, and hosting it.

import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { Character, Loader, writeBundle } from "spritedoll/tools";
import { filesIn, loadFolder, PACKS } from "../../xtask/web/scripts/packs.js";
import { SITE } from "../../xtask/web/scripts/site.js";
import { LPC, needsArt } from "./support/art.js";
import { serve } from "./support/browser.js";
import { node } from "./support/project.js";
import {
  assertShows,
  button,
  choice,
  download,
  drop,
  opaque,
  packNamed,
  pixelsOf,
  saveOf,
  scratchFolder,
  slot,
  useStudio,
} from "./support/studio.js";

const open = useStudio();
const bruiser = await loadFolder("bruiser");

/** A copy of the demo's pack, with its manifest edited. */
function editedTown(t, edit) {
  const folder = join(scratchFolder(t), "edited");
  cpSync(join(PACKS, "town"), folder, { recursive: true });
  const manifest = join(folder, "pack.toml");
  writeFileSync(manifest, edit(readFileSync(manifest, "utf8")));
  return folder;
}

test("a dropped folder is loaded and checked, and keeps the look", async (t) => {
  const folder = editedTown(t, (text) => text.replace("#5cd0c8", "#ff00ff"));
  rmSync(join(folder, "people/human-female-boots-walk.png"));
  const page = await open();
  await choice(page, "hair dye", "teal").check();
  await drop(page, folder);
  await page.locator("#finding-count").waitFor();
  const edited = new Character(await loadFolder(folder), {
    template: "squire",
    dyes: { hair: "teal" },
  });
  await assertShows(page, edited, { action: "walk" });
  await page.getByRole("button", { name: "Check" }).click();
  const problems = (await Loader.fromFiles(filesIn(folder, "edited/"))).check();
  assert(problems.some(({ item }) => item === "boots"));
  assert.deepEqual(
    await page.locator("#problems li p").allTextContents(),
    problems.map(({ message }) => message),
  );
});

test("a link made with a dropped pack waits for that pack", async (t) => {
  const folder = editedTown(t, (text) => text.replace('name = "town"', ""));
  const page = await open();
  await drop(page, folder);
  await packNamed(page, "edited");
  await choice(page, "hair", "buns").check();
  await page.waitForURL(/hair005/);
  await page.reload();
  await page.getByText("Drop that pack here").waitFor();
  await drop(page, folder);
  await packNamed(page, "edited");
  assert(await choice(page, "hair", "buns").isChecked());
});

test("a pack that cannot load says where, and the last one stays", async (t) => {
  const page = await open();
  await drop(
    page,
    editedTown(t, (text) => text.replace("cell = 64", "cell = = 64")),
  );
  await page.getByText("The pack did not load: 1 error").waitFor();
  await page.getByText("edited/pack.toml:5").waitFor();
  await page.keyboard.press("Escape");
  assert.equal((await saveOf(page)).template, "squire");
});

test("a folder with no manifest gets a guessed one", async () => {
  const page = await open();
  await drop(page, join(PACKS, "town/people"));
  const { bytes } = await download(page, "Download pack.toml");
  const loader = await Loader.fromFiles(filesIn(join(PACKS, "town/people"), "people/"));
  assert.equal(String(bytes), loader.guess().manifest);
  await packNamed(page, "people");
});

test("a save and a bundle can be dropped, and a folder chosen", async (t) => {
  const folder = scratchFolder(t);
  const hero = Character.random(await loadFolder("town"), 5);
  writeFileSync(join(folder, "hero.JSON"), `\uFEFF${hero.toJson()}`);
  writeFileSync(join(folder, "bruiser.sdoll"), await writeBundle(bruiser));
  const page = await open();
  await drop(page, join(folder, "hero.JSON"));
  await page.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  await assertShows(page, hero, { action: "walk" });
  await drop(page, join(folder, "bruiser.sdoll"));
  await packNamed(page, bruiser.name);
  await button(page, "Open").click();
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose a folder").click(),
  ]);
  await picker.setFiles(join(PACKS, "town"));
  await packNamed(page, "town");
});

test("an Aseprite file, and a manifest beside its art, can be dropped", needsArt, async () => {
  const page = await open();
  const sprite = join(LPC, "../aseprite/basic-16x16");
  await drop(page, `${sprite}.aseprite`);
  await packNamed(page, "basic-16x16");
  assert.deepEqual(
    opaque(await pixelsOf(page.locator("#figure"))),
    opaque(PNG.sync.read(readFileSync(`${sprite}.png`))),
  );
  await drop(page, join(PACKS, "lpc-revised/pack.toml"), LPC);
  await packNamed(page, "LPC Revised");
});

test("a URL that fails is explained, and one that loads goes into the address", async () => {
  const page = await open("?pack=absent.sdoll");
  await page.getByText(/absent\.sdoll: the server answered 404/).waitFor();
  await button(page, "Open").click();
  const enter = async (url) => {
    await page.getByLabel("URL of a bundle").fill(url);
    await page.keyboard.press("Enter");
  };
  await enter("town/pack.toml");
  await page.getByRole("dialog").getByText("spritedoll bundle").waitFor();
  await enter("../packs/town/pack.sdoll");
  await packNamed(page, "town");
  assert.equal(new URL(page.url()).searchParams.get("pack"), "../packs/town/pack.sdoll");
  await button(page, "Check").click();
  await page.getByText("Nothing is wrong with this pack.").waitFor();
});

test("names that look like markup show as text", async (t) => {
  const name = "<img src=x onerror=window.ran=1>";
  const folder = editedTown(t, (text) =>
    text
      .replace('name = "town"', `name = "${name}"`)
      .replace("The spritedoll project", name)
      .replace("steel = {", `"${name}" = {`)
      .replaceAll('= "steel"', `= "${name}"`)
      .replace("templates.scout", `templates."${name}"`)
      .replace(
        'gold-sword = { from = "sword", label = "gold sword",',
        `"${name}" = { from = "sword",`,
      ),
  );
  writeFileSync(
    join(folder, "people", "&lt;stray&gt;.png"),
    readFileSync(join(folder, "scenery/sign.png")),
  );
  const page = await open();
  await drop(page, folder);
  await packNamed(page, name);
  await slot(page, "weapon").check();
  await choice(page, "weapon", name).check();
  await choice(page, "metal dye", name).check();
  await button(page, "Layers").click();
  await page.getByLabel("Search items").fill(name);
  await button(page, "Download").click();
  for (const place of [
    "slots",
    "shelf-title",
    "items",
    "dyes",
    "layers",
    "templates",
    "credit-summary",
  ]) {
    assert((await page.locator(`#${place}`).textContent()).includes(name), place);
  }
  await page.locator("#problems", { hasText: "&lt;stray&gt;.png" }).waitFor({ state: "attached" });
  assert.deepEqual(await page.evaluate(() => [document.images.length, window.ran]), [0, undefined]);
});

test("the exported folder works by itself at any path, with the team's pack", async (t) => {
  const top = scratchFolder(t);
  const out = join(top, "tools", "dress up");
  const exportStudio = () =>
    node(resolve(), "--import", "tsx", "xtask/web/scripts/export-studio.ts", out);
  exportStudio();
  assert.deepEqual(
    readFileSync(join(out, "pack.sdoll")),
    readFileSync(join(SITE, "packs/town.sdoll")),
  );
  writeFileSync(join(out, "pack.sdoll"), await writeBundle(bruiser));
  exportStudio();
  const server = await serve(top);
  t.after(server.close);
  const page = await open();
  await page.goto(`${server.url}tools/dress up/`);
  await packNamed(page, bruiser.name);
  await button(page, "Check").click();
  await page.getByText("Nothing is wrong with this pack.").waitFor();
});

test("a frame that is filled in is labelled, and a drawn one is not", async (t) => {
  const folder = editedTown(t, (text) => text.replace("format = 1", '$&\nmoves = "moves.toml"'));
  rmSync(join(folder, "people/human-male-hair000-walk.png"));
  const moves = 'slot = "hair"\naction = "walk"\nframes.down = [["idle", 0, 0, 0]]';
  writeFileSync(join(folder, "moves.toml"), `format = 1\n[[moves]]\n${moves}`);
  const page = await open();
  await drop(page, folder);
  await page.getByText("Filled in: tousled").waitFor();
  await assertShows(page, new Character(await loadFolder("town"), { template: "squire" }), {
    action: "walk",
  });
  await choice(page, "Action", "idle").check();
  await page.locator("#filled").waitFor({ state: "hidden" });
});
