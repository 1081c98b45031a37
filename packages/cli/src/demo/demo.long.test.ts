import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { refusal, spawnBin, tempFile } from '../cli.fixture.js';
import { createPaint } from '../text/paint.js';
import { daysOf } from './days.js';
import { replayIncident } from './incident.js';
import { tellStory } from './story.js';

const tell = (incident, colour = false) => tellStory(incident, createPaint(colour)).join('\n');
const prose = (incident) => tell(incident).replaceAll('\n', ' ');

describe('the demo', () => {
  let run;
  beforeAll(async () => void (run = await replayIncident()));

  it('meets the goal once it has learned, and finds the capacity', () => {
    expect(run.prescale.score.missed).toBeLessThan(0.01);
    expect(run.learned / run.arena.test.limit.arrived).toBeCloseTo(1, 0.5);
  });

  it('has an HPA that misses the spike every day, and little else', () => {
    for (const { missed } of daysOf(run.arena.setup.trace, run.hpa)) expect(missed).toBeGreaterThan(0.05);
    const afterNine = run.hpa.missed.filter((_, minute) => minute % 1440 >= 9 * 60);
    expect(afterNine.reduce((a, b) => a + b) / run.hpa.score.requests).toBeLessThan(0.001);
  });

  it('is honest about the first day', () => {
    expect(prose(run)).toMatch(/On day 1 nobody could have known: prescale missed [1-9]/);
  });

  it('charts the misses of each', () => {
    const [, hpa, prescale] = tell(run).split(/in requests a second|█ in time/);
    expect(hpa.split('×').length).toBeGreaterThan(30);
    expect(prescale.split('×').length).toBeLessThan(hpa.split('×').length / 4);
  });

  it('would tell another story of another run', () => {
    expect(prose(run)).toContain('prescale met the goal of 1% and the HPA missed it');
    const swapped = { ...run, prescale: run.hpa, hpa: run.prescale };
    expect(prose(swapped)).toContain('prescale missed the goal of 1% and the HPA met it');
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

  it('prints that story to a pipe, without colour, and writes a report', async () => {
    const file = tempFile('demo.html', '');
    const result = await spawnBin(['demo', '--report', file]).finished;
    expect(result).toEqual({ status: 0, stdout: `${tell(run)}\n`, stderr: `The report is in ${file}\n` });
    expect(readFileSync(file, 'utf8')).toContain('Try prescale');
  });

  it('refuses a report that cannot be written', async () => {
    expect(await refusal('demo', '--report', `${tempFile('file', '')}/demo.html`)).toContain('cannot be written');
  });
});
