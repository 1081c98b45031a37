import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { minutesCsv, prescale, refusal, tempFile } from './cli.fixture.js';
import { prepareOutput } from './output-file.js';

describe('the files that a backtest writes', () => {
  it('stay as they were if it fails, and none is made', async () => {
    const trace = tempFile('trace.csv', 'no trace');
    const report = tempFile('report.html', 'earlier', trace);
    await refusal('backtest', trace, '--capacity=1', '--report', report, '--decisions', `${trace}.out`);
    expect(readFileSync(report, 'utf8')).toBe('earlier');
    expect(readdirSync(dirname(trace))).toEqual(['report.html', 'trace.csv']);
  });

  it('stay as they were if the writing breaks off', async () => {
    const file = tempFile('decisions.csv', 'earlier');
    function* broken() {
      yield 'half';
      throw new Error('no more');
    }
    await expect((await prepareOutput('--decisions', file, []))(broken())).rejects.toThrow('cannot be written');
    expect([readFileSync(file, 'utf8'), readdirSync(dirname(file))]).toEqual(['earlier', ['decisions.csv']]);
  });

  it('are written through a link, and are neither an input nor each other', async () => {
    const trace = tempFile('trace.csv', minutesCsv([1, 2, 3]));
    const report = tempFile('report.html', 'earlier', trace);
    symlinkSync(report, `${report}.link`);
    const argv = ['backtest', trace, '--capacity=1', '--predictor=last-value', '--report'];
    expect((await prescale(...argv, `${report}.link`)).status).toBe(0);
    expect(readFileSync(report, 'utf8')).toMatch(/^<!doctype html>/i);
    expect(await refusal(...argv, trace)).toContain('--report must name a file other than the trace');
    expect(await refusal(...argv, `${trace}.new`, '--decisions', `${trace}.new`)).toContain('other than the decisions');
    expect(await refusal(...argv, dirname(trace))).toContain('it is a folder');
  });
});
