import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DAY_MS, MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { frontier, replicasFor } from '../curve.js';
import { createScorer } from '../scorer.js';
import { termsOf } from './peers.fixture.js';
import { tunedHpa } from './tuned-hpa.js';

/** The folder that holds judge/ and traces/. */
const FOLDER = process.env.PRESCALE_REFERENCE_DIR;
const LEADS = [10, 30];
const SERVICES = [0.1, 0.05, 0.02, 0.01, 0.003, 0.001, 0.0001];

/** The reference takes minutes to sweep the long traces, so it sweeps this many steps after their warm-up. */
const SWEPT_STEPS = 2880;

describe.skipIf(!FOLDER).each([0, 1, 2, 3, 4, 5, 6, 7])('on reference trace %i, the tuned HPA', (index) => {
  it("has the curve of the reference's own sweep", async () => {
    const { reference, cases } = await sweep(index, SWEPT_STEPS);
    for (const { job, ours } of cases) expectSameCosts(ours, reference.hpaFrontiers(job).tuned, reference);
  });

  it('costs what the reference does with the same settings, over the whole trace', async () => {
    const { reference, capacity, cases } = await sweep(index, Infinity);
    for (const { job, ours } of cases) {
      const theirs = ours.map(({ settings: { averageValue, stabilizationWindowSeconds, minReplicas } }) => {
        const target = Number((averageValue / capacity).toFixed(2));
        return reference.outcome(job, reference.hpa(job, target, stabilizationWindowSeconds / 60, minReplicas));
      });
      expectSameCosts(ours, theirs, reference);
    }
  });
});

function expectSameCosts(ours, theirs, { costAt }) {
  const ratios = SERVICES.map((unserved) => replicasFor(ours, unserved) / costAt(theirs, unserved));
  expect(ratios).toEqual(SERVICES.map(() => expect.closeTo(1, 6)));
}

/** Our curve at each lead, beside the reference's job for it. */
async function sweep(index: number, scoredSteps: number) {
  const read = (path) => readFileSync(resolve(FOLDER, path), 'utf8');
  const reference = await import(pathToFileURL(resolve(FOLDER, 'judge/score.mjs')).href);
  const entry = JSON.parse(read('traces/suite.json'))[index];
  const { timestamp, value } = reference.readColumns(read(`traces/${entry.name}.csv`));
  const [stepMs, warmupMs] = [timestamp[1] - timestamp[0], entry.warmupDays * DAY_MS];
  const values = value.subarray(0, warmupMs / stepMs + scoredSteps);
  const terms = termsOf(values, { start: timestamp[0], stepMs, capacityPerReplica: entry.capacity, warmupMs });

  // An HPA's counts do not depend on the lead, so one sweep serves both.
  const scorers = LEADS.map((lead) => createScorer({ ...terms.setup, leadMs: lead * MINUTE_MS }, terms.period));
  const trials = Array.from(tunedHpa.attempts(terms), ({ settings, desired }) =>
    scorers.map((score) => ({ ...score(desired), settings })),
  );
  const cases = LEADS.map((lead, i) => ({
    job: reference.createJob({ timestamp, value: values }, entry, lead),
    ours: frontier(trials, (points) => points[i]).map((points) => points[i]),
  }));
  return { reference, capacity: entry.capacity, cases };
}
