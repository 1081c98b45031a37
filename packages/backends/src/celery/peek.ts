/** Asks for `count` entries from the place `start`. One that has gone meanwhile is `null`. */
type Fetch = (start: number, count: number) => Promise<(string | null)[]>;

/** Gives up to `total` entries, in batches. */
export type Peek = (total: number, fetch: Fetch) => AsyncIterable<(string | null)[]>;

const LARGEST_BATCH = 64;

/** Reads messages until about `bytes` are spent. A message may hold a whole image, so batches start small. */
export function peekWithin(bytes: number): Peek {
  return async function* (total, fetch) {
    for (let [start, count, largest] = [0, 1, 1]; start < total && bytes > 0;) {
      const batch = await fetch(start, Math.min(count, total - start));
      const sizes = batch.map((entry) => entry?.length ?? 0);
      for (const size of sizes) bytes -= size;
      yield batch;
      [start, largest] = [start + count, Math.max(largest, ...sizes)];
      count = Math.min(2 * count, LARGEST_BATCH, Math.ceil(bytes / largest));
    }
  };
}
