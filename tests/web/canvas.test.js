/* global sd, help */
// The canvas back end against the CPU renderer. Throughout, `getImageData` throws.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LPC, needsArt } from "./support/art.js";
import { useSite } from "./support/browser.js";

const open = useSite();

function assertAlike(found, what = "") {
  const message = `${what} ${JSON.stringify(found)}`;
  assert(found.solidPixels + found.softPixels > 500, `little was drawn: ${message}`);
  assert(found.opaque === 0 && found.elsewhere <= 2, message);
}

test(
  "the expected outfits match the artist's pictures and the CPU renderer",
  needsArt,
  async () => {
    const page = await open();
    const outfits = JSON.parse(readFileSync(join(LPC, "outfits.json"), "utf8"));
    assert.equal(outfits.length, 21);
    for (const outfit of outfits) {
      const png = readFileSync(join(LPC, outfit.expected)).toString("base64");
      const found = await page.evaluate(
        async ([outfit, png]) => {
          const pack = (globalThis.pack ??= await help.load("lpc-revised/pack.sdoll"));
          const wear = Object.entries(outfit.wear).map(([item, dye]) => (dye ? [item, dye] : item));
          const character = new sd.Character(pack, {
            traits: { gender: outfit.body },
            dyes: { skin: outfit.skin },
            wear,
          });
          const [clip, cell] = [character.clip(outfit.action), character.cell(outfit.action)];
          const scene = new sd.Scene(pack);
          clip.directions.forEach((direction, row) => {
            let elapsed = 1;
            for (const { frame, duration } of clip.steps) {
              const [x, y] = [frame * cell.width - cell.x, row * cell.height - cell.y];
              scene.insert(character, { x, y, action: clip.name, direction, elapsed });
              elapsed += duration;
            }
          });
          const picture = await createImageBitmap(
            await (await fetch(`data:image/png;base64,${png}`)).blob(),
          );
          const view = { width: picture.width, height: picture.height };
          const cpu = await help.bothWays(scene, view);
          const [ours, hers] = [help.context(view), help.context(view)];
          new sd.Renderer().draw(scene, ours);
          hers.drawImage(picture, 0, 0);
          return { cpu, artist: help.compare(help.pixels(ours), help.pixels(hers)) };
        },
        [outfit, png],
      );
      assertAlike(found.cpu, outfit.expected);
      assertAlike(found.artist, outfit.expected);
    }
  },
);

const EFFECTS = {
  "plain characters": {},
  outlines: { outline: true },
  "outlines with diagonals": { outline: "#f0c", diagonals: true },
  fades: { opacity: 0.4 },
  "faded outlines with a flash and a tint": {
    outline: true,
    opacity: 0.7,
    flash: "#f00",
    flashAmount: 0.5,
    tint: "#8cf",
  },
};

for (const [name, effects] of Object.entries(EFFECTS)) {
  test(`${name} match the CPU renderer at whole zooms`, async () => {
    const page = await open();
    const found = await page.evaluate(async (effects) => {
      const pack = await help.load("town.sdoll");
      const scene = help.crowd(pack, 30, { effects: () => effects });
      const view = { x: 21, y: 30, width: 601, height: 200 };
      const image = (scene) => help.onCpu(scene, view);
      return {
        zooms: [await help.bothWays(scene, view), await help.bothWays(scene, { ...view, zoom: 3 })],
        fromPlain: help.compare(await image(scene), await image(help.crowd(pack, 30))),
      };
    }, effects);
    for (const zoom of found.zooms) assertAlike(zoom);
    assert.equal(
      found.fromPlain.elsewhere + found.fromPlain.opaque > 50,
      name !== "plain characters",
    );
  });
}

