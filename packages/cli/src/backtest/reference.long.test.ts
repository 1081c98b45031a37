import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { prescale, tempFile } from '../cli.fixture.js';
import { backtestOf } from './verdict.fixture.js';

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

describe('the verdict on the reference traces', () => {
  const CAPACITIES = { 'azure-llm-conv': 680, burstgpt: 85, 'servegen-large': 5900 };
  async function verdictOn(name, flags, skip) {
    skip(!FOLDER, 'set PRESCALE_REFERENCE_DIR to the folder that holds traces/');
    const terms = `--capacity ${CAPACITIES[name]} --lead 20m`;
    const found = await backtestOf(resolve(FOLDER, `traces/${name}.csv`), `--warmup 3d --price 2.5 ${flags}`, terms);
    await found.expectReplay();
    return found;
  }

  it('states the saving of the settings that it names', async ({ skip }) => {
    const { saving, proposal, today } = (await verdictOn('azure-llm-conv', '--goal 0.1%', skip)).verdict;
    expect(saving).toBeCloseTo(1 - proposal.replicas / today.replicas);
  });

  it('proposes nothing that costs more for the same service', async ({ skip }) => {
    const { proposal, today } = (await verdictOn('azure-llm-conv', '', skip)).verdict;
    expect(proposal.replicas).toBeLessThan(today.replicas);
  });

  it('does not talk a user out of far fewer misses, or into a target above 100%', async ({ skip }) => {
    const { verdict, runs } = await verdictOn('burstgpt', '', skip);
    expect([verdict.kind, verdict.proposal.unserved < verdict.today.unserved / 2]).toEqual(['serves', true]);
    expect(Math.max(runs[1].settings.hpaTargetUtilization, runs[2].settings.targetUtilization ?? 0)).toBe(1);
  });

  it('says that neither meets a goal, and which comes nearer', async ({ skip }) => {
    const { sentence } = (await verdictOn('servegen-large', '--goal 0.1%', skip)).verdict;
    expect(sentence).toMatch(/Neither your HPA nor prescale, .* meets that goal, and prescale comes nearer\.$/);
  });
});
