import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { prescale, tempFile } from '../cli.fixture.js';

const FOLDER = process.env.PRESCALE_REFERENCE_DIR;

// A lead of 12 minutes is not a whole number of this trace's steps.
it.for([12, 30])('agrees with the reference scorer at a lead of %i minutes', async (lead, { skip }) => {
  skip(!FOLDER, 'set PRESCALE_REFERENCE_DIR to the folder that holds judge/ and traces/');
  const read = (path) => readFileSync(resolve(FOLDER, path), 'utf8');
  const { createJob, oracle, outcome, readColumns } = await import(
    pathToFileURL(resolve(FOLDER, 'judge/score.mjs')).href
  );
  const entry = JSON.parse(read('traces/suite.json')).find(({ name }) => name === 'azure-llm-conv');
  const [trace, decisions] = [resolve(FOLDER, `traces/${entry.name}.csv`), tempFile('decisions.csv', '')];

  const flags = `--capacity ${entry.capacity} --lead ${lead}m --warmup ${entry.warmupDays}d --target-utilization 1`;
  const { stdout } = await prescale('backtest', trace, ...flags.split(' '), '--decisions', decisions, '--json');
  const summary = JSON.parse(stdout);
  const job = createJob(readColumns(read(trace)), entry, lead);
  const reference = outcome(job, readColumns(read(decisions)).desired);

  expect(reference.unserved).toBeGreaterThan(0);
  expect(summary.prescale.replicas).toBeCloseTo(reference.cost, 9);
  expect(summary.prescale.unserved).toBeCloseTo(reference.unserved, 9);
  expect(summary.oracle.replicas).toBeCloseTo(outcome(job, oracle(job)).cost, 9);
});
