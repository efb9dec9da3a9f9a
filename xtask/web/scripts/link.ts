// Lets the studio, the examples and the tests, which lie elsewhere, find the packages installed here.

import { rmSync, symlinkSync } from "node:fs";

rmSync("node_modules", { force: true });
// Windows makes a junction without privileges; other systems ignore the word.
symlinkSync("xtask/web/node_modules", "node_modules", "junction");
