/** The largest of the last `span` counts, in constant time for each on average. */
export class RecentMax {
  /** A ring of the counts that may yet be the largest, oldest and highest first, and when each came. */
  private readonly counts: Int32Array;
  private readonly turns: Int32Array;
  private readonly mask: number;
  private head = 0;
  private tail = 0;
  private turn = 0;

  constructor(private readonly span: number) {
    const size = 2 ** Math.ceil(Math.log2(span + 1));
    this.counts = new Int32Array(size);
    this.turns = new Int32Array(size);
    this.mask = size - 1;
  }

  /** Adds a count, and returns the largest. */
  push(count: number): number {
    const { counts, turns, mask } = this;
    let { head, tail } = this;
    while (tail > head && counts[(tail - 1) & mask]! <= count) tail--;
    counts[tail & mask] = count;
    turns[tail & mask] = ++this.turn;
    if (turns[head & mask]! <= this.turn - this.span) head++;
    this.head = head;
    this.tail = tail + 1;
    return counts[head & mask]!;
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
