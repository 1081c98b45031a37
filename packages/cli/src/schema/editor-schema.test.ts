import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { prescale, tempFile } from '../cli.fixture.js';
import { editorSchema } from './editor-schema.js';
import { loadConfig } from '../config/load-config.fixture.js';

const schema = JSON.parse(editorSchema());
const validate = new Ajv({ strict: true }).compile(schema);
const prometheus = { url: 'http://127.0.0.1:1', query: 'sum(demand)' };
const workload = {
  name: 'llama',
  demand: { prometheus },
  backend: { hpa: { namespace: 'ml', name: 'llama' } },
  capacityPerReplica: 4,
  maxReplicas: 50,
};
const withKeys = (keys) => ({ workloads: [{ ...workload, ...keys }] });
const load = (config) => loadConfig(tempFile('prescale.yaml', JSON.stringify(config)));

describe('prescale schema', () => {
  it('prints the committed copy. After a change of options, run this file with -u', async () => {
    await expect((await prescale('schema')).stdout).toMatchFileSnapshot('../../config.schema.json');
  });

  it.each([
    [{ lead: 'auto' }, true],
    [{ lead: '1h30m', interval: '1.5s', timezone: 'America/Port-au-Prince' }, true],
    [{ predictor: 'holtWinters' }, true],
    [{ predictor: { seasonalNaive: { period: 'week' } } }, true],
    [{ lead: 10 }, false],
    [{ lead: '10 minutes' }, false],
    [{ interval: 'auto' }, false],
    [{ predictor: 'best' }, false],
    [{ predictor: { seasonalNaive: { period: 'year' } } }, false],
    [{ maxReplicas: '50' }, false],
    [{ backend: {} }, false],
    [{ demand: { prometheus: { ...prometheus, url: 'prometheus:9090' } } }, false],
  ])('agrees with the loader on %j', async (keys, isValid) => {
    expect(validate(withKeys(keys))).toBe(isValid);
    expect(await load(withKeys(keys)).then(Boolean, () => false)).toBe(isValid);
  });

  it('takes a reference for any value', () => {
    const demand = { prometheus: { ...prometheus, url: '${URL}' } };
    expect(validate(withKeys({ demand, maxReplicas: '${MOST}', lead: '${file:lead}', mode: '${MODE}' }))).toBe(true);
  });
});

describe('a misspelt key', () => {
  it('has no object to hide in', () => {
    const open = Object.entries(schema.definitions).filter(
      ([, one]) => one.type === 'object' && !('additionalProperties' in one),
    );
    // The keys of these two are the names of any resources.
    expect(open.map(([name]) => name).sort()).toEqual(['allocatable', 'requests']);
  });

  it.each([
    [{ worklaods: [workload] }, 'workloads'],
    [{ ...withKeys(), server: { prot: 1 } }, 'port'],
    [{ ...withKeys(), store: { filestore: { folder: 'a' } } }, 'fileStore'],
    [{ ...withKeys(), ownership: { leases: { namspace: 'a' } } }, 'namespace'],
    [{ ...withKeys(), budgets: [{ name: 'a', gpu: 1 }] }, 'gpus'],
    [withKeys({ predictor: { seasonalNaive: { perod: 'week' } } }), 'period'],
    [withKeys({ predictor: { bilstm: {} } }), 'biLstm'],
    [withKeys({ events: [{ nmae: 'launch' }] }), 'name'],
    [withKeys({ demand: { prometheus: { ...prometheus, basicAuth: { usernme: 'a' } } } }), 'username'],
  ])('gets a suggestion (%#)', async (config, meant) => {
    await expect(load(config)).rejects.toThrow(`Did you mean ${meant}?`);
    expect(validate(config)).toBe(false);
  });
});
