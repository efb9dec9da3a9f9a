// The tarball in an empty folder. What runs there is the code in the README and in docs/web.md.

import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { build, createServer } from "vite";
import { PACKS } from "../scripts/site.js";
import { serve, useSite } from "./support/browser.js";
import { makeProject, node, typeScript } from "./support/project.js";

const open = useSite();
const folder = makeProject();
after(() => rmSync(folder, { recursive: true }));

function blocks(file, language) {
  const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  return Array.from(
    text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")),
    (match) => match[1],
  );
}

const MANUAL = "../../docs/web.md";
const snippets = [...blocks("npm/README.md", "ts"), ...blocks(MANUAL, "ts")].map((code, n) => {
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

test("the run-time WebAssembly is at most 200 KB gzipped", (t) => {
  const { length } = gzipSync(
    readFileSync(join(folder, "node_modules/spritedoll/dist/wasm/runtime_bg.wasm")),
    { level: 9 },
  );
  t.diagnostic(`${length} bytes`);
  assert(length <= 200 * 1024, `${length} bytes`);
});

test("the snippets type-check, and those that need no page run in Node", () => {
  const files = snippets.map(({ name }) => `${name}.ts`);
  typeScript(folder, "--module", "nodenext", ...files);
  cpSync(join(PACKS, "town"), join(folder, "town"), { recursive: true });
  for (const { name } of snippets.filter(({ needsPage }) => !needsPage)) node(folder, `${name}.js`);
  const avatar = PNG.sync.read(readFileSync(join(folder, "avatar.png")));
  assert.deepEqual([avatar.width, avatar.height], [28, 28]);
  assert(new Set(avatar.data).size > 20);
});

test("the README's game draws under Vite, in development and built", async (t) => {
  writeFileSync(
    join(folder, "index.html"),
    '<canvas></canvas><script type="module" src="/snippet0.ts"></script>',
  );
  const config = { root: folder, configFile: false, logLevel: "warn" };
  const development = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => development.close());
  await assertDrawsCharacter((await development.listen()).resolvedUrls.local[0]);

  const { output } = await build({ ...config, build: { target: "es2022" } });
  const wasm = output.map(({ fileName }) => fileName).filter((name) => name.endsWith(".wasm"));
  assert.match(wasm.join(), /^assets\/runtime_bg[^,]*$/);
  const built = await serve(join(folder, "dist"));
  t.after(built.close);
  await assertDrawsCharacter(built.url);
});

test("the manual's page draws with no bundler", async (t) => {
  writeFileSync(join(folder, "bare.html"), blocks(MANUAL, "html")[0]);
  const server = await serve(folder);
  t.after(server.close);
  await assertDrawsCharacter(`${server.url}bare.html`);
});
