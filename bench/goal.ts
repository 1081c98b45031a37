import { backtestSuite, geometricMean, NO_TRACES } from './suite.js';

/** Our GPU-hours with nothing but a goal, over those of an HPA that is tuned in hindsight for it. */
export const benchGoal = (goal: string) => (): string[][] => {
  const cases = backtestSuite(`--goal ${goal}`);
  if (!cases) return NO_TRACES;
  const rows = cases.map(({ name, findings: { prescale, curves, goalUnserved } }) => {
    const { replicasAt, points } = curves.find(({ id }) => id === 'tuned-hpa')!;
    // Serving better than was asked earns nothing, and where we serve worse, so may the HPA.
    const theirs = prescale.unserved > goalUnserved ? replicasAt.prescale : replicasAt.goal;
    return { name, cost: prescale.replicas / (theirs ?? points.at(-1)!.replicas), unserved: prescale.unserved };
  });
  return [
    [`With a goal of ${goal}`, 'cost', 'unserved'],
    ...rows.map(({ name, cost, unserved }) => [name, cost.toFixed(3), `${(100 * unserved).toFixed(2)}%`]),
    ['all rows', geometricMean(rows.map(({ cost }) => cost)).toFixed(3), ''],
  ];
};
