import { host } from "./host.js";
import { answerTo, type Fetch, Stall } from "./stalls.js";

/** A file's contents. */
export type Bytes = ArrayBuffer | ArrayBufferView | Blob;

/** A file, or where it is: a URL, which may be relative to the page, or in Node also a path. */
export type Source = string | URL | Response | Bytes;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Where a source is, unless it is bytes alone. */
export function locate(source: Source): URL | undefined {
  if (source instanceof URL) return source;
  if (typeof source !== "string") {
    return source instanceof Response && source.url ? new URL(source.url) : undefined;
  }
  const page = host.document?.baseURI ?? host.location?.href;
  // One letter before the colon is a Windows drive.
  const isPath = page === undefined && !/^[a-z][a-z\d+.-]+:/i.test(source);
  const paths = isPath ? host.process?.getBuiltinModule?.("node:url") : undefined;
  return paths ? paths.pathToFileURL(source) : new URL(source, page);
}

/** The milliseconds before each further try of a request that may fail only for a moment. */
const WAITS = [200, 800];
/** The seconds of silence after which a request is made again, and after which it then fails. */
const PATIENCE = { first: 10, last: 30 };

/** Asks the server whether a copy in the cache is still current. */
const fresh: Fetch = (url, { signal }) => fetch(url, { cache: "no-cache", signal });

export async function read(source: Source, get?: Fetch): Promise<Uint8Array> {
  return (await readLocated(source, get)).bytes;
}

/** A file's bytes, and where they came from after any redirect. */
type Located = Readonly<{ bytes: Uint8Array; url?: URL }>;

export async function readLocated(source: Source, get = fresh): Promise<Located> {
  if (ArrayBuffer.isView(source)) {
    return { bytes: new Uint8Array(source.buffer, source.byteOffset, source.byteLength) };
  }
  if (source instanceof ArrayBuffer) return { bytes: new Uint8Array(source) };
  if (source instanceof Blob) return { bytes: new Uint8Array(await source.arrayBuffer()) };
  const url = locate(source);
  if (!url && !(source instanceof Response)) {
    throw new TypeError("expected a URL, a Response, a Blob or bytes");
  }
  const files = url?.protocol === "file:" && host.process?.getBuiltinModule?.("node:fs/promises");
  const waits = files || source instanceof Response ? [] : [...WAITS];
  const request = (signal: AbortSignal) =>
    source instanceof Response ? Promise.resolve(source) : get(url as URL, { signal });
  let hasStalled = false;
  for (;;) {
    let status = 0;
    const patience = hasStalled || waits.length === 0 ? PATIENCE.last : PATIENCE.first;
    try {
      if (files) return { bytes: await files.readFile(url), url };
      const { response, bytes } = await answerTo(request, url?.origin, patience);
      if (bytes) return { bytes, url: response.redirected ? new URL(response.url) : url };
      status = response.status;
      throw new Error(`the server answered ${String(status)}`);
    } catch (cause) {
      const mayPass =
        cause instanceof Stall ? !hasStalled : status >= 500 || [0, 408, 429].includes(status);
      hasStalled ||= cause instanceof Stall;
      const wait = mayPass ? waits.shift() : undefined;
      if (wait === undefined) {
        const why = url && cause instanceof TypeError ? ` (${likelyCause(url)})` : "";
        const message = `cannot read ${url?.href ?? "the response"}: ${messageOf(cause)}${why}`;
        throw new Error(message, { cause });
      }
      await new Promise((wake) => setTimeout(wake, wait));
    }
  }
}

/** Browsers do not tell a page why a request got no answer. */
function likelyCause(url: URL): string {
  const page = host.location && new URL(host.location.href);
  if (url.protocol === "file:") return "a page cannot fetch files from disk; serve them over HTTP";
  if (host.navigator?.onLine === false) return "this device is offline";
  if (page?.protocol === "https:" && url.protocol === "http:") {
    return "a page served over HTTPS may not fetch over HTTP";
  }
  return page && page.origin !== url.origin
    ? `the server is down, or does not allow ${page.origin} with an Access-Control-Allow-Origin header`
    : "the server is down, or the connection was lost";
}
