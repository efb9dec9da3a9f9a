// Puts the package in `sd`, and these helpers in `help`, for the tests' functions in the page.

import * as sd from "spritedoll";
import * as tools from "spritedoll/tools";

// Only the tests may read pixels back: the back end has to work without.
const { getImageData } = CanvasRenderingContext2D.prototype;
for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
  prototype.getImageData = () => {
    throw new Error("getImageData was called");
  };
}

function context({ width, height }) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

function pixels(context) {
  return getImageData.call(context, 0, 0, context.canvas.width, context.canvas.height);
}

/** The largest differences, premultiplied, where `expected` is opaque and elsewhere; and their counts. */
function compare(actual, expected) {
  if (actual.data.length !== expected.data.length) throw new Error("the sizes differ");
  const found = { opaque: 0, elsewhere: 0, solidPixels: 0, softPixels: 0 };
  const [a, b] = [actual.data, expected.data];
  for (let at = 0; at < a.length; at += 4) {
    let most = Math.abs(a[at + 3] - b[at + 3]);
    for (let c = at; c < at + 3; c++) {
      most = Math.max(most, Math.round(Math.abs(a[c] * a[at + 3] - b[c] * b[at + 3]) / 255));
    }
    const kind = b[at + 3] === 255 ? "opaque" : "elsewhere";
    found[kind] = Math.max(found[kind], most);
    if (b[at + 3] > 0) found[kind === "opaque" ? "solidPixels" : "softPixels"]++;
  }
  return found;
}

const twins = new Map();

/** A pack for the run-time. Its twin is for the CPU renderer, which is among the tools. */
async function load(path) {
  const [pack, twin] = await Promise.all(
    [sd, tools].map(({ loadPack }) => loadPack(`../packs/${path}`)),
  );
  twins.set(pack, twin);
  return pack;
}

/** A scene of characters, drawn by the CPU renderer. */
function onCpu(scene, view) {
  const twin = new tools.Scene(twins.get(scene.pack));
  for (const { entity, x, y, action, direction, elapsed } of scene) {
    const character = tools.Character.fromJson(twin.pack, (entity.character ?? entity).toJson());
    twin.insert({ character, effects: entity.effects }, { x, y, action, direction, elapsed });
  }
  return tools.sceneImage(twin, view);
}

/** Draws a scene on a new canvas and on the CPU, and compares them. */
async function bothWays(scene, view, renderer = new sd.Renderer()) {
  const expected = await onCpu(scene, view);
  await Promise.all(
    [...scene].map(({ entity, action }) => (entity.character ?? entity).preload([action])),
  );
  const target = context(view);
  renderer.draw(scene, target, view);
  return compare(pixels(target), expected);
}

/** Random characters in rows of ten, `gap` pixels apart. */
function crowd(pack, count, { gap = 64, effects = () => ({}), action = "walk" } = {}) {
  const scene = new sd.Scene(pack);
  for (let n = 0; n < count; n++) {
    const look = { character: sd.Character.random(pack, n), effects: effects(n) };
    const [x, y] = [32 + (n % 10) * gap, 56 + Math.floor(n / 10) * gap];
    scene.insert(look, { x, y, action, direction: pack.directions[n % 4], elapsed: n * 70 });
  }
  return scene;
}

Object.assign(globalThis, { sd, help: { load, onCpu, context, pixels, compare, bothWays, crowd } });
