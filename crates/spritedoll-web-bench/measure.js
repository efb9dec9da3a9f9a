import { CONTENDERS } from "./contenders.js";
import { loadCrowd, VIEW } from "./crowd.js";

/** A whole walk cycle, after which every cache holds all that it will. */
const WARM_UP = 8;
/** For contenders that take seconds a frame, and have no cache to warm. */
const SLOW_ROUNDS = 3;

/** Rounds that were skipped are holes in the list. */
function median(values) {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  return sorted[sorted.length >> 1];
}

/** Times one frame of each contender in turn, so that a busy machine slows them all alike. */
export async function measure(count, rounds) {
  const crowd = await loadCrowd(count);
  const runs = [];
  for (const [name, make] of Object.entries(CONTENDERS))
    runs.push({ name, times: [], ...(await make(crowd)) });
  for (let tick = 1; tick <= WARM_UP + rounds; tick++) {
    for (const { name, draw, read, times, isSlow } of runs) {
      if (isSlow && tick > 1 && tick <= WARM_UP + rounds - SLOW_ROUNDS) continue;
      await new Promise((wake) => setTimeout(wake, 20));
      const start = performance.now();
      draw(tick);
      read(1, 1);
      times[tick - 1] = performance.now() - start;
      console.log(`${tick}/${WARM_UP + rounds} ${name}: ${times[tick - 1].toFixed(0)} ms`);
    }
  }
  const [ours, picture] = [
    runs[0].times.slice(WARM_UP),
    runs[0].read(VIEW.width, VIEW.height).data,
  ];
  return runs.map(({ name, times, read }) => {
    const timed = times.slice(WARM_UP);
    const theirs = read(VIEW.width, VIEW.height).data;
    return {
      name,
      firstMs: times[0],
      ms: median(timed),
      ratio: median(timed.map((time, round) => time / ours[round])),
      difference: theirs.reduce(
        (most, byte, at) => Math.max(most, Math.abs(byte - picture[at])),
        0,
      ),
    };
  });
}
