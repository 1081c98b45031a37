import { map, pipe } from 'rxjs';
import { expect, it } from 'vitest';
import { createLoop, graduate, stage } from '../index.js';
import { rig } from '../rig.fixture.js';

const limiting = (limits) => stage('cap', 0, (state, frame) => ({ state, frame: { ...frame, limits } }));
const nightCap = (max) => limiting([{ name: 'night', max }]);

it.each([
  ['a factory', nightCap, 'The function nightCap makes one: call it'],
  ['a factory that checks its options', graduate, /graduate threw .* call it/],
  ['a factory in a pipe', pipe(nightCap(3), nightCap, nightCap(3)), 'If it makes a stage, call it'],
  ['a function of a frame', (frame) => ({ ...frame }), 'wrap it in stage()'],
  ['an async one', async (frame) => frame.no.such, 'wrap it in stage()'],
  ['a limit', { name: 'night', max: 3 }, 'This is not a function'],
])('%s in place of a stage is refused at once', (_, mistake, words) => {
  const stages = [nightCap(3), mistake];
  expect(() => rig({ stages })).toThrow(words);
  expect(() => rig({ stages })).toThrow('stages[1] must be an RxJS operator');
  expect(() => createLoop({ pipeline: stages })).toThrow('pipeline[1] must be an RxJS operator');
});

it('refuses a stage with no first state', () => {
  expect(() => stage('cap', (state, frame) => ({ state, frame }))).toThrow('a key, a first state and a function');
});

it.each([
  ['The stage "cap" must return { state, frame }', stage('cap', 0, (_, frame) => frame)],
  ['The stage "cap" must return { state, frame }', stage('cap', 0, () => {})],
  ['with the whole frame', stage('cap', 0, (state) => ({ state, frame: { limits: [] } }))],
  ['not a promise', stage('cap', 0, async (_, frame) => frame.no.such)],
  ['must pass on the frame', map(() => {})],
  ['The limit "night" has the unknown key maxReplicas', limiting([{ name: 'night', maxReplicas: 2 }])],
  ['The max of the limit "night" is not a number', nightCap(NaN)],
  ['The max of the limit "night" is not a number', nightCap('2')],
  ['has no name', limiting([{ max: 2 }])],
  ['has no name', limiting([undefined])],
  ['not a list', limiting({ name: 'night', max: 2 })],
])('holds capacity, and says: %s', async (words, mistake) => {
  const { ticks, said } = rig({ value: 50, stages: [mistake] });
  expect(await ticks(1)).toEqual([1]);
  expect(said('tick-failed')[0].message).toContain(words);
});

it.each([undefined, Infinity])('takes a bound of %s as none', async (max) => {
  expect(await rig({ value: 50, stages: [nightCap(max)] }).ticks(1)).toEqual([5]);
});
