// The tarball in an empty folder. What runs there is the code in the README and in docs/web.md.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import * as vite8 from "vite";
import * as vite6 from "vite6";
import { PACKS } from "../../xtask/web/scripts/packs.js";
import { NPM } from "../../xtask/web/scripts/site.js";
import { serve, useSite } from "./support/browser.js";
import { blocks } from "./support/manual.js";
import { makeProject, node, typeScript } from "./support/project.js";

const open = useSite();
const folder = makeProject();
after(() => rmSync(folder, { recursive: true }));

const MANUAL = "docs/web.md";
const snippets = [...blocks(`${NPM}/README.md`, "ts"), ...blocks(MANUAL, "ts")].map((code, n) => {
  writeFileSync(join(folder, `snippet${n}.ts`), code);
  return { name: `snippet${n}`, needsPage: /document|requestAnimationFrame/.test(code) };
});

async function assertDrawsCharacter(url) {
  const page = await open(url);
  const countColors = () => {
    const canvas = document.querySelector("canvas");
    const image = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(image?.data.buffer ?? 0)).size > 12;
  };
  await page.waitForFunction(countColors, undefined, { timeout: 30_000 });
}

test("the run-time WebAssembly is at most 400,000 bytes gzipped, and keeps its panic messages", (t) => {
  const wasm = readFileSync(join(folder, "node_modules/spritedoll/dist/wasm/runtime_bg.wasm"));
  assert(wasm.includes("index out of bounds") && wasm.includes("spritedoll-scene/src/"));
  assert(!wasm.includes(`${homedir()}/`), "it names the builder's folders");
  const { length } = gzipSync(wasm, { level: 9 });
  t.diagnostic(`${length} bytes`);
  assert(length <= 400_000, `${length} bytes`);
});

test("the snippets type-check, and those that need no page run in Node", () => {
  const files = snippets.map(({ name }) => `${name}.ts`);
  typeScript(folder, "--module", "nodenext", ...files);
  cpSync(join(PACKS, "town"), join(folder, "town"), { recursive: true });
  for (const { name } of snippets.filter(({ needsPage }) => !needsPage)) node(folder, `${name}.js`);
  const avatar = PNG.sync.read(readFileSync(join(folder, "avatar.png")));
  assert.deepEqual([avatar.width, avatar.height], [28, 28]);
  assert(new Set(avatar.data).size > 20);
  assert(JSON.parse(readFileSync(join(folder, "npc.json"))).animations.walk_down.length > 8);
});

test("the tarball holds the licences", () => {
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    const copy = readFileSync(join(folder, "node_modules/spritedoll", licence));
    assert.deepEqual(copy, readFileSync(licence));
  }
});

test("the compatibility game type-checks and runs, and is as it was released", () => {
  cpSync("tests/web/compat/game.ts", join(folder, "game.ts"));
  typeScript(folder, "--module", "nodenext", "game.ts");
  assert.equal(node(folder, "game.js"), "the game ran\n");
  // If a change breaks that game, it breaks users' games too: mend the change, not the game.
  const text = readFileSync("tests/web/compat/game.ts", "utf8").replace(/\s/g, "");
  assert.equal(createHash("sha256").update(text).digest("hex").slice(0, 16), "fa16f55893ce17c9");
});

test("what needs the tools does not type-check with the run-time's objects", () => {
  const mistakes = [
    "tools.explain(hero)",
    "tools.layerImages(hero)",
    "tools.bakeSheet(hero)",
    "tools.bakeGif(hero)",
    "tools.sceneImage(scene, { width: 1, height: 1 })",
    'tools.withPaint(pack, "hair", 0, "#fff")',
    "tools.credits(pack)",
    "tools.writeBundle(pack)",
    "tools.writeSplit(pack)",
    "new tools.Character(pack)",
    "new tools.Renderer().pass(scene, { width: 1, height: 1 })",
    "scene.insert(other)",
    "scene.insert({ character: other })",
  ];
  const program = (from) => `
    import * as tools from "spritedoll/tools";
    import type { Character, Pack, Scene } from "${from}";
    declare const pack: Pack, hero: Character, scene: Scene, other: tools.Character;
  `;
  writeFileSync(join(folder, "alike.ts"), program("spritedoll/tools") + mistakes.join("\n"));
  const refused = mistakes.map((call) => `// @ts-expect-error\n${call}`);
  writeFileSync(join(folder, "mixed.ts"), program("spritedoll") + refused.join("\n"));
  typeScript(folder, "--module", "nodenext", "alike.ts", "mixed.ts");
});

for (const [version, { build, createServer }] of Object.entries({ 6: vite6, 8: vite8 })) {
  test(`the README's game draws under Vite ${version}, in development and built`, async (t) => {
    const game = readFileSync(join(folder, "snippet0.ts"), "utf8");
    writeFileSync(join(folder, "tools.ts"), game.replace('"spritedoll"', '"spritedoll/tools"'));
    for (const [page, script] of Object.entries({ index: "snippet0", tools: "tools" })) {
      const html = `<canvas></canvas><script type="module" src="/${script}.ts"></script>`;
      writeFileSync(join(folder, `${page}.html`), html);
    }
    rmSync(join(folder, "node_modules/.vite"), { recursive: true, force: true });
    const config = { root: folder, configFile: false, logLevel: "warn" };
    const development = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
    t.after(() => development.close());
    const [url] = (await development.listen()).resolvedUrls.local;
    await assertDrawsCharacter(url);
    await assertDrawsCharacter(`${url}tools.html`);

    // Later versions allow top-level `await` as they come.
    const { output } = await build({ ...config, build: version < 7 ? { target: "es2022" } : {} });
    const wasm = output.map(({ fileName }) => fileName).filter((name) => name.endsWith(".wasm"));
    assert.match(wasm.join(), /^assets\/runtime_bg[^,]*$/);
    const built = await serve(join(folder, "dist"));
    t.after(built.close);
    await assertDrawsCharacter(built.url);
  });
}

test("the manual's page draws with no bundler", async (t) => {
  writeFileSync(join(folder, "bare.html"), blocks(MANUAL, "html")[0]);
  const server = await serve(folder);
  t.after(server.close);
  await assertDrawsCharacter(`${server.url}bare.html`);
});
