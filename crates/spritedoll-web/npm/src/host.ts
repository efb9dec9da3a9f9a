// What a page, a worker or Node has, of which each lacks some.

interface NodeModules {
  "node:fs/promises": { readFile(url: URL): Promise<Uint8Array> };
  "node:module": { createRequire(from: string | URL): { resolve(name: string): string } };
  "node:url": { pathToFileURL(path: string): URL };
}

interface Host {
  process?: { getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name] };
  document?: { baseURI: string; currentScript?: { src?: string } | null };
  location?: { href: string };
  navigator?: { onLine?: boolean };
}

/** @internal Node's modules are reached without `import`, which bundlers for the browser would follow. */
export const host = globalThis as Host;
