import { text } from "../arguments.js";
import { messageOf, read, type Source } from "../read.js";
import { start } from "../tools-start.js";
import { unzip } from "./zip.js";

/** A `File` from a picker or a drop, or a path within the pack with its contents or URL. */
export type PackFile = File | readonly [path: string, source: Source];

/** WebAssembly has 4 GiB for everything. */
const MOST_BYTES = 2 ** 30;
const READS_AT_ONCE = 32;

function checkSize(bytes: number, what = "the files are"): number {
  if (bytes > MOST_BYTES)
    throw new RangeError(`${what} past the limit of 1 GiB; give only those of the pack`);
  return bytes;
}

async function contents(path: string, source: Source): Promise<Uint8Array> {
  try {
    return await read(source);
  } catch (cause) {
    if (!(source instanceof Blob)) throw cause;
    throw new Error(`cannot read ${path} (${messageOf(cause)}); give it again`, { cause });
  }
}

/** Reads files into memory, up to 1 GiB in all. A ZIP that is in no folder gives the files in it. */
export async function readFiles(
  files: Iterable<PackFile>,
): Promise<[path: string, bytes: Uint8Array][]> {
  await start();
  const entries = Array.from(files, (file) =>
    "name" in file ? ([file.webkitRelativePath || file.name, file] as const) : file,
  );
  checkSize(entries.reduce((sum, [, it]) => sum + (it instanceof Blob ? it.size : 0), 0));
  const found: [string, Uint8Array][][] = [];
  let total = 0;
  for (let at = 0; at < entries.length; at += READS_AT_ONCE) {
    const batch = entries
      .slice(at, at + READS_AT_ONCE)
      .map(async ([path, source]) => [text(path, "a path"), await contents(path, source)] as const);
    for (const [path, bytes] of await Promise.all(batch)) {
      if (/^[^/\\]*\.zip$/i.test(path)) {
        const reserve = (size: number) => {
          total = checkSize(total + size, `${path}: unpacked, its files are`);
        };
        found.push(unzip(path, bytes, reserve));
      } else {
        total = checkSize(total + bytes.length);
        found.push([[path, bytes]]);
      }
    }
  }
  return found.flat();
}
