import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { serve } from "./support/browser.js";

test("the development server serves its folder on loopback, and nothing outside it", async (t) => {
  const top = mkdtempSync(join(tmpdir(), "spritedoll-"));
  const outside = join(top, "outside.txt");
  mkdirSync(join(top, "site/sub"), { recursive: true });
  writeFileSync(join(top, "site/sub/index.html"), "inside");
  writeFileSync(outside, "not to be served");
  const server = await serve(join(top, "site"));
  t.after(() => {
    server.close();
    rmSync(top, { recursive: true });
  });
  const { hostname, port } = new URL(server.url);
  assert.equal(hostname, "127.0.0.1");
  // Not `fetch`, which would tidy the paths before sending them.
  const ask = async (path) => {
    const response = await new Promise((resolve, reject) =>
      get({ hostname, port, path }, resolve).on("error", reject),
    );
    return [response.statusCode, await text(response)];
  };
  assert.deepEqual(await ask("/sub/"), [200, "inside"]);
  const climbs = ["/../", "/sub/../../", "/%2e%2e/", "/..%2f", "/..%5c", "/%252e%252e/", "//../"];
  for (const path of [
    ...climbs.map((climb) => `${climb}outside.txt`),
    `/${outside}`,
    `/${encodeURIComponent(outside)}`,
  ]) {
    assert.deepEqual(await ask(path), [404, ""], path);
  }
});
