// Dressing a character in the studio, and taking it away.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { bakeFor, bakeGif, Character, credits, layerImages, loadPack } from "spritedoll/tools";
import { SITE } from "../../xtask/web/scripts/site.js";
import { needsArt } from "./support/art.js";
import { isFirefox, screenshot } from "./support/browser.js";
import {
  assertShows,
  button,
  choice,
  download,
  downloadedBy,
  opaque,
  PHONE,
  pixelsOf,
  saveOf,
  slot,
  useStudio,
} from "./support/studio.js";

const open = useStudio();
const town = await loadPack(join(SITE, "packs/town.sdoll"));
const squire = (options) => new Character(town, { template: "squire", ...options });
const WALK = { action: "walk" };

test("clicks dress the character, and the preview is the CPU renderer's", async () => {
  const page = await open();
  await assertShows(page, squire(), WALK);
  await screenshot(page, "studio-wide");
  await choice(page, "hair", "buns").check();
  await choice(page, "hair dye", "teal").check();
  await slot(page, "weapon").check();
  await choice(page, "weapon", "spear").check();
  await page.getByText("Took off shield.").waitFor();
  await slot(page, "cape").check();
  await choice(page, "cape", "None").check();
  await choice(page, "species", "fox").check();
  await choice(page, "Action", "attack").check();
  await choice(page, "Direction", "left").check();
  await page.getByRole("slider", { name: "Frame" }).fill("3");

  const expected = squire({
    traits: { species: "fox" },
    dyes: { hair: "teal" },
    wear: ["hair005", "spear"],
  });
  expected.takeOff("cape");
  const pose = { action: "attack", direction: "left", frame: 3 };
  await assertShows(page, expected, pose);

  await button(page, "Layers").click();
  const layers = await layerImages(expected, pose);
  assert.deepEqual(
    await page.locator("#layers li").allTextContents(),
    layers.map(({ item }) => town.item(item).label),
  );
  for (const [at, { picture }] of layers.entries()) {
    assert.deepEqual(
      opaque(await pixelsOf(page.locator("#layers canvas").nth(at))),
      opaque(picture),
    );
  }
  await slot(page, "hat").check();
  await choice(page, "hat", "helmet").check();
  await page.getByText("buns: not drawn: hidden by “helmet”").waitFor();

  await button(page, "Play").click();
  await page.getByText("6 / 6").waitFor();
});

test("an item's own dye can be changed, and a trait leaves no misfit in the save", async () => {
  const page = await open();
  await slot(page, "weapon").check();
  await choice(page, "weapon", "gold sword").check();
  await choice(page, "metal dye", "dark").check();
  await assertShows(page, squire({ wear: [["gold-sword", "dark"]] }), WALK);
  await slot(page, "beard").check();
  await choice(page, "beard", "beard").check();
  await choice(page, "gender", "female").check();
  await page.getByText("Took off beard.").waitFor();
  assert.deepEqual(Object.keys((await saveOf(page)).wear), ["gold-sword"]);
});

test("randomising spares what is kept, and undo and redo retrace it", async () => {
  const page = await open();
  const first = await saveOf(page);
  await page.getByLabel("Keep when randomising").check();
  await slot(page, "hat").check();
  await page.getByLabel("Keep when randomising").check();
  const rolls = [];
  for (let roll = 0; roll < 3; roll++) {
    await button(page, "Randomise").click();
    rolls.push(await saveOf(page));
    const rolled = Character.fromJson(town, JSON.stringify(rolls[roll]));
    assert.deepEqual(
      [rolled.itemIn("hair").name, rolled.dyeOf("hair"), rolled.itemIn("hat")],
      ["hair000", "chestnut", undefined],
    );
  }
  assert(new Set(rolls.map((roll) => JSON.stringify(roll))).size > 1);
  for (let roll = 0; roll < 3; roll++) await page.keyboard.press("Control+z");
  assert.deepEqual(await saveOf(page), first);
  assert(await button(page, "Undo").isDisabled());
  await button(page, "Redo").click();
  assert.deepEqual(await saveOf(page), rolls[0]);
});

