// The package in bundles that are not ES modules, and so have no `import.meta`.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import * as vite8 from "vite";
import * as vite6 from "vite6";
import { serve, useSite } from "./support/browser.js";
import { makeProject, node } from "./support/project.js";
import { scratchFolder } from "./support/studio.js";

const open = useSite();
const folder = makeProject();
after(() => rmSync(folder, { recursive: true }));
const installed = createRequire(join(folder, "package.json"));

const esbuild = (format) => async (source, outfile) =>
  buildSync({ entryPoints: [source], outfile, format, bundle: true, logLevel: "error" });

const vite =
  ({ build }) =>
  async (entry, outfile) => {
    const lib = { entry, name: "game", formats: ["iife"] };
    const [{ output }] = await build({
      root: folder,
      configFile: false,
      logLevel: "error",
      build: { lib, write: false },
    });
    writeFileSync(outfile, output[0].code);
  };

for (const [entry, exported] of [
  ["spritedoll", "spritedoll/spritedoll.wasm"],
  ["spritedoll/tools", "spritedoll/tools.wasm"],
]) {
  const wasm = installed.resolve(exported);
  const source = join(folder, `${basename(entry)}-game.js`);
  writeFileSync(
    source,
    `import { Character, init, loadPack } from "${entry}";
    globalThis.play = async (wasm) => {
      if (wasm) await init(wasm);
      return (await new Character(await loadPack("town.sdoll")).portrait()).width;
    };`,
  );

  for (const [name, bundle] of Object.entries({
    "esbuild's IIFE": esbuild("iife"),
    "esbuild's CommonJS": esbuild("cjs"),
    "Vite 6's IIFE": vite(vite6),
    "Vite 8's IIFE": vite(vite8),
  })) {
    test(`${entry} runs on a page in ${name}`, async (t) => {
      const site = scratchFolder(t);
      mkdirSync(join(site, "js"));
      await bundle(source, join(site, "js/game.js"));
      cpSync(join(folder, "town.sdoll"), join(site, "town.sdoll"));
      cpSync(wasm, join(site, "engine.wasm"));
      writeFileSync(join(site, "index.html"), '<script src="js/game.js"></script>');
      const server = await serve(site);
      t.after(server.close);
      const page = await open(server.url);
      const play = (wasm) => page.evaluate((wasm) => globalThis.play(wasm).catch(String), wasm);
      if (name.startsWith("esbuild"))
        assert.match(
          await play(),
          new RegExp(`/js/${basename(wasm)}.*404; put .* there, or .*init`),
        );
      assert.equal(await play("engine.wasm"), 28);
      cpSync(wasm, join(site, "js", basename(wasm)));
      await page.reload();
      assert.equal(await play(), 28);
    });
  }

  test(`${entry} runs in Node in CommonJS, by the package or beside its WebAssembly`, async (t) => {
    const apart = scratchFolder(t);
    for (const file of [wasm, join(folder, "town.sdoll")])
      cpSync(file, join(apart, basename(file)));
    for (const place of [folder, apart]) {
      await esbuild("cjs")(source, join(place, "game.cjs"));
      const script = 'require("./game.cjs"); play().then((width) => console.log(String(width)))';
      assert.equal(node(place, "-e", script), "28\n");
    }
  });
}
