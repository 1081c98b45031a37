/** What a request has usually cost, at what rate they came, and for how long they have now cost far less. */
export type Relief = { readonly cost: number; readonly rate: number; readonly minutes: number };

/** A fall to under this share of the usual cost is sudden. */
const SUDDEN = 0.85;
const USUAL_MINUTES = 30;
/** Such a fall may be a burst of fast errors or of probes. It is doubted for the first span, and believed by the second. */
const [DOUBTED_MINUTES, BELIEVED_MINUTES] = [20, 45];

export function watchRelief(before: Relief | undefined, cost: number, rate: number, more: number): Relief {
  if (!before || before.minutes >= BELIEVED_MINUTES) return { cost, rate, minutes: 0 };
  if (cost < SUDDEN * before.cost) return { ...before, minutes: before.minutes + more };
  const part = Math.min(1, more / USUAL_MINUTES);
  return {
    cost: before.cost * (cost / before.cost) ** part,
    rate: before.rate + part * (rate - before.rate),
    minutes: 0,
  };
}

/** The cost to size for. A sudden fall releases no replica until it has lasted, and orders none if more requests come with it. */
export function believedCost(relief: Relief | undefined, cost: number, rate: number): number {
  if (!relief?.minutes) return cost;
  const held = Math.max(cost, relief.cost * Math.min(1, relief.rate / rate || 1));
  const belief = (relief.minutes - DOUBTED_MINUTES) / (BELIEVED_MINUTES - DOUBTED_MINUTES);
  return held * (cost / held) ** Math.max(0, Math.min(1, belief));
}
