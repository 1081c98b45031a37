import { gzipSync } from 'node:zlib';
import { createRandom } from '@prescale/core/simulate';
import { expect, it } from 'vitest';
import { FORMS } from './forms.fixture.js';
import { iso, read, rowsAs } from './reading.fixture.js';

const SEEDS = [
  ...FORMS,
  ['a log', rowsAs((time, value, t) => `${iso(time + t * t * 99)},GET,${value}`).join('\n')],
  ['a weighted log', rowsAs((time, value) => `{"ts":${time},"a":{"n":"${value}"}}`).join('\n'), { weight: 'a.n' }],
];
const SPLINTERS =
  '"|,|;|\t|\n|\r|\0|{|}|[|]|-|.|:|/|e999|0|9999999999999999|1970|null|__proto__|%|K|PM|\uFEFF|sep=|#'.split('|');
const OPTIONS = [
  {},
  {},
  {},
  { step: '5m' },
  { rows: 'requests' },
  { timezone: 'Australia/Lord_Howe' },
  { dateOrder: 'ymd' },
  { decimal: 'comma' },
  { column: '2' },
  { timeColumn: '1' },
];

it('reads a damaged file, or refuses it in one line', { timeout: 120_000 }, async () => {
  const random = createRandom(6);
  const below = (count) => Math.floor(random.uniform() * count);
  const pick = (list) => list[below(list.length)];
  const outcomes = { read: 0, refused: 0 };

  for (let round = 0; round < 600; round++) {
    const [name, content, options] = pick(SEEDS);
    let bytes = Buffer.from(content);
    for (let edits = 1 + below(5); edits > 0; edits--) {
      // The start of a file decides most.
      const at = below(pick([60, 300, bytes.length]));
      const insert = pick([
        Buffer.from(pick(SPLINTERS)),
        Buffer.of(below(256)),
        Buffer.from(pick(SEEDS)[1]).subarray(0, below(99)),
      ]);
      bytes = Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + pick([0, 0, 1, 1, 5, 40, 1e6]))]);
    }
    const outcome = await read(below(20) ? bytes : gzipSync(bytes), { ...options, ...pick(OPTIONS) }).catch(
      (error) => error,
    );
    const where = `round ${round}, from ${name}: ${outcome.stack}`;
    if (outcome instanceof Error) {
      expect(outcome.code, where).toBe('invalid-input');
      expect(outcome.message, where).toMatch(/^standard input[^\n]{10,2000}$/);
      outcomes.refused++;
    } else {
      const { start, stepMs, values } = outcome.trace;
      expect(Number.isInteger(start) && Number.isInteger(stepMs) && stepMs >= 1000, where).toBe(true);
      expect(
        values.some((value) => value >= 0) && !values.some((value) => value < 0 || value === Infinity),
        where,
      ).toBe(true);
      outcomes.read++;
    }
  }
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(100);
});
