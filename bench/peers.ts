import { PEERS } from '../packages/cli/src/compare/peers/index.js';
import { backtestSuite, type Case, geometricMean, NO_TRACES } from './suite.js';

/** At a target of 1, all of our headroom comes from the forecast. */
const SETTINGS = '--min 1 --max 10000 --target-utilization 1 --quantile 0.95';

/** Each peer's GPU-hours over ours at equal service, on the reference traces: above 1, we are cheaper. */
export function benchPeers(): string[][] {
  const cases = backtestSuite(SETTINGS);
  if (!cases) return NO_TRACES;
  const columns = ['best', 'worst', 'lost', 'short'];
  return [
    ['Peer over prescale', 'alone', ...columns, 'as floor', ...columns, 'worst case alone'],
    ...PEERS.map(({ id, name }) => {
      const [alone, floor] = [ratiosOf(cases, id, 'prescale'), ratiosOf(cases, id, 'floor')];
      return [name, ...summarise(alone, cases.length), ...summarise(floor, cases.length), alone[0]?.name ?? ''];
    }),
  ];
}

/** Our worst case first. Those where the peer never serves as well as we do are left out. */
function ratiosOf(cases: readonly Case[], id: string, ours: 'prescale' | 'floor') {
  const ratios = cases.flatMap(({ name, findings }) => {
    const replicas = findings.curves.find((curve) => curve.id === id)!.replicasAt[ours];
    return replicas === null ? [] : [{ name, ratio: replicas / findings[ours].replicas }];
  });
  return ratios.sort((a, b) => a.ratio - b.ratio);
}

/** The geometric mean, the best and the worst, and the cases that we lose and that the peer falls short in. */
function summarise(sorted: readonly { ratio: number }[], cases: number): string[] {
  const ratios = sorted.map(({ ratio }) => ratio);
  const figures = [geometricMean(ratios), ratios.at(-1), ratios[0]].map((ratio) => (ratio ? ratio.toFixed(2) : '-'));
  return [...figures, `${ratios.filter((ratio) => ratio < 1).length}`, `${cases - ratios.length}`];
}
