import { isDeepStrictEqual } from 'node:util';

/** A workload's or a pool's options but for its mode, with all that they were made from. */
export interface Made<Options> {
  readonly from: unknown;
  readonly options: Options;
  readonly warnings?: readonly string[];
}

/** What has not changed keeps the same plugins, by which a controller knows to leave it running. */
export function makeUnlessSame<Options>(
  old: Made<Options> | undefined,
  entry: object,
  make: () => Omit<Made<Options>, 'from'>,
): Made<Options> {
  const from = { ...entry, mode: undefined };
  return old && isDeepStrictEqual(old.from, from) ? old : { from, ...make() };
}
