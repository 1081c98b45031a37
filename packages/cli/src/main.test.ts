import { describe, expect, it } from 'vitest';
import { prescale } from './cli.fixture.js';

describe('usage', () => {
  it.each([
    [['--help'], /demo.*backtest.*run/s],
    [['help', 'run'], /--dry-run/],
    [['--version'], /^\d+\.\d+\.\d+\n$/],
  ])('answers %j on standard output', async (argv, expected) => {
    expect(await prescale(...argv)).toEqual({ status: 0, stdout: expect.stringMatching(expected), stderr: '' });
  });

  it.each([
    [[], /Usage: prescale/],
    [['backtset'], /unknown command 'backtset'.*Did you mean backtest.*demo, backtest, run/s],
    [['backtest'], /missing required argument 'trace'.*CSV file/s],
    [['backtest', 'a.csv', '--capacty', '1'], /unknown option '--capacty'.*Did you mean --capacity.*--lead/s],
    [['backtest', 'a.csv', '--capacity'], /'--capacity <number>' argument missing/],
    [['schema', 'a.yaml', 'b.yaml'], /too many arguments.*It takes \[config\]/s],
    [['run', 'a.yaml', 'b.yaml'], /too many arguments.*--once, --dry-run/s],
  ])('refuses %j, and says what is valid', async (argv, expected) => {
    expect(await prescale(...argv)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(expected) });
  });
});
