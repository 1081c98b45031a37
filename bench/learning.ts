import { createAutoscaler, type MetricSource, MINUTE_MS, type ServerReport, systemClock } from '@prescale/core';
import { fleetBackend, PaperFleet } from '@prescale/core/internal';
import { simulateServing } from '@prescale/core/simulate';
import { scenario } from '@prescale/core/testing';
import { DAY } from './demand.js';
import { cpuMs } from './measure.js';
import { engine, objective } from './serving.js';

const [WARM_TICKS, TICKS] = [3 * DAY, 7 * DAY];

/** What learning the capacity adds to a decision: the same recorded reports, with an objective and with a goal alone. */
export async function benchLearning(): Promise<string[][]> {
  const { trace } = scenario().daily({ low: 6, high: 25, for: '10d' }).noise({ percent: 3 });
  const mix = { inputTokens: 2048, outputTokens: 2048 };
  const { reports } = (await simulateServing({ trace: { ...trace, ...mix }, engine, objective })).prescale;
  const [given, learned] = [{ capacityPerReplica: 2, goal: '1%' }, { objective }];
  // In turn, and the least of each, as the machine's noise only ever adds.
  const least = [Infinity, Infinity];
  for (let round = 0; round < 3; round++)
    for (const [i, sizing] of [given, learned].entries()) least[i] = Math.min(least[i]!, await meanMs(reports, sizing));
  return [
    ['One decision, mean of a week', 'capacity given, ms', 'capacity learned, ms', 'added, ms'],
    ['with a goal and the last value', ...[...least, least[1]! - least[0]!].map((ms) => ms.toFixed(3))],
  ];
}

async function meanMs(reports: readonly (ServerReport | undefined)[], sizing: object): Promise<number> {
  let report = reports[0]!;
  const demand: MetricSource = {
    kind: 'arrivals',
    read: () => Promise.resolve({ time: report.time, value: report.arrived }),
    readServers: () => Promise.resolve(report),
  };
  const [clock, backend] = [
    { ...systemClock, now: () => report.time },
    fleetBackend(new PaperFleet(10 * MINUTE_MS, 8)),
  ];
  const loop = createAutoscaler({ ...sizing, demand, backend, clock, maxReplicas: 100 });
  let before = 0;
  for (let tick = 0; tick < WARM_TICKS + TICKS; tick++) {
    if (tick === WARM_TICKS) before = cpuMs();
    report = reports[tick]!;
    const { errors } = await loop.tick();
    if (errors[0]) throw errors[0];
  }
  return (cpuMs() - before) / TICKS;
}
