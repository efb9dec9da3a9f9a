import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

export const LPC = resolve("../shared/art/lpc-revised");

assert(existsSync(LPC) || !process.env.CI, `${LPC} is missing, and CI must not skip its tests`);

/** Options for a test that needs third-party art, which lies outside the repository. */
export const needsArt = { skip: !existsSync(LPC) && `${LPC} is missing` };
