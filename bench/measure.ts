import { getHeapSpaceStatistics } from 'node:v8';

/** The processor time that this process has used, in milliseconds. Other work on the machine hardly moves it. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The most memory that this process has had resident, in millions of bytes. */
export const peakMb = (): number => (process.resourceUsage().maxRSS * 1024) / 1e6;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

const [WARM_ROUNDS, ROUNDS, ROUND_MS] = [5, 9, 100];

/** The milliseconds that one call takes: the median of several rounds, once the compiler has settled. */
export function timeCall(call: () => unknown): number {
  const rounds: number[] = [];
  for (let round = 0, calls = 1; round < WARM_ROUNDS + ROUNDS; round++) {
    const [cpuBefore, wallBefore] = [cpuMs(), performance.now()];
    for (let i = 0; i < calls; i++) call();
    // Processor time adds up threads, and wall time counts other processes. The lesser is fair to both.
    const each = Math.min(cpuMs() - cpuBefore, performance.now() - wallBefore) / calls;
    rounds.push(each);
    calls = Math.min(100 * calls, Math.ceil(ROUND_MS / each));
  }
  return median(rounds.slice(WARM_ROUNDS));
}

/** The bytes of JavaScript heap that one call allocates. A round with a collection in it is left out. */
export function bytesPerCall(call: () => unknown, calls: number): number {
  const used = (): number => getHeapSpaceStatistics().reduce((sum, space) => sum + space.space_used_size, 0);
  const growth = (times: number): number => {
    const before = used();
    for (let i = 0; i < times; i++) call();
    return used() - before;
  };
  const clean = (times: number): number =>
    median(Array.from({ length: 15 }, () => growth(times)).filter((bytes) => bytes >= 0));
  // Reading the heap's size allocates too.
  return Math.max(0, (clean(calls) - clean(0)) / calls);
}
