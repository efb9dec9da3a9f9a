// Kept slots and factions in the studio.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { explain } from "spritedoll/tools";
import { loadFolder } from "../../xtask/web/scripts/packs.js";
import { screenshot } from "./support/browser.js";
import {
  button,
  choice,
  copyOf,
  drop,
  edit,
  looksAfter,
  packNamed,
  slot,
  useStudio,
} from "./support/studio.js";

const open = useStudio();
const town = await loadFolder("town");

async function keep(page, name, item) {
  await slot(page, name).check();
  if (item) await choice(page, name, item).check();
  await page.getByLabel("Keep when randomising").check();
}

const rolls = (page, pack = town) =>
  looksAfter(page, pack, 60, () => document.querySelector("#randomize").click());

function starts(page, template, pack = town, times = 40) {
  const start = (template) => {
    const menu = document.querySelector("#templates");
    menu.value = template;
    menu.dispatchEvent(new Event("change"));
  };
  return looksAfter(page, pack, times, start, template);
}

/** Every item that some of the looks have in a slot. */
const worn = (looks, name) =>
  [...new Set(looks.map((look) => look.itemIn(name)?.name ?? "none"))].sort();

const isDrawn = (look, name) => explain(look).some(({ item, drawn }) => drawn && item === name);

test("keeping Legs leaves nobody bare-chested, and the legs in sight", async () => {
  const page = await open();
  await keep(page, "legs", "skirt");
  await choice(page, "bottom dye", "wine").check();
  for (const [looks, torsos] of [
    [await rolls(page), /^(armor,)?tunic$/],
    [await starts(page, "farmer"), /^tunic$/],
    [await rolls(page), /^tunic$/],
  ]) {
    assert.match(worn(looks, "torso").join(), torsos);
    assert(
      looks.every((look) => isDrawn(look, "skirt") && look.dyeOf("bottom", "skirt") === "wine"),
    );
  }
  const mages = await starts(page, "mage", town, 10);
  assert.deepEqual([worn(mages, "torso"), worn(mages, "legs")], [["dress"], ["skirt"]]);
});

test("keeping the Offhand, empty or not, leaves every guard a sword", async () => {
  for (const [label, item] of [
    ["None", "none"],
    ["shield", "shield"],
  ]) {
    const page = await open();
    await keep(page, "offhand", label);
    for (const looks of [await starts(page, "guard"), await rolls(page)])
      assert.deepEqual([worn(looks, "offhand"), worn(looks, "weapon")], [[item], ["sword"]]);
  }
});

test("a faction whose only weapon needs the kept hand gets another, and no strange hat", async (t) => {
  const folder = copyOf(t, "town", "pikes");
  edit(join(folder, "pack.toml"), (text) =>
    text.replace('"town"', '"pikes"').replace('["sword", "spear"]', '"spear"'),
  );
  const [page, pack] = [await open(), await loadFolder(folder)];
  await drop(page, folder);
  await packNamed(page, "pikes");
  await keep(page, "offhand");
  await keep(page, "hair");
  const looks = await starts(page, "guard", pack, 20);
  assert.deepEqual([worn(looks, "offhand"), worn(looks, "hat")], [["shield"], ["none"]]);
  assert(looks.every((look) => look.itemIn("weapon")));
});

test("Start from keeps a slot, its dyes, and only the traits that it needs", async () => {
  const page = await open();
  await keep(page, "hair", "buns");
  await choice(page, "hair dye", "teal").check();
  for (const template of ["scout", "the pack's defaults", "guard", "squire"]) {
    const [look] = await starts(page, template, town, 1);
    assert.deepEqual([look.itemIn("hair").name, look.dyeOf("hair")], ["hair005", "teal"]);
    if (template === "scout") {
      assert.deepEqual(
        [look.traits, look.itemIn("weapon").name],
        [{ species: "fox", gender: "female" }, "spear"],
      );
    }
  }
  await keep(page, "beard", "beard");
  const [bearded] = await starts(page, "scout", town, 1);
  assert.deepEqual(
    [bearded.itemIn("beard")?.name, bearded.itemIn("legs").name, bearded.misfits],
    ["beard", "skirt", []],
  );
  assert.deepEqual(worn(await starts(page, "mage"), "beard"), ["beard"]);
});

test("the faction is shown, and it and the kept slots outlast a reload", async () => {
  const page = await open();
  const faction = page.locator("#faction");
  assert(await faction.isHidden());
  await keep(page, "legs");
  await page.getByLabel("Start from").selectOption("guard");
  await button(page, "Randomise").click();
  await page.reload();
  await faction.getByText("Faction: guard").waitFor();
  await screenshot(page, "studio-faction");
  assert.match(await page.locator("#slots .kept").textContent(), /^legs/);
  await page.getByLabel("Start from").selectOption("scout");
  assert(await faction.isHidden());
  await button(page, "Undo").click();
  assert.equal(await faction.textContent(), "Faction: guard");
});
