// Each way to draw the crowd. `draw(tick)` is called with 1, 2, 3…; `read` waits for its pixels.

import { Container, Rectangle, Sprite, Texture, WebGLRenderer } from "pixi.js";
import { Renderer } from "spritedoll";
import { SceneView } from "../examples/pixi/scene-view.js";
import { CELL, context, STEP, VIEW } from "./crowd.js";

function onCanvas(draw) {
  const target = context(VIEW.width, VIEW.height);
  return {
    draw: (tick) => draw(target, tick),
    read: (width, height) => target.getImageData(0, 0, width, height),
  };
}

function spritedoll(crowd, options) {
  const [scene, renderer] = [crowd.scene(), new Renderer(options)];
  return onCanvas((target) => {
    scene.advance(STEP);
    renderer.draw(scene, target, VIEW);
  });
}

/** `prepare` is given each layer once, and returns what draws one of its cells. */
function byLayer(crowd, prepare) {
  const prepared = new Map();
  const drawers = crowd.people.map(({ layers }) =>
    layers.map(
      (layer) => prepared.get(layer.key) ?? prepared.set(layer.key, prepare(layer)).get(layer.key),
    ),
  );
  return onCanvas((target, tick) => {
    target.fillStyle = VIEW.background;
    target.fillRect(0, 0, VIEW.width, VIEW.height);
    target.imageSmoothingEnabled = false;
    crowd.people.forEach((person, n) => {
      for (const draw of drawers[n])
        draw(target, crowd.column(person, tick), person.row, person.left, person.top);
    });
  });
}

function multiply(scratch, color) {
  const image = scratch.getImageData(0, 0, scratch.canvas.width, scratch.canvas.height);
  const [data, rgb] = [image.data, parseInt(color.slice(1), 16)];
  const [red, green, blue] = [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255];
  for (let at = 0; at < data.length; at += 4) {
    data[at] *= red;
    data[at + 1] *= green;
    data[at + 2] *= blue;
  }
  scratch.putImageData(image, 0, 0);
}

function naive(crowd) {
  const scratch = context(CELL, CELL, { willReadFrequently: true });
  return byLayer(crowd, ({ sheet, color }) => (target, column, row, x, y) => {
    scratch.clearRect(0, 0, CELL, CELL);
    scratch.drawImage(sheet, column * CELL, row * CELL, CELL, CELL, 0, 0, CELL, CELL);
    multiply(scratch, color);
    target.drawImage(scratch.canvas, x, y);
  });
}

/** The part of a cell that is drawn, as x, y, width and height within it. */
function trim(sheet, column, row) {
  const { data } = sheet.getImageData(column * CELL, row * CELL, CELL, CELL);
  const drawn = [...Array(CELL * CELL).keys()].filter((at) => data[at * 4 + 3] > 0);
  const [xs, ys] = [drawn.map((at) => at % CELL), drawn.map((at) => Math.floor(at / CELL))];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return drawn.length ? [x, y, Math.max(...xs) - x + 1, Math.max(...ys) - y + 1] : [0, 0, 1, 1];
}

function preTinted(crowd, isTrimmed) {
  return byLayer(crowd, ({ sheet, color }) => {
    const tinted = context(sheet.width, sheet.height);
    tinted.drawImage(sheet, 0, 0);
    multiply(tinted, color);
    const columns = sheet.width / CELL;
    const parts = Array.from({ length: columns * 4 }, (_, n) =>
      isTrimmed ? trim(tinted, n % columns, Math.floor(n / columns)) : [0, 0, CELL, CELL],
    );
    const { canvas } = tinted;
    return (target, column, row, x, y) => {
      const [left, top, width, height] = parts[row * columns + column];
      target.drawImage(
        canvas,
        column * CELL + left,
        row * CELL + top,
        width,
        height,
        x + left,
        y + top,
        width,
        height,
      );
    };
  });
}

async function inPixi(stage, update) {
  const renderer = new WebGLRenderer();
  await renderer.init({ ...VIEW, preserveDrawingBuffer: true });
  const copy = context(VIEW.width, VIEW.height, { willReadFrequently: true });
  return {
    draw(tick) {
      update(tick);
      renderer.render(stage);
    },
    read(width, height) {
      const { gl } = renderer;
      if (width === 1)
        return gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      copy.drawImage(renderer.canvas, 0, 0);
      return copy.getImageData(0, 0, width, height);
    },
  };
}

function pixiTint(crowd) {
  const [stage, cells] = [new Container(), new Map()];
  const cut = (sheet) => {
    const { source } = Texture.from(sheet);
    source.scaleMode = "nearest";
    const cell = (column, row) =>
      new Texture({ source, frame: new Rectangle(column * CELL, row * CELL, CELL, CELL) });
    return [0, 1, 2, 3].map((row) =>
      Array.from({ length: sheet.width / CELL }, (_, column) => cell(column, row)),
    );
  };
  const sprites = crowd.people.flatMap((person) =>
    person.layers.map(({ sheet, color }) => {
      if (!cells.has(sheet)) cells.set(sheet, cut(sheet));
      const sprite = stage.addChild(new Sprite({ x: person.left, y: person.top, tint: color }));
      return { sprite, person, frames: cells.get(sheet)[person.row] };
    }),
  );
  return inPixi(stage, (tick) => {
    for (const { sprite, person, frames } of sprites)
      sprite.texture = frames[crowd.column(person, tick)];
  });
}

function spritedollInPixi(crowd) {
  const [scene, view] = [crowd.scene(), new SceneView()];
  return inPixi(view, () => {
    scene.advance(STEP);
    view.show(scene, VIEW);
  });
}

/** The first is what the others are measured against. Those with `only` would take minutes at other sizes. */
export const CONTENDERS = [
  { name: "spritedoll", make: (crowd) => spritedoll(crowd) },
  { name: "spritedoll-direct", make: (crowd) => spritedoll(crowd, { route: "direct" }) },
  { name: "spritedoll-atlas", make: (crowd) => spritedoll(crowd, { route: "atlas" }) },
  { name: "drawimage-trimmed", make: (crowd) => preTinted(crowd, true) },
  { name: "drawimage", make: (crowd) => preTinted(crowd, false), only: 1000 },
  { name: "tint-every-frame", make: naive, only: 1000, isSlow: true },
  { name: "pixi-tint", make: pixiTint, only: 1000, isSlow: true },
  { name: "pixi-draw-list", make: spritedollInPixi, only: 1000 },
];
