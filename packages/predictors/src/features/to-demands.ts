/** Turns quantiles of the root of demand into quantiles of demand, in place, putting any that cross in order. */
export function toDemands(roots: number[]): number[] {
  for (let q = 0; q < roots.length; q++) {
    const root = Math.max(0, roots[q]!);
    const demand = root * root;
    let i = q;
    for (; i > 0 && roots[i - 1]! > demand; i--) roots[i] = roots[i - 1]!;
    roots[i] = demand;
  }
  return roots;
}
