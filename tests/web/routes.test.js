/* global sd, help */
// The direct route: the same pixels as the CPU renderer, and taken only where it looks the same.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./support/browser.js";

const open = useSite();

function assertAlike(found) {
  assert(found.solidPixels + found.softPixels > 500, JSON.stringify(found));
  assert(found.opaque === 0 && found.elsewhere <= 2, JSON.stringify(found));
}

test("the direct route matches the CPU renderer at any zoom, with effects or a background", async () => {
  const page = await open();
  const found = await page.evaluate(async () => {
    const effects = (n) => [{}, { outline: true }, { opacity: 0.5, flash: "#f00" }][n % 3];
    const scene = help.crowd(await help.load("town.sdoll"), 200, { effects, gap: 13 });
    const [renderer, found] = [new sd.Renderer({ route: "direct" }), []];
    for (const zoom of [1, 3, 0.6, 1.7]) {
      for (const background of ["#345", undefined]) {
        const view = { x: 21, y: 30, width: 203, height: 101, zoom, background };
        found.push(await help.bothWays(scene, view, renderer));
      }
    }
    return { found, entries: renderer.stats.entries };
  });
  found.found.forEach(assertAlike);
  assert.equal(found.entries, 0);
});

test("the direct route obeys the transform and clip, and draws over what is there", async () => {
  const page = await open();
  const found = await page.evaluate(async () => {
    const scene = help.crowd(await help.load("town.sdoll"), 60, { gap: 13 });
    const [direct, atlas] = ["direct", "atlas"].map((route) => {
      const context = help.context({ width: 300, height: 200 });
      context.fillStyle = "#a53";
      context.fillRect(0, 0, 300, 90);
      context.setTransform(-2, 0, 0, 2, 280, 10);
      context.rect(10, 5, 200, 60);
      context.clip();
      new sd.Renderer({ route }).draw(scene, context, { width: 101, height: 80, zoom: 2 });
      return help.pixels(context);
    });
    return help.compare(direct, atlas);
  });
  assert(found.solidPixels > 500 && Math.max(found.opaque, found.elsewhere) <= 2);
});

test("a crowd is one picture by itself only where that looks the same", async () => {
  const page = await open();
  const found = await page.evaluate(async () => {
    const pack = await help.load("town.sdoll");
    const [few, many] = [20, 400].map((count) => help.crowd(pack, count, { gap: 9 }));
    const isOnePicture = (prepare, scene = many, options = {}) => {
      const context = help.context({ width: 640, height: 480 });
      let calls = 0;
      context.drawImage = () => calls++;
      prepare(context);
      new sd.Renderer(options).draw(scene, context);
      return calls === 1;
    };
    const set = (state) => (context) => Object.assign(context, state);
    return {
      plain: isOnePicture(set({})),
      moved: isOnePicture((context) => context.translate(-3, 8)),
      forced: isOnePicture(set({ globalAlpha: 0.5 }), few, { route: "direct" }),
      others: [
        isOnePicture(set({}), few),
        isOnePicture(set({}), many, { route: "atlas" }),
        isOnePicture((context) => context.translate(0.5, 0)),
        isOnePicture((context) => context.scale(2, 2)),
        isOnePicture((context) => context.rotate(0.1)),
        isOnePicture(set({ globalAlpha: 0.5 })),
        isOnePicture(set({ globalCompositeOperation: "lighter" })),
        isOnePicture(set({ filter: "blur(1px)" })),
        isOnePicture(set({ shadowColor: "#000", shadowOffsetY: 2 })),
        isOnePicture(set({ shadowColor: "#000" })),
      ],
    };
  });
  assert.deepEqual(found, {
    plain: true,
    moved: true,
    forced: true,
    others: Array(10).fill(false),
  });
});
