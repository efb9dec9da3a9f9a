import type { Answer, Request, Results, Task } from "./worker.js";

export interface Job<Result> {
  /** It never settles once the job is stopped. */
  readonly answer: Promise<Result>;
  readonly stop: () => void;
}

/** Runs a task in a worker of its own. */
export function inBackground<Own extends Task>(task: Own): Job<Results[Own["task"]]> {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const stop = () => {
    worker.terminate();
  };
  const answer = new Promise<Results[Own["task"]]>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (typeof data === "string") reject(new Error(data));
      else resolve(data as Results[Own["task"]]);
    };
    worker.onerror = () => {
      reject(new Error("its script did not run"));
    };
  });
  worker.postMessage({ ...task, tools: import.meta.resolve("spritedoll/tools") } satisfies Request);
  return { answer: answer.finally(stop), stop };
}
