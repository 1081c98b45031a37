import { describe, expect, it } from 'vitest';
import { createContext } from '../../testing/index.js';
import { replayServing, simulateServing } from '../index.js';
import { servingSources } from './serving-sources.js';

const MINUTE = 60_000;
const engine = {
  stepMs: 7,
  promptTokenMs: 0.03,
  outputTokenMs: 0.03,
  contextTokenMs: 3e-5,
  batch: 128,
  cacheTokens: 4e5,
};
const objective = { firstToken: '2s', perToken: '50ms' };
const values = Array.from({ length: 240 }, (_, step) => 6 + step / 20);
const trace = { start: 0, stepMs: MINUTE, values, inputTokens: 6000, outputTokens: 300 };
const terms = { trace, engine, objective, initialReplicas: 4 };

describe('simulateServing', () => {
  it('learns a capacity from the objective alone, in a run that its counts repeat', async () => {
    let learned;
    const onFrame = ({ decision }) => (learned = decision.demands.demand.learned);
    const { setup, prescale } = await simulateServing({ ...terms, onFrame });
    expect(learned.requestsPerSecond).toBeGreaterThan(1.5);
    expect(prescale.ready.at(-1)).toBeGreaterThan(5);
    expect(replayServing(setup, prescale.desired)).toEqual(prescale);
  });

  it('judges a capacity that is given by the same objective', async () => {
    const missedWith = async (options) => (await simulateServing({ ...terms, ...options })).prescale.score.missed;
    expect(await missedWith({ capacityPerReplica: 2.5 })).toBeLessThan(0.01);
    expect(await missedWith({ capacityPerReplica: 6 })).toBeGreaterThan(0.5);
    expect(await missedWith({ kind: 'concurrency', capacityPerReplica: 12 })).toBeLessThan(0.01);
    expect(await missedWith({ kind: 'concurrency', capacityPerReplica: 128 })).toBeGreaterThan(0.1);
  });

  it.each([
    [{ kind: 'concurrency' }, 'kind needs capacityPerReplica'],
    [{ objective: undefined }, 'objective is required'],
    [{ patience: 60 }, 'patience must be'],
  ])('refuses %j', (options, message) => expect(simulateServing({ ...terms, ...options })).rejects.toThrow(message));
});

it("the world's source has a history of the steps that were played, without gaps", async () => {
  const reportAt = (step) => ({ time: step * MINUTE, replicas: 1, arrived: step, finished: step });
  const { arrivals } = servingSources(trace, [reportAt(0), undefined, reportAt(2)]);
  const range = { from: -5 * MINUTE, to: 9 * MINUTE, stepMs: MINUTE };
  expect(await arrivals.serverHistory({}, range, createContext())).toEqual([reportAt(0), reportAt(2)]);
  expect(await arrivals.readServers({}, createContext({ now: MINUTE }))).toEqual({ missing: 'a gap in the trace' });
});
