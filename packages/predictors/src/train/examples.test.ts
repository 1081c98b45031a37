import { expect, it } from 'vitest';
import { Examples } from './examples.js';
import { leadingTrace } from './traces.fixture.js';

const trace = leadingTrace(2);
const examplesOf = (one) => new Examples({ trace: one, timezone: 'UTC' }, ['logins'], { from: 0, to: 2000 }, 100);

it('sees nothing past the end of its stretch', () => {
  const spoilt = (values) => values.map((value, t) => (t < 2000 ? value : 1e6));
  const other = { ...trace, values: spoilt(trace.values), sides: { logins: spoilt(trace.sides.logins) } };
  expect(examplesOf(trace).rows.length).toBeGreaterThan(90);
  expect(examplesOf(other).rows).toEqual(examplesOf(trace).rows);
});

it('hides a side signal just as its absence would', () => {
  const [present, absent] = [examplesOf(trace), examplesOf({ ...trace, sides: {} })];
  const select = (examples, missing) => examples.select(examples.rows[50], [7, 2], missing);
  expect(select(present, [])).not.toEqual(select(absent, []));
  expect(select(present, [0])).toEqual(select(absent, []));
});
