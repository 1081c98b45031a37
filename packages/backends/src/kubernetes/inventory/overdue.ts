/** Takes what is wanted and what has arrived, at each reading. Gives how many have been missing for too long. */
export type Overdue = (wanted: number, arrived: number, now: number) => number;

/** An arrival fills the oldest order, and a lower count withdraws the newest. After a restart, all orders are new. */
export function trackOverdue(patienceMs: number): Overdue {
  let orderedAt: number[] = [];
  let arrivedBefore = 0;
  return (wanted, arrived, now) => {
    const open = orderedAt.slice(Math.max(0, arrived - arrivedBefore));
    orderedAt = Array.from({ length: Math.max(0, wanted - arrived) }, (_, at) => open[at] ?? now);
    arrivedBefore = arrived;
    return orderedAt.filter((time) => now - time >= patienceMs).length;
  };
}
