// Checking decodes every image, which would hold up the page for seconds.

import type * as Tools from "spritedoll/tools";
import type { Recipe } from "./sources.js";

export interface Request extends Recipe {
  /** The URL of `spritedoll/tools`, since a worker has no import map. */
  readonly tools: string;
}

export type Answer = Tools.Problem[] | string;

async function check(request: Request): Promise<Answer> {
  const { Loader } = (await import(request.tools)) as typeof Tools;
  return (await Loader.fromFiles(request.files, request)).check();
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  postMessage(await check(data).catch(String));
};
