// The shell snippets of docs/demo.md and docs/studio.md, run as they are written.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { SITE } from "../../xtask/web/scripts/site.js";
import { startServer, useSite } from "./support/browser.js";
import { blocks } from "./support/manual.js";
import { packNamed } from "./support/studio.js";

const open = useSite();

function onlyCommand(page) {
  const [command, ...others] = blocks(`docs/${page}`, "sh");
  assert.deepEqual(others, [], `${page} has a snippet that nothing runs`);
  return command.trim();
}

// Elsewhere there is always a display, and the demo would wait in its window.
const needsLinux = { skip: process.platform !== "linux" };

test("with no display, the demo's command writes a picture of the town", needsLinux, (t) => {
  // Within the checkout, where Cargo finds the alias.
  const cwd = mkdtempSync(join(SITE, "../demo-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const env = { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
  execSync(onlyCommand("demo.md"), {
    cwd,
    env: { ...env, WAYLAND_SOCKET: undefined },
    stdio: "pipe",
  });
  const { width, height, data } = PNG.sync.read(readFileSync(join(cwd, "spritedoll-demo.png")));
  assert.deepEqual([width, height], [1280, 720]);
  assert(new Set(data).size > 100);
});

test("the studio's command builds it and serves it", needsLinux, async (t) => {
  const [program, ...args] = onlyCommand("studio.md").split(" ");
  const server = await startServer(program, args);
  t.after(server.close);
  await packNamed(await open(server.url), "town");
});
