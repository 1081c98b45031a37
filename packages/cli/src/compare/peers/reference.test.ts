import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DAY_MS, MINUTE_MS } from '@prescale/core';
import { expect, it } from 'vitest';
import { frontier, replicasFor } from '../curve.js';
import { createScorer } from '../scorer.js';
import { termsOf } from './peers.fixture.js';
import { tunedHpa } from './tuned-hpa.js';

const FOLDER = process.env.PRESCALE_REFERENCE_DIR;
const LEADS = [10, 30];
const SERVICES = [0.1, 0.05, 0.02, 0.01, 0.003, 0.001, 0.0001];

it.for([0, 1, 2, 3, 4, 5, 6, 7])('the tuned HPA costs what the reference does on trace %i', async (index, { skip }) => {
  skip(!FOLDER, 'set PRESCALE_REFERENCE_DIR to the folder that holds judge/ and traces/');
  const read = (path) => readFileSync(resolve(FOLDER, path), 'utf8');
  const { costAt, createJob, hpaFrontiers, readColumns } = await import(
    pathToFileURL(resolve(FOLDER, 'judge/score.mjs')).href
  );
  const entry = JSON.parse(read('traces/suite.json'))[index];
  const trace = readColumns(read(`traces/${entry.name}.csv`));
  const [start, second] = trace.timestamp;
  const terms = termsOf(trace.value, {
    ...{ start, stepMs: second - start },
    ...{ capacityPerReplica: entry.capacity, warmupMs: entry.warmupDays * DAY_MS },
  });

  // An HPA's counts do not depend on the lead, so one sweep serves both.
  const scorers = LEADS.map((lead) => createScorer({ ...terms.job, leadMs: lead * MINUTE_MS }, terms.periods));
  const trials = Array.from(tunedHpa.attempts(terms), ({ desired }) => scorers.map((score) => score(desired).whole));
  for (const [i, lead] of LEADS.entries()) {
    const ours = frontier(
      trials.map((points) => points[i]),
      (point) => point,
    );
    const { tuned } = hpaFrontiers(createJob(trace, entry, lead));
    for (const unserved of SERVICES) {
      const ratio = replicasFor(ours, unserved) / costAt(tuned, unserved);
      expect(ratio, `${entry.name} at a lead of ${lead} minutes, ${unserved} unserved`).toBeCloseTo(1, 6);
    }
  }
});
