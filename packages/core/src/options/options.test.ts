import { expect, it } from 'vitest';
import { checkOptions, isPrescaleError, lastValue, PrescaleError } from '../index.js';
import { resolveSizing } from '../internal/index.js';
import { fakeSource, MINUTE, rig } from '../rig.fixture.js';

it('has the documented defaults', () => {
  expect(resolveSizing({})).toMatchObject({
    leadMs: 10 * MINUTE,
    minReplicas: 1,
    targetUtilization: 0.7,
    quantile: 0.95,
    releaseQuantile: 0.98,
    scaleUpPerMinute: 20,
    burstScaleUpPerMinute: 60,
    releaseAfterMs: 5 * MINUTE,
    timezone: 'UTC',
  });
});

it.each([
  [{ lead: 600 }, 'lead must be a duration with a unit, from 1s to 6h, or auto, not 600'],
  [{ lead: '7h' }, 'lead must be a duration with a unit, from 1s to 6h, or auto, not "7h"'],
  [{ maxReplica: 5 }, 'maxReplica is not an option. Did you mean maxReplicas?'],
  [{ maxReplicas: undefined }, 'maxReplicas is required, and must be a whole number from 1'],
  [{ minReplicas: 9, maxReplicas: 3 }, 'maxReplicas must be at least minReplicas (9), not 3'],
  [{ targetUtilization: 70 }, 'targetUtilization must be a number above 0 up to 1, not 70'],
  [{ releaseQuantile: 0.9 }, 'releaseQuantile must be at least quantile (0.95), not 0.9'],
  [{ capacityPerReplica: NaN }, 'capacityPerReplica must be a number above 0, not NaN'],
  [{ capacityPerReplica: undefined }, 'capacityPerReplica is required'],
  [{ timezone: 'Berlin' }, 'timezone must be an IANA time zone'],
  [{ predictor: lastValue }, 'predictor must be a predictor: an object with create(). This is a function: call it'],
  [{ backend: {} }, 'backend must be a backend: an object with observe() and scaleTo()'],
  [{ store: {} }, 'store must be a state store'],
  [{ stages: [{}] }, 'stages[0] must be an RxJS operator'],
  [{ drainTime: '1m' }, 'drainTime is only for a source of kind backlog'],
  [{ demand: fakeSource(1, 'load') }, 'demand.kind must be one of arrivals, concurrency, utilization, backlog'],
  [{ demands: { gpu: { source: fakeSource(1) } } }, 'demands.gpu.capacityPerReplica is required'],
  [{ demand: fakeSource(1, 'utilization'), minReplicas: 0 }, 'nothing could wake the workload from zero'],
])('refuses %o', (options, message) => {
  expect(() => rig(options)).toThrow(
    expect.objectContaining({ code: 'invalid-options', message: expect.stringContaining(message) }),
  );
});

it('never quotes a secret', () => {
  const schema = { type: 'object', properties: { pin: { type: 'string', writeOnly: true } } };
  expect(() => checkOptions(schema, { pin: 1234 })).toThrow(/^pin must be text$/);
});

it.each([
  [false, { hunter2: 'x' }, 'login has a key that is not an option. Valid options: user'],
  [false, { usr: 'x' }, 'login has a key that is not an option. Did you mean user? Valid options: user'],
  [{ type: 'string' }, { hunter2: 1 }, 'login has a value that is not valid. Each must be text'],
  [
    { type: 'object', required: ['id'] },
    { hunter2: {} },
    'login has a value that is not valid. Each must be an object',
  ],
])('never names a key inside a secret (%#)', (additionalProperties, given, message) => {
  const login = { type: 'object', writeOnly: true, properties: { user: {} }, additionalProperties };
  expect(() => checkOptions({ type: 'object', properties: { login } }, { login: given })).toThrow(
    expect.objectContaining({ message, path: ['login'] }),
  );
});

it('recognises an error from another copy of core', () => {
  const foreign = Object.assign(new Error(), { code: 'quota', [Symbol.for('prescale.error')]: true });
  const errors = [foreign, new PrescaleError('quota', ''), new PrescaleError('timeout', ''), { code: 'quota' }];
  expect(errors.map((error) => isPrescaleError(error, 'quota'))).toEqual([true, true, false, false]);
});
