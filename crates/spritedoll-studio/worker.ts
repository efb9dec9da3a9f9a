// Checking and guessing decode every image, which would hold up the page for seconds.

import type * as Tools from "spritedoll/tools";

export type Task = { readonly files: readonly Tools.PackFile[] } & (
  | { readonly task: "check"; readonly options: Tools.LoaderOptions }
  | { readonly task: "guess"; readonly options: Tools.GuessOptions }
  | { readonly task: "update"; readonly edited: readonly string[] }
);

export interface Results {
  check: { problems: Tools.Problem[]; ignored: string[] };
  guess: Tools.Guess;
  update: Tools.Guess;
}

/** `tools` is the URL of `spritedoll/tools`, since a worker has no import map. */
export type Request = Task & { readonly tools: string };

/** A result, or why there is none. */
export type Answer = Results[keyof Results] | string;

async function run(request: Request): Promise<Answer> {
  const { Loader } = (await import(request.tools)) as typeof Tools;
  const options = request.task === "check" ? request.options : {};
  const loader = await Loader.fromFiles(request.files, options);
  if (request.task === "guess") return loader.guess(request.options);
  if (request.task === "update") return loader.update(request.edited);
  const problems = loader.check();
  const hasManifest = /\.toml$/i.test(loader.path);
  const isSound = problems.every(({ severity }) => severity !== "error");
  return { problems, ignored: hasManifest && isSound ? loader.ignored() : [] };
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  const reason = (error: unknown) => (error instanceof Error ? error.message : String(error));
  postMessage(await run(data).catch(reason));
};
