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
export async function measure(count, rounds, wanted) {
  const crowd = await loadCrowd(count);
  const runs = [];
  for (const { name, make, only = count, isSlow } of CONTENDERS) {
    const isWanted = name === "spritedoll" || (wanted?.includes(name) ?? only === count);
    if (isWanted) runs.push({ name, isSlow, times: [], ...(await make(crowd)) });
  }
  for (let tick = 1; tick <= WARM_UP + rounds; tick++) {
    for (const { draw, read, times, isSlow } of runs) {
      if (isSlow && tick > 1 && tick <= WARM_UP + rounds - SLOW_ROUNDS) continue;
      await new Promise((wake) => setTimeout(wake, 20));
      const start = performance.now();
      draw(tick);
      read(1, 1);
      times[tick - 1] = performance.now() - start;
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
      workload: "crowd",
      characters: count,
      renderer: name,
      threads: 1,
      median_ms: median(timed),
      first_ms: times[0],
      heap_bytes: null,
      times_ours: median(timed.map((time, round) => time / ours[round])),
      difference: theirs.reduce(
        (most, byte, at) => Math.max(most, Math.abs(byte - picture[at])),
        0,
      ),
    };
  });
}
