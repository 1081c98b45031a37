import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { refusal, spawnBin, tempFile } from '../cli.fixture.js';
import { createPaint } from '../text/paint.js';
import { replayIncident } from './incident.js';
import { spikesOf } from './mornings.js';
import { reportOn } from './report.js';
import { tellStory } from './story.js';

const tell = (simulation, colour = false) => tellStory(simulation, createPaint(colour)).join('\n');
const prose = (simulation) => tell(simulation).replaceAll('\n', ' ');

describe('the demo', () => {
  let run;
  beforeAll(async () => void (run = await replayIncident()));

  it('serves the spike in full once three days have been seen', () => {
    expect(spikesOf(run.setup, run.prescale).slice(3)).toMatchObject(Array(4).fill({ dropped: 0 }));
  });

  it('has an HPA that misses it every day', () => {
    for (const { total, dropped } of spikesOf(run.setup, run.hpa)) expect(dropped / total).toBeGreaterThan(0.25);
  });

  it('is honest about the first day', () => {
    expect(prose(run)).toMatch(/On day 1 nobody could have known: prescale dropped [1-9]\d%/);
  });

  it('charts dropped requests under the HPA alone', () => {
    const [, hpa, prescale] = tell(run).split(/in requests a second|█ served/);
    expect(hpa).toContain('×');
    expect(prescale).not.toContain('×');
  });

  it('would tell another story of another run', () => {
    expect(prose(run)).toMatch(/From day \d on, prescale had the capacity ready.* The HPA missed it every day/);
    const swapped = { ...run, prescale: run.hpa, hpa: run.prescale };
    expect(prose(swapped)).toMatch(/prescale missed it every day\. From day \d on, the HPA had the capacity ready/);
  });

  it('fits 80 columns, and says nothing by colour alone', () => {
    expect(
      tell(run)
        .split('\n')
        .filter((line) => line.length > 80),
    ).toEqual([]);
    expect(tell(run, true)).not.toBe(tell(run));
    expect(stripVTControlCharacters(tell(run, true))).toBe(tell(run));
  });

  it('prints that story to a pipe, without colour', async () => {
    expect(await spawnBin(['demo']).finished).toEqual({ status: 0, stdout: `${tell(run)}\n`, stderr: '' });
  });

  it('writes a report as well, the same when built as from source', async () => {
    const file = tempFile('demo.html', '');
    expect(await spawnBin(['demo', '--report', file]).finished).toMatchObject({ status: 0, stdout: `${tell(run)}\n` });
    const report = readFileSync(file, 'utf8');
    expect(report).toContain('Worth a trial');
    expect(report === (await reportOn(run))).toBe(true);
  });

  it('refuses a report that cannot be written', async () => {
    expect(await refusal('demo', '--report', `${tempFile('file', '')}/demo.html`)).toContain('cannot be written');
  });
});
