import { describe, expect, it } from 'vitest';
import { file, iso, matrix, MINUTE, read, refused, START } from './reading.fixture.js';

const PODS = ['alpha', 'bravo', 'charlie', 'delta'];
const FORTY = Array(30).fill(40);
/** Half an hour of pods that have 10 each, at their own `seconds`. */
const samplesAt = (seconds, has = () => true) =>
  PODS.flatMap((pod, p) =>
    FORTY.flatMap((_, t) => (has(p, t) ? [{ pod, time: START + t * MINUTE + seconds[p] * 1000 }] : [])),
  );
const byTime = (samples) => samples.toSorted((a, b) => a.time - b.time);
const lines = (header, samples, row) => file(header, samples.map(row));
const valuesOf = (samples, name) => samples.flatMap(({ pod, time }) => (pod === name ? [[time / 1000, '10']] : []));
const FORMS = Object.entries({
  'long CSV': (all) => lines('Series;Time;Value', all, ({ pod, time }) => `${pod};${iso(time)};10`),
  'long CSV in order of time': (all) => lines('time,app,rps', byTime(all), ({ pod, time }) => `${iso(time)},${pod},10`),
  'wide CSV': (all) =>
    lines(`time,${PODS}`, byTime(all), ({ pod, time }) => [time, ...PODS.map((one) => (one === pod ? 10 : ''))]),
  'Prometheus JSON': (all) =>
    JSON.stringify(matrix(...PODS.map((pod) => ({ metric: { pod }, values: valuesOf(all, pod) })))),
});
const OWN = [3, 18, 33, 48];

describe.each(FORMS)('pods that are sampled at their own seconds, as %s', (_, write) => {
  const sumOf = async (samples, options) => [...(await read(write(samples), { column: '*', ...options })).trace.values];

  it.each([[OWN], [[3, 6, 7, 59]], [[0, 10, 29, 31]]])('are aligned, and then added: %j', async (seconds) => {
    expect(await sumOf(samplesAt(seconds))).toEqual(FORTY);
    expect(await sumOf(samplesAt(seconds), { column: PODS.join('+'), step: '1m' })).toEqual(FORTY);
    expect(await sumOf(samplesAt(seconds), { step: '5m' })).toEqual(FORTY.slice(0, 6));
    expect(await sumOf(samplesAt(seconds), { column: 'bravo' })).toEqual(FORTY.map(() => 10));
  });

  it('are not merged unasked', async () => {
    expect(await refused(write(samplesAt(OWN)))).toMatch(/alpha.*bravo.*charlie.*delta.* --column '\*'/);
  });

  it('keep their value through a missed sample, unless gaps are zeros', async () => {
    const samples = samplesAt(OWN, (pod, t) => t !== 20 && (pod !== 1 || t !== 7));
    expect(await sumOf(samples)).toEqual(FORTY.with(20, NaN));
    expect(await sumOf(samples, { gaps: 'zero' })).toEqual(FORTY.with(20, 0).with(7, 30));
    expect((await read(write(samples), { column: '*' })).warnings.join()).toMatch(/in 1 step of the sum.*T11:07/);
  });

  it('add nothing before they start, after they end, or while they are long away', async () => {
    const samples = samplesAt(OWN, (pod, t) => [t < 2, t >= 2, t < 5 || t >= 20, true][pod]);
    expect(await sumOf(samples)).toEqual(FORTY.map((_, t) => (t < 5 || t >= 20 ? 30 : 20)));
  });
});

it('fills the steps that the ends of the export cut', async () => {
  const cut = samplesAt(OWN).filter(({ time }) => time > START + 20_000 && time < START + 29.4 * MINUTE);
  expect([...(await read(FORMS[0][1](cut), { column: '*' })).trace.values]).toEqual(FORTY);
});

it('reads pods that follow one another as one series, and says so', async () => {
  const { trace, warnings } = await read(FORMS[0][1](samplesAt([0, 0, 0, 0], (pod, t) => t >> 3 === pod)));
  expect([trace.values.length, warnings]).toEqual([30, [expect.stringMatching(/4 names in "Series" follow one/)]]);
});

it('adds series that are sampled at different rates', async () => {
  const rowsOf = (pod, stepMs) =>
    Array.from({ length: 600_000 / stepMs }, (_, t) => `${START + (t + 0.7) * stepMs},${pod},10`);
  const { trace } = await read(file('time,pod,value', [...rowsOf('a', 15_000), ...rowsOf('b', MINUTE)]), {
    column: '*',
  });
  expect(new Set(trace.values)).toEqual(new Set([20]));
});

it('tells numbered series apart, and does not add different measures', async () => {
  const csv = lines('time,gpu,rps,load', samplesAt(OWN), ({ pod, time }) => `${time},${PODS.indexOf(pod)},10,0.5`);
  expect(await refused(csv, { column: '*' })).toMatch(/would add several measures/);
  expect(await refused(csv, { column: 'rps' })).toMatch(/--column '\*rps\*'/);
  expect([...(await read(csv, { column: '*rps' })).trace.values]).toEqual(FORTY);
});

describe('an empty cell of a wide table', () => {
  const sumOf = (rows) => read(file('time,a,b', rows), { column: 'a+b' });
  const warning = expect.stringMatching(/in 1 step of the sum.*T11:07.*"b" is empty and adds nothing/);

  it.each([
    ['shares its rows', (time, b) => [`${time},30,${b}`]],
    ['has rows of its own', (time, b) => [`${time},30,`, `${time},,${b}`]],
    ['has its own second', (time, b) => [`${time},30,`, `${time + 20_000},,${b}`]],
  ])('adds nothing, where the column %s', async (_, rowsAt) => {
    const { trace, warnings } = await sumOf(FORTY.flatMap((_, t) => rowsAt(START + t * MINUTE, t === 7 ? '' : 10)));
    expect([[...trace.values], warnings]).toEqual([FORTY.with(7, 30), [warning]]);
  });

  it('leaves a gap if the whole row is empty', async () => {
    const { trace } = await sumOf(FORTY.map((_, t) => `${START + t * MINUTE},${t === 7 ? ',' : '30,10'}`));
    expect([...trace.values]).toEqual(FORTY.with(7, NaN));
  });
});

it.each(FORMS)('leaves out the edges of an outage that all series share, as %s', async (_, write) => {
  const samples = samplesAt(OWN).filter(({ time }) => time < START + 10.4 * MINUTE || time > START + 20.4 * MINUTE);
  expect([...(await read(write(samples), { column: '*' })).trace.values]).toEqual([...FORTY].fill(NaN, 10, 21));
});

it.each([
  ['start over', samplesAt(OWN)],
  ['take turns', byTime(samplesAt([3, 6, 7, 59]))],
])('warns of series with no names, whose times %s', async (_, samples) => {
  const { warnings } = await read(lines('time,value', samples, ({ time }) => `${iso(time)},10`));
  expect(warnings).toContainEqual(expect.stringMatching(/times look like those of several series/));
});