test("an atlas that overflows within a frame draws the same, frame after frame", async () => {
  const page = await open();
  const { frames, passes, stats } = await page.evaluate(async () => {
    const pack = await help.load("town.sdoll");
    const scene = help.crowd(pack, 80, {
      effects: (n) => [{}, { outline: true }, { opacity: 0.5 }][n % 3],
    });
    const [view, options] = [
      { width: 640, height: 520 },
      { pageSize: 64, budget: 2 * 64 * 64 * 4 },
    ];
    const [renderer, frames] = [new sd.Renderer(options), []];
    for (let frame = 0; frame < 3; frame++) {
      scene.advance(100);
      frames.push(await help.bothWays(scene, view, renderer));
    }
    return {
      frames,
      passes: new sd.Renderer(options).passes(scene, view).length,
      stats: renderer.stats,
    };
  });
  for (const frame of frames) assertAlike(frame);
  assert(
    passes > 5 && stats.evictions > 0 && stats.bytes <= 2 * 64 * 64 * 4,
    JSON.stringify({ passes, stats }),
  );
});

test("an overlapping crowd on a background keeps its order", needsArt, async () => {
  const page = await open();
  const found = await page.evaluate(async () => {
    const scene = help.crowd(await help.load("lpc-revised/pack.sdoll"), 60, { gap: 13 });
    return help.bothWays(scene, { width: 200, height: 140, background: "#345" });
  });
  assertAlike(found);
});

test("the passes for another renderer give the same picture", async () => {
  const page = await open();
  const found = await page.evaluate(async () => {
    const scene = help.crowd(await help.load("town.sdoll"), 30, {
      effects: (n) => ({ opacity: n % 2 ? 1 : 0.5 }),
    });
    const view = { width: 900, height: 400, zoom: 2 };
    const renderer = new sd.Renderer({ pageSize: 128, budget: 128 * 128 * 4 });
    // What it drew itself must not be taken as sent.
    renderer.draw(scene, help.context(view), view);
    const [pass, target] = [renderer.pass(scene, view), help.context(view)];
    const pages = new sd.Pages(renderer).upload(pass);
    target.imageSmoothingEnabled = false;
    for (const {
      page,
      sourceX,
      sourceY,
      sourceWidth,
      sourceHeight,
      x,
      y,
      width,
      height,
      opacity,
    } of pass.draws) {
      target.globalAlpha = opacity;
      target.drawImage(
        pages.get(page),
        sourceX,
        sourceY,
        sourceWidth,
        sourceHeight,
        x,
        y,
        width,
        height,
      );
    }
    const { bytesOverBudget } = renderer.stats;
    const passed = help.compare(help.pixels(target), await help.onCpu(scene, view));
    return { passed, bytesOverBudget, again: await help.bothWays(scene, view, renderer) };
  });
  assertAlike(found.passed);
  assertAlike(found.again);
  assert(found.bytesOverBudget > 0);
});

test("it draws within the game's transform and leaves the context as it was", async () => {
  const page = await open();
  const found = await page.evaluate(async () => {
    const scene = help.crowd(await help.load("town.sdoll"), 10);
    const [view, size] = [
      { width: 100, height: 50 },
      { width: 200, height: 100 },
    ];
    const [ours, expected] = [help.context(size), help.context(size)];
    expected.putImageData((await help.onCpu(scene, view)).toImageData(), 20, 10);
    ours.translate(20, 10);
    ours.fillStyle = "#123456";
    ours.rect(0, 0, 5, 5);
    new sd.Renderer().draw(scene, ours, view);
    const state = [
      ours.fillStyle,
      ours.globalAlpha,
      ours.imageSmoothingEnabled,
      ours.getTransform().e,
    ];
    const path = [ours.isPointInPath(22, 12), ours.isPointInPath(60, 30)];
    return { state, path, pixels: help.compare(help.pixels(ours), help.pixels(expected)) };
  });
  assertAlike(found.pixels);
  assert.deepEqual(found.state, ["#123456", 1, true, 20]);
  assert.deepEqual(found.path, [true, false]);
});

