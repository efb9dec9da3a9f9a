// The development server and a headless browser, for tests and for the benchmark.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
// Later releases send a command that Firefox ESR does not know yet.
import { firefox } from "playwright-for-firefox";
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

export const isFirefox = process.env.SPRITEDOLL_BROWSER === "firefox";

function program(variable, ...names) {
  const found =
    process.env[variable] ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  assert(found, `run \`apt install ${names[0]}\`, or set ${variable} to that browser's program`);
  return found;
}

export function launch() {
  if (isFirefox) {
    // This channel drives an ordinary Firefox, rather than Playwright's own build.
    const executablePath = program("SPRITEDOLL_FIREFOX", "firefox-esr", "firefox");
    // It cannot be asked for less motion page by page, and the studio's tests need that.
    const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
    return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  }
  const executablePath = program(
    "SPRITEDOLL_CHROMIUM",
    "chromium",
    "chromium-browser",
    "google-chrome",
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
