// Checking and guessing decode every image, which would hold up the page for seconds.

import type * as Tools from "spritedoll/tools";

interface Given {
  readonly files: readonly (readonly [path: string, file: Blob])[];
}

export type Task = Given & (CheckTask | GuessTask);

interface CheckTask {
  readonly task: "check";
}

interface GuessTask {
  readonly task: "guess";
  readonly options: Tools.GuessOptions;
}

export interface Results {
  check: Tools.Problem[];
  guess: Tools.Guess;
}

/** `tools` is the URL of `spritedoll/tools`, since a worker has no import map. */
export type Request = Task & { readonly tools: string };

/** A result, or why there is none. */
export type Answer = Results[keyof Results] | string;

async function run(request: Request): Promise<Answer> {
  const { Loader } = (await import(request.tools)) as typeof Tools;
  const loader = await Loader.fromFiles(request.files);
  return request.task === "check" ? loader.check() : loader.guess(request.options);
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  const reason = (error: unknown) => (error instanceof Error ? error.message : String(error));
  postMessage(await run(data).catch(reason));
};
