const PARTS = 10;
/** Student's t at 95%, for one degree of freedom fewer than there are parts. */
const T_95 = 1.833;

export const mean = (values: readonly number[]): number => values.reduce((sum, one) => sum + one, 0) / values.length;

export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))]!;
}

/** The mean of the middle half: as deaf to outliers as a median, and steadier. */
export function midmean(values: readonly number[]): number {
  const quarter = Math.floor(values.length / 4);
  return mean([
    ...Float64Array.from(values)
      .sort()
      .subarray(quarter, values.length - quarter),
  ]);
}

/** Pearson's. NaN if either side never varies. */
export function correlation(pairs: readonly (readonly [number, number])[]): number {
  const [x, y] = [mean(pairs.map(([a]) => a)), mean(pairs.map(([, b]) => b))];
  const moment = (of: (a: number, b: number) => number): number => mean(pairs.map(([a, b]) => of(a - x, b - y)));
  return moment((a, b) => a * b) / Math.sqrt(moment((a) => a * a) * moment((_, b) => b * b));
}

/** `count` runs of about equal length. */
export function split<T>(items: readonly T[], count: number): T[][] {
  const edge = (i: number): number => Math.round((i * items.length) / count);
  return Array.from({ length: count }, (_, i) => items.slice(edge(i), edge(i + 1)));
}

/**
 * Half the width of a 90% interval for `statistic`, by the jackknife. It leaves out a tenth of the history at a time,
 * and never single steps, since one step's error is much like the next one's. NaN if any such part is indispensable.
 */
export function margin<T>(series: readonly T[], statistic: (kept: readonly T[]) => number): number {
  const parts = split(series, PARTS);
  const results = parts.map((left) => statistic(parts.filter((part) => part !== left).flat()));
  const centre = mean(results);
  return T_95 * Math.sqrt((PARTS - 1) * mean(results.map((result) => (result - centre) ** 2)));
}
