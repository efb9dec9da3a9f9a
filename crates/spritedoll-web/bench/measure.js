import { CONTENDERS } from "./contenders.js";
import { loadCrowd, VIEW } from "./crowd.js";

/** A whole walk cycle, after which every cache holds all that it will. */
const WARM_UP = 8;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Times one frame of each contender in turn, so that a busy machine slows them all alike. */
export async function measure(count, rounds) {
  const crowd = await loadCrowd(count);
  const runs = [];
  for (const [name, make] of Object.entries(CONTENDERS))
    runs.push({ name, times: [], ...(await make(crowd)) });
  for (let tick = 1; tick <= WARM_UP + rounds; tick++) {
    for (const { draw, read, times } of runs) {
      await new Promise((wake) => setTimeout(wake, 20));
      const start = performance.now();
      draw(tick);
      read(1, 1);
      times.push(performance.now() - start);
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
