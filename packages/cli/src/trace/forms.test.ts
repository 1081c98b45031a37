import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { prescale, tempFile } from '../cli.fixture.js';
import { READING_FLAGS } from './flags.js';
import { FORMS } from './forms.fixture.js';
import { CLEAN, iso, MINUTE, read, START, TRACE } from './reading.fixture.js';

async function decisionsOf(content, options = {}) {
  const trace = tempFile('trace', content);
  const flags = Object.entries(options).flatMap(([key, value]) => [READING_FLAGS[key]?.name ?? `--${key}`, value]);
  const fixed = ['--capacity=100', '--predictor=last-value', '--warmup=0s', '--decisions', `${trace}.csv`];
  const { status, stderr } = await prescale('backtest', trace, ...fixed, ...flags);
  expect(status, stderr).toBe(0);
  return readFileSync(`${trace}.csv`, 'utf8');
}

describe('each form of a file', () => {
  let clean;

  it.each(FORMS)('gives the clean trace and decisions: %s', async (_, content, options) => {
    expect((await read(content, options)).trace).toEqual(TRACE);
    expect(await decisionsOf(content, options)).toBe((clean ??= await decisionsOf(CLEAN)));
  });

  it('gives the decisions of the rate, if it is a log', async () => {
    const counts = Array.from({ length: 30 }, (_, t) => (t === 9 ? 0 : 20 + ((t * 7) % 11)));
    const times = counts.flatMap((count, t) =>
      Array.from({ length: count }, (_, i) => START + Math.floor((t + i / count) * MINUTE)),
    );
    const rates = await decisionsOf(
      counts.map((count, t) => `${iso(START + t * MINUTE)},${(count * 900) / 60}`).join('\n'),
    );
    const csv = `time,tokens\n${times.map((time) => `${iso(time)},900`).join('\n')}`;
    const lines = times.map((ts) => JSON.stringify({ ts, usage: { tokens: 900 } })).join('\n');
    expect(await decisionsOf(csv, { weight: 'tokens' })).toBe(rates);
    expect(await decisionsOf(lines, { weight: 'usage.tokens' })).toBe(rates);
  });

  it('has nothing to say of the clean file', async () => {
    expect(await read(CLEAN)).toEqual({ trace: TRACE, label: 'value', recorded: {}, warnings: [] });
  });

  it('is the same a byte at a time', async () => {
    expect((await read(Buffer.from(`\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le'), {}, 1)).trace).toEqual(TRACE);
  });
});
