/** A file's contents. */
export type Bytes = ArrayBuffer | ArrayBufferView | Blob;

/** A file, or where it is: a URL, which may be relative to the page, or in Node also a path. */
export type Source = string | URL | Response | Bytes;

export type Fetch = (url: URL) => Promise<Response>;

interface NodeModules {
  "node:fs/promises": { readFile(url: URL): Promise<Uint8Array> };
  "node:url": { pathToFileURL(path: string): URL };
}

interface Host {
  process?: { getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name] };
  document?: { baseURI: string };
  location?: { href: string };
}

// Node's modules are reached without `import`, which bundlers for the browser would follow.
const host = globalThis as Host;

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

export async function read(source: Source, get: Fetch = (url) => fetch(url)): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  const url = locate(source);
  if (!url && !(source instanceof Response)) {
    throw new TypeError("expected a URL, a Response, a Blob or bytes");
  }
  try {
    const files = url?.protocol === "file:" && host.process?.getBuiltinModule?.("node:fs/promises");
    if (files) return await files.readFile(url);
    const response = source instanceof Response ? source : await get(url as URL);
    if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot read ${url?.href ?? "the response"}: ${messageOf(cause)}`, { cause });
  }
}