test("the keyboard alone dresses, searches and downloads", async () => {
  const page = await open();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (control, key = "Tab") => {
    for (let tabs = 0; tabs < 40; tabs++) {
      if (await control.evaluate((element) => element === document.activeElement)) return;
      await press(key);
    }
    assert.fail(`Tab never reaches ${control}`);
  };
  await tabTo(slot(page, "hair"));
  await tabTo(choice(page, "hair", "tousled"));
  await press("ArrowRight", "ArrowRight", "Tab", "ArrowRight", "/");
  // It holds the letters of two shortcuts.
  await page.keyboard.type("WIZARD hat");
  await page.getByText("1 item for").waitFor();
  await tabTo(page.getByRole("checkbox", { name: "wizard hat" }));
  await press("Space");
  await tabTo(page.getByRole("slider"), "Shift+Tab");
  await press("ArrowRight", "r", "Control+z");
  const expected = squire({ dyes: { hair: "blond" }, wear: ["hair002", "wizardhat"] });
  await assertShows(page, expected, { ...WALK, frame: 1 });
  await tabTo(button(page, "Download"), "Shift+Tab");
  await press("Enter");
  await tabTo(button(page, "Download save"));
  assert.equal(String((await downloadedBy(page, () => press("Enter"))).bytes), expected.toJson());
});

test("the look is in the URL, and a damaged one is explained", async () => {
  const page = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Start from").selectOption("scout");
  await choice(page, "hair dye", "pink").check();
  await choice(page, "Direction", "up").check();
  await page.waitForURL(/direction=up/);
  await button(page, "Copy link").click();
  await page.getByText("Link copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());

  const { hash } = new URL(page.url());
  const scout = new Character(town, { template: "scout", dyes: { hair: "pink" } });
  await assertShows(await open(hash), scout, { ...WALK, direction: "up" });

  const cut = await open(hash.slice(0, -3));
  await cut.getByText("The look in this link is cut off").waitFor();
  await assertShows(cut, scout, { ...WALK, direction: "up" });

  const damaged = await open("#look=nonsense");
  await damaged.getByText("The look in this link cannot be read").waitFor();
  await assertShows(damaged, squire(), WALK);
  await damaged.evaluate((hash) => (location.hash = hash), hash.replace("pink", "plaid"));
  await damaged.locator("#misfits").getByText("plaid").waitFor();
});

test("the downloads hold what the CPU renderer draws", async () => {
  const page = await open();
  await choice(page, "hair", "spiky").check();
  const hero = squire({ wear: ["hair004"] });
  await button(page, "Download").click();
  await page.getByLabel("Name").fill("sir/kay");
  assert.equal(String((await download(page, "Download save")).bytes), hero.toJson());

  const sheet = await download(page, "Download sheet");
  const { frames, meta } = JSON.parse((await download(page, "Download frame data")).bytes);
  assert.deepEqual([sheet.name, meta.image], ["sir_kay.png", "sir_kay.png"]);
  const poses = town.actions.flatMap(({ name, directions, frameCount }) =>
    directions.flatMap((direction) =>
      Array.from({ length: frameCount }, (_, frame) => ({ action: name, direction, frame })),
    ),
  );
  assert.equal(Object.values(frames).length, poses.length);
  const png = PNG.sync.read(sheet.bytes);
  for (const [at, { frame }] of Object.values(frames).entries()) {
    const cell = new PNG({ width: frame.w, height: frame.h });
    PNG.bitblt(png, cell, frame.x, frame.y, frame.w, frame.h, 0, 0);
    const { data } = await hero.image({ ...poses[at], rect: hero.cell("walk") });
    assert(cell.data.equals(Buffer.from(data)), JSON.stringify(poses[at]));
  }

  await page.getByLabel("Engine", { exact: true }).selectOption("Godot 3, in layers");
  const archive = await download(page, "Download for the engine");
  const files = await bakeFor(hero, "godot3", {
    name: archive.name.split("-godot3")[0],
    layers: true,
  });
  assert.deepEqual(
    { ...unzipSync(new Uint8Array(archive.bytes)) },
    Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])),
  );

  const portrait = PNG.sync.read((await download(page, "Download portrait")).bytes);
  assert.deepEqual(portrait.data, Buffer.from((await hero.portrait()).data));
  await page.getByLabel("Outline").check();
  await page.getByLabel("Zoom").selectOption("2");
  await page.getByLabel("Background", { exact: true }).uncheck();
  const gif = await bakeGif(hero, { actions: ["walk"], zoom: 2, outline: true });
  assert((await download(page, "Download GIF")).bytes.equals(gif));
  await page.getByLabel("Format of the credits").selectOption("CSV");
  assert.equal(String((await download(page, "Download credits")).bytes), credits(town, [hero]).csv);
});

