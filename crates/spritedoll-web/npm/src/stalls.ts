// Requests that end when nothing arrives, however long one that keeps arriving takes.

/** Fetches a URL, and gives up when `signal` says so. */
export type Fetch = (url: URL, init: { readonly signal: AbortSignal }) => Promise<Response>;

/** @internal */
export class Stall extends Error {}

/** @internal The answer to a request, with the body of one that succeeded. */
export interface Answer {
  readonly response: Response;
  readonly bytes?: Uint8Array;
}

/** How many pieces have come from each origin. */
const piecesFrom = new Map<string | undefined, number>();

/** @internal Makes a request and reads its body. It throws a `Stall` after this many silent seconds. */
export async function answerTo(
  request: (signal: AbortSignal) => Promise<Response>,
  origin: string | undefined,
  patience: number,
): Promise<Answer> {
  const stopper = new AbortController();
  let [pieces, silence] = [piecesFrom.get(origin), 0];
  let timer: ReturnType<typeof setInterval> | undefined;
  const stalled = new Promise<never>((_, reject) => {
    // Ticks rather than a clock, so that time when the page was busy or asleep does not count.
    timer = setInterval(() => {
      // A browser queues requests to one server, so this may only be waiting behind a slow one.
      silence = pieces === piecesFrom.get(origin) ? silence + 1 : 0;
      pieces = piecesFrom.get(origin);
      if (silence < patience) return;
      const why = "the server or the connection has stalled";
      reject(new Stall(`nothing arrived for ${String(patience)} seconds (${why})`));
      stopper.abort();
    }, 1000);
  });
  const answer = async (): Promise<Answer> => {
    const response = await request(stopper.signal);
    if (!response.ok) return { response };
    const count = () => piecesFrom.set(origin, (piecesFrom.get(origin) ?? 0) + 1);
    count();
    return { response, bytes: await bodyOf(response, stopper.signal, count) };
  };
  try {
    // A game's own `fetch` may pay no heed to the signal.
    return await Promise.race([stalled, answer()]);
  } finally {
    clearInterval(timer);
  }
}

async function bodyOf(
  response: Response,
  signal: AbortSignal,
  onPiece: () => void,
): Promise<Uint8Array> {
  // The `fetch` of some libraries has no such stream.
  const reader = (response.body as Partial<ReadableStream<Uint8Array>> | null)?.getReader?.();
  if (!reader) return new Uint8Array(await response.arrayBuffer());
  signal.addEventListener("abort", () => void reader.cancel().catch(() => undefined));
  const pieces: Uint8Array[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    pieces.push(next.value);
    onPiece();
  }
  return new Uint8Array(await new Blob(pieces as BlobPart[]).arrayBuffer());
}
