import { expect, it } from 'vitest';
import { FLOOR_ANNOTATION, floorOf, ORIGINAL_ANNOTATION } from './floor.js';

it.each([
  [undefined, undefined, 8, 'none'],
  ['2', '8', 2, 'intact'],
  ['0', '8', 0, 'intact'],
  ['2', undefined, 2, 'intact'],
  ['2', 'eight', 2, 'intact'],
  ['2', '12', 8, 'overruled'],
  ['2', '5', 8, 'overruled'],
  [undefined, '8', 8, 'damaged'],
  ...['', 'two', '-1', '1.5', '0x2', '9'].map((original) => [original, '8', 8, 'damaged']),
])('a floor of 8 with the original %j and the record %j has the minimum %i', (stored, written, original, record) => {
  const annotations = JSON.parse(JSON.stringify({ [ORIGINAL_ANNOTATION]: stored, [FLOOR_ANNOTATION]: written }));
  const hpa = { metadata: { annotations }, spec: { minReplicas: 8, maxReplicas: 20 } };
  expect(floorOf(hpa)).toEqual({ present: 8, original, max: 20, record });
});

it('takes a minimum that is back at the original for a revert', () => {
  const annotations = { [ORIGINAL_ANNOTATION]: '2', [FLOOR_ANNOTATION]: '8' };
  const floor = floorOf({ metadata: { annotations }, spec: { minReplicas: 2, maxReplicas: 20 } });
  expect(floor).toEqual({ present: 2, original: 2, max: 20, record: 'reverted', reverted: 8 });
});
