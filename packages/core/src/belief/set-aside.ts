/** Steps whose values are recorded and not learned, from `from` up to and including `to`. */
export type Stretch = {
  readonly from: number;
  readonly to: number;
  /** Its highest value. */
  readonly peak: number;
  /** Whether it lasted for longer than a glitch does. */
  readonly lasted: boolean;
};

/** Oldest first, and none overlaps another. */
export type SetAside = readonly Stretch[];

export function isSetAside(aside: SetAside, step: number): boolean {
  let [low, high] = [0, aside.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (aside[middle]!.to < step) low = middle + 1;
    else high = middle;
  }
  return low < aside.length && aside[low]!.from <= step;
}

/** Only what lies before `step`. */
export function before(aside: SetAside, step: number): SetAside {
  if ((aside.at(-1)?.to ?? -Infinity) < step) return aside;
  return aside.filter(({ from }) => from < step).map((one) => (one.to < step ? one : { ...one, to: step - 1 }));
}

/** Adds the newest stretch, in place of any that it covers. */
export function withStretch(aside: SetAside, stretch: Stretch): SetAside {
  return [...before(aside, stretch.from), stretch];
}