const needsTouch = { skip: isFirefox && "Playwright's taps do not click in Firefox" };

test("on a phone nothing sticks out, and the preview stays in sight", needsTouch, async () => {
  const page = await open("", PHONE);
  await screenshot(page, "studio-phone");
  await slot(page, "torso").tap();
  await choice(page, "leather dye", "dark").tap();
  await assertShows(page, squire({ dyes: { leather: "dark" } }), WALK);
  assert(await page.evaluate(() => scrollY > 0));
  assert((await page.locator("#figure").boundingBox()).y >= 0);
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
});

test("a large split bundle is fetched only as it is browsed", needsArt, async () => {
  const page = await open("?pack=../packs/lpc-revised/pack.sdoll");
  const fetched = await page.evaluate(
    () =>
      performance.getEntriesByType("resource").filter(({ name }) => name.includes("/lpc-revised/"))
        .length,
  );
  assert(fetched > 1 && fetched < 80, `${fetched} files were fetched`);
  await page.waitForLoadState("networkidle");
  await screenshot(page, "studio-lpc");
  const { data } = await pixelsOf(page.locator("#figure"));
  const warmth = Array.from(
    { length: data.length / 4 },
    (_, at) => data[at * 4] - data[at * 4 + 2],
  );
  const counts = [1, -1].map((sign) => warmth.filter((value) => value * sign > 15).length);
  assert(Math.min(...counts) > 100, `its first look is drab: ${counts} warm and cool pixels`);
  await slot(page, "torso").check();
  await choice(page, "clothing dye", "Fern").check();
  await choice(page, "torso", "Shirt 04 - T-shirt").check();
  await choice(page, "Action", "Climb").check();
  const save = await saveOf(page);
  assert.deepEqual(save.wear["Shirt 04 - T-shirt"], { dyes: { clothing: "Fern" } });
  const pack = await loadPack(join(SITE, "packs/lpc-revised.sdoll"));
  await assertShows(page, Character.fromJson(pack, JSON.stringify(save)), {
    action: "Climb",
    direction: "up",
  });

  await slot(page, "sword").check();
  await choice(page, "sword", /Arming/).check();
  await page.locator("#unseen").getByText("not drawn").waitFor();
  await button(page, "See it in Combat 1h - Idle").click();
  assert.equal(await page.locator("#unseen").textContent(), "");

  await page.getByLabel("Search items").fill("t-shirt");
  const shirts = await page.locator("#items .choice:not(.bare) canvas").all();
  await page.waitForFunction(() =>
    [...document.querySelectorAll("#items :not(.bare) > canvas")]
      .slice(0, 4)
      .every(({ width }) => width > 1),
  );
  const [plain, buttoned] = [await pixelsOf(shirts[0]), await pixelsOf(shirts[3])];
  assert(opaque(plain).length > 100);
  assert.notDeepEqual(opaque(plain), opaque(buttoned));
});
