/** The largest of the last `span` counts. It looks back over them only when the largest falls, which is seldom. */
export class RecentMax {
  private readonly ring: Int32Array;
  private slot = 0;
  private largest = 0;
  /** The pushes for which the largest stays in the span. */
  private lasts = 0;

  constructor(span: number) {
    this.ring = new Int32Array(span).fill(-(2 ** 30));
  }

  /** Adds a count, and returns the largest. */
  push(count: number): number {
    const { ring } = this;
    if (++this.slot === ring.length) this.slot = 0;
    ring[this.slot] = count;
    if (count >= this.largest) {
      this.largest = count;
      this.lasts = ring.length;
    } else if (--this.lasts <= 0) this.lookBack();
    return this.largest;
  }

  private lookBack(): void {
    const { ring, slot } = this;
    this.largest = -(2 ** 30);
    for (let age = 0; age < ring.length; age++) {
      const count = ring[age > slot ? slot - age + ring.length : slot - age]!;
      if (count <= this.largest) continue;
      this.largest = count;
      this.lasts = ring.length - age;
    }
  }
}

/** For each step, the most that any step of the lead after it needs: what to order so that each has it ready. */
export function orderedAhead(needs: Int32Array, lead: number): Int32Array {
  const coming = new RecentMax(lead);
  const orders = new Int32Array(needs.length);
  for (let t = needs.length - 1; t > 0; t--) orders[t - 1] = coming.push(needs[t]!);
  // The first order is also the fleet that serves the first step.
  orders[0] = Math.max(orders[0]!, needs[0]!);
  return orders;
}
