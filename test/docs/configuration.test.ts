import { encodeModelFile, pretrainedWeights } from '@prescale/predictors';
import Ajv from 'ajv';
import { describe, expect, it, vi } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { tempFile } from '../../packages/cli/src/cli.fixture.js';
import { loadConfig } from '../../packages/cli/src/config/load-config.fixture.js';
import { blocksIn, read } from './manual.fixture.js';

const schema = JSON.parse(read('packages/cli/config.schema.json'));
const validate = new Ajv({ strict: true }).compile(schema);

const WORKLOAD = {
  name: 'llama',
  demand: { prometheus: { url: 'http://127.0.0.1:1', query: 'sum(demand)' } },
  backend: { hpa: { namespace: 'ml', name: 'llama' } },
  capacityPerReplica: 4,
  maxReplicas: 50,
};

/** Kubernetes' manifests, a trigger of KEDA's and Argo CD's settings. The real control plane is given the manifests. */
const isAnotherTools = (value) => value === null || Array.isArray(value) || 'apiVersion' in value || 'spec' in value;

/** A block shows a whole file, the chart's values, or some keys of a file, a workload or a demand. */
function completed(value) {
  if ('config' in value) return value.config;
  if ('prometheus' in value) return { workloads: [{ ...WORKLOAD, demand: value }] };
  const isOfFile = Object.keys(value).every((key) => key in schema.properties);
  return isOfFile ? { workloads: [WORKLOAD], ...value } : { workloads: [{ ...WORKLOAD, ...value }] };
}

const blocks = blocksIn('yaml').map((block) => ({
  ...block,
  documents: parseAllDocuments(block.code, { merge: true }),
}));
const configs = blocks.flatMap(({ place, documents }) =>
  [...documents]
    .map((document) => document.toJS())
    .filter((value) => !isAnotherTools(value))
    .map((value) => ({ place, config: completed(value) })),
);

describe("the manual's YAML", () => {
  it('is well formed', () => {
    expect(blocks.filter(({ documents }) => documents.some(({ errors }) => errors.length > 0))).toEqual([]);
  });

  it.each(configs)("passes the editors' schema: $place", ({ config }) => {
    validate(config);
    expect(validate.errors).toBeNull();
  });

  // A file with plugins is run, with its page's module, beside the loader of plugins.
  it.each(configs.filter(({ config }) => !config.plugins))('loads: $place', async ({ config }) => {
    const present = tempFile('secret', 'redis://127.0.0.1:1');
    const model = tempFile('model.json', encodeModelFile(pretrainedWeights()), present);
    const text = JSON.stringify(config, (key, value) =>
      key === 'modelFile' ? model : key.endsWith('File') ? present : value,
    );
    for (const [, name] of text.matchAll(/\$\{(\w+)\}/g)) vi.stubEnv(name, 'filled-in');
    for (const [, path] of text.matchAll(/\$\{file:(.+?)\}/g)) tempFile(path, 'filled-in', present);
    const { controller } = await loadConfig(tempFile('prescale.yaml', text, present)).finally(vi.unstubAllEnvs);
    expect(controller.loops).not.toEqual([]);
  });
});
