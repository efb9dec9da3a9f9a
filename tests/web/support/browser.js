// The development server and a headless Chromium, for tests and for the benchmark.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import which from "which";
import { SITE } from "../../../xtask/web/scripts/site.js";

/** Serves a folder on a free loopback port, as `cargo xtask` does. */
export async function serve(folder = SITE) {
  const program = process.env.SPRITEDOLL_SERVER;
  assert(
    program,
    "run this through `cargo xtask web --test`, which builds the site and the server",
  );
  return startServer(program, ["serve", folder]);
}

/** Runs a command that serves, on a free port, and waits for it to print its address. */
export async function startServer(program, args) {
  // In a group of its own, so that whatever Cargo starts is stopped with it.
  const detached = program === "cargo";
  const server = spawn(program, [...args, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
    detached,
  });
  for await (const line of createInterface(server.stdout)) {
    const url = /^Open (http:\S+)/.exec(line)?.[1];
    if (url) return { url, close: () => process.kill(detached ? -server.pid : server.pid) };
  }
  assert.fail("the server did not start");
}

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const executablePath =
    process.env.SPRITEDOLL_CHROMIUM ??
    names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  assert(
    executablePath,
    "install Chromium (`apt install chromium`), or set SPRITEDOLL_CHROMIUM to its program",
  );
  // The flag lets WebGL run without a GPU.
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}

/**
 * Call once at the top of a test file. `open(path, options)` then gives a page of the site, with
 * Playwright's context options and an `init` script. An error that it does not catch fails the test.
 */
export function useSite() {
  let server, browser;
  const errors = [];
  before(async () => {
    server = await serve();
    browser = await launch();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(errors.splice(0), []);
  });
  after(async () => {
    server?.close();
    await browser?.close();
  });
  return async function open(path = "tests/", { init, ...options } = {}) {
    const page = await (await browser.newContext(options)).newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    if (init) await page.addInitScript(init);
    await page.goto(new URL(path, server.url).href);
    return page;
  };
}

/** Keeps a screenshot in target/web/screenshots, and returns its PNG. */
export function screenshot(page, name) {
  const folder = join(SITE, "../screenshots");
  mkdirSync(folder, { recursive: true });
  return page.screenshot({ path: join(folder, `${name}.png`) });
}
