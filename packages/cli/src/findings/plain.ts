import type { Contender } from '../compare/compare.js';
import { cheapestFor, frontier } from '../compare/curve.js';
import type { ScalerSettings, Trial } from '../compare/scaler.js';
import { significant } from '../text/format.js';
import type { Candidate, PlayHpa, Simulated } from './simulated.js';
import { highestTarget } from '../live/hpa-steps.js';

/** What can be had without any new software. */
export const AT_HAND = ['hpa', 'tuned-hpa', 'fixed'];

/** The sweep's HPA scales up without limit, so its best settings are played again on the user's own, until one serves. */
const MOST_PLAYS = { open: 8, closed: 3 };

/** The cheapest HPA or fixed fleet that leaves at most `unserved`, or else the one that comes nearest. */
export function bestPlain(
  contenders: readonly Contender[],
  unserved: number,
  simulated: Pick<Simulated, 'hpa' | 'closedLoop'> & { simulation: Pick<Simulated['simulation'], 'setup'> },
  play: PlayHpa,
): Required<Candidate> {
  const { hpa, closedLoop } = simulated;
  const { capacityPerReplica } = simulated.simulation.setup;
  const trialsOf = (...ids: string[]): Trial[] =>
    contenders.flatMap(({ id, trials }) => (ids.includes(id) ? trials : []));
  const numbersIn = (settings: ScalerSettings) => settings as Readonly<Record<string, number | undefined>>;
  const targetOf = ({ settings }: Trial): number =>
    numbersIn(settings).targetUtilization ?? significant(numbersIn(settings).averageValue! / capacityPerReplica);

  function retuned(trial: Trial): Required<Candidate> {
    const { minReplicas = hpa.spec.minReplicas ?? 1, stabilizationWindowSeconds: window } = numbersIn(trial.settings);
    const [target, { behavior: own }] = [targetOf(trial), hpa.spec];
    const behavior = window ? { ...own, scaleDown: { ...own?.scaleDown, stabilizationWindowSeconds: window } } : own;
    const spec = { ...hpa.spec, averageValue: target * capacityPerReplica, minReplicas, behavior };
    const flags = {
      hpaTargetUtilization: `${target}`,
      hpaMin: `${minReplicas}`,
      ...(window && { hpaScaleDownWindow: `${window}s` }),
    };
    const settings = { targetUtilization: target, minReplicas, ...(window && { stabilizationWindowSeconds: window }) };
    return { id: 'tuned-hpa', name: 'Your HPA, retuned', settings, spec, flags, run: play(spec) };
  }

  const { settings } = cheapestFor(trialsOf('fixed'), unserved, (trial) => trial);
  const count = Number(settings.replicas);
  const [spec, flags] = [
    { ...hpa.spec, minReplicas: count, maxReplicas: count },
    { hpaMin: `${count}`, max: `${count}` },
  ];
  const played: Required<Candidate>[] = [
    { id: 'fixed', name: 'A fixed fleet', settings, spec, flags, run: play(spec) },
  ];

  const isAdvisable = (trial: Trial): boolean =>
    targetOf(trial) <= highestTarget(hpa, capacityPerReplica) &&
    (numbersIn(trial.settings).minReplicas ?? 1) <= (hpa.spec.maxReplicas ?? Infinity);
  const ranked = frontier(trialsOf('hpa', 'tuned-hpa').filter(isAdvisable), (trial) => trial);
  const first = Math.max(0, ranked.indexOf(cheapestFor(ranked, unserved, (trial) => trial)) - 1);
  for (const trial of ranked.slice(first, first + MOST_PLAYS[closedLoop ? 'closed' : 'open'])) {
    played.push(retuned(trial));
    if (played.at(-1)!.run.score.unserved <= unserved) break;
  }
  return cheapestFor(played, unserved, ({ run }) => run.score);
}
