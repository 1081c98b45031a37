import type { ServerReport } from '../../contracts/servers.js';
import type { DemandsOptions } from '../../options/demand-options.js';
import type { Sizing } from '../../options/sizing-options.js';
import { startingReplicas } from '../../simulate/fleet.js';
import { scriptedSource } from '../scripted-source.js';
import type { Scenario } from './scenario.js';
import type { Judge } from './step.js';

/** What becomes of a scenario's demand while it is played. */
export interface Setting {
  /** What the loop reads, and what it sizes by. */
  readonly demands: DemandsOptions;
  /** Enough for the first step. */
  readonly replicas: number;
  /** What one replica can serve at a time, in the scenario's unit. */
  readonly capacityAt: (time: number) => number;
  /** Where there are servers: gives the next step's demand to the replicas that are ready. */
  serve?(ready: number): ServerReport | undefined;
  /** Where there are servers: lets the last requests finish. */
  finish?(): Judge;
}

/** What is above the ready capacity is dropped. */
export function droppingSetting(
  scenario: Scenario,
  capacityPerReplica: number,
  kind: 'arrivals' | 'concurrency' | undefined,
  sizing: Sizing,
): Setting {
  const { trace, historySteps } = scenario;
  const source = scriptedSource(scenario, { kind });
  return {
    demands: { demand: historySteps > 0 ? source : { ...source, history: undefined }, capacityPerReplica },
    replicas: startingReplicas({ ...trace, values: [trace.values[historySteps]!] }, capacityPerReplica, sizing),
    capacityAt: () => capacityPerReplica,
  };
}
