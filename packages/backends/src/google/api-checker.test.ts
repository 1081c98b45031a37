import { expect, it } from 'vitest';
import { loadApiChecker } from './api-checker.fixture.js';

const checker = loadApiChecker('compute.v1');
const at = (rest) => new URL(`http://127.0.0.1/compute/v1/projects/p/zones/z/instanceGroupManagers/g${rest}`);

it.skipIf(!checker)('finds what departs from the API description (needs PRESCALE_REFERENCE_DIR)', () => {
  expect(checker.request('POST', at('/resize?size=3'))).toEqual([]);
  expect(checker.request('GET', at('/listManagedInstances'))).toEqual([expect.stringContaining('not in the API')]);
  expect(checker.request('POST', at('/resize?count=3'))).toEqual(['?size is missing', '?count is unknown']);
  expect(checker.request('POST', at('/resize?size=x'), {})).toEqual([
    '?size is not int32',
    expect.stringContaining('takes no body'),
  ]);
  expect(checker.request('PATCH', at(''), { updatePolicy: { type: 'EAGER' }, size: 1 })).toEqual([
    'request.updatePolicy.type cannot be EAGER',
    'request.size is unknown',
  ]);
  expect(checker.answer('GET', at(''), { id: 1, versions: [{ name: 2 }] })).toEqual([
    'answer.id is not uint64',
    'answer.versions[0].name is not string',
  ]);
});