test("pages that the browser loses are filled again", async () => {
  const page = await open();
  const [wiped, restored] = await page.evaluate(async () => {
    const pages = [];
    globalThis.OffscreenCanvas = class extends OffscreenCanvas {
      constructor(...size) {
        pages.push(super(...size));
      }
    };
    const scene = help.crowd(await help.load("town.sdoll"), 10);
    const [view, renderer] = [{ width: 640, height: 64 }, new sd.Renderer()];
    await help.bothWays(scene, view, renderer);
    for (const page of pages) page.getContext("2d").reset();
    const wiped = await help.bothWays(scene, view, renderer);
    pages[0].dispatchEvent(new Event("contextrestored"));
    return [wiped, await help.bothWays(scene, view, renderer)];
  });
  assert.equal(wiped.opaque, 255);
  assertAlike(restored);
});

test("fit follows the pixel ratio and resizing, and never grows an unstyled canvas", async () => {
  const page = await open("tests/", { deviceScaleFactor: 1.5 });
  const found = await page.evaluate(async () => {
    await sd.init();
    const [styled, bare, hidden] = ["width: 200px; height: 100px", "", "display: none"].map(
      (style) =>
        document.body.appendChild(Object.assign(document.createElement("canvas"), { style })),
    );
    const sizes = [sd.fit(styled)];
    styled.getContext("2d").fillRect(0, 0, 1, 1);
    sd.fit(styled);
    const kept = help.pixels(styled.getContext("2d")).data[3];
    styled.style.width = "100px";
    sizes.push(sd.fit(styled), sd.fit(bare), sd.fit(bare), sd.fit(hidden));
    return { kept, sizes: sizes.map(({ width, height }) => `${width}x${height}`) };
  });
  assert.deepEqual(found, {
    kept: 255,
    sizes: ["300x150", "150x150", "450x225", "450x225", "300x150"],
  });
});

test("fit counts fractions of a pixel, and neither padding nor border", async () => {
  const page = await open("tests/", { deviceScaleFactor: 3 });
  const sizes = await page.evaluate(async () => {
    await sd.init();
    const frame = "padding: 10px; border: 2px solid";
    return [
      "width: 100.4px; height: 50.6px",
      `width: 100px; height: 50px; ${frame}`,
      `width: 124px; height: 74px; box-sizing: border-box; ${frame}`,
      frame,
      `box-sizing: border-box; ${frame}`,
    ].map((style) => {
      const canvas = Object.assign(document.createElement("canvas"), { style });
      sd.fit(document.body.appendChild(canvas));
      return Object.values(sd.fit(canvas)).join("x");
    });
  });
  assert.deepEqual(sizes, ["301x152", "300x150", "300x150", "900x450", "900x450"]);
});

test("a split bundle fetches only what is worn, and keeps the old look until the new one is whole", async () => {
  const page = await open();
  const found = await page.evaluate(async () => {
    let [fetched, gate] = [0, undefined];
    const pack = await sd.loadPack("../packs/town/pack.sdoll", {
      fetch: async (url) => (fetched++, await gate, fetch(url)),
    });
    const [character, scene, renderer] = [
      new sd.Character(pack),
      new sd.Scene(pack),
      new sd.Renderer(),
    ];
    scene.insert(character, { x: 32, y: 50 });
    const shown = () => {
      const target = help.context({ width: 64, height: 64 });
      renderer.draw(scene, target);
      return help.pixels(target).data.join();
    };
    const arrival = async () => {
      while (pack.pending) await new Promise((wake) => setTimeout(wake, 5));
    };
    const empty = shown();
    await arrival();
    const [first, forFirst] = [shown(), fetched];
    let release;
    gate = new Promise((resolve) => (release = resolve));
    character.wear("wizardhat");
    const waiting = shown();
    release();
    await arrival();
    return {
      isEmpty: /^[0,]+$/.test(empty),
      arrived: first !== empty,
      kept: waiting === first,
      changed: shown() !== first,
      forFirst,
      forHat: fetched - forFirst,
    };
  });
  // The hat has two sheets: itself, and the mask that it puts on hair.
  const { forFirst, ...rest } = found;
  assert.deepEqual(rest, { isEmpty: true, arrived: true, kept: true, changed: true, forHat: 2 });
  assert(forFirst < 12, `${forFirst} files`);
});
