import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { tempFile } from '../cli.fixture.js';

/** The built core. Tests run its source, so a module that imports this has a second copy. */
export const CORE = new URL('../../../core/dist/index.js', import.meta.url).href;
export const RXJS = import.meta.resolve('rxjs');

/** A module with a plugin of each kind. The backend and the store keep what they have in files. */
export const ACME = `
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { atLeast, PrescaleError, stage, withSchema } from '${CORE}';
const options = (properties) => ({ type: 'object', required: Object.keys(properties).slice(0, 1), properties });
const [text, number] = [{ type: 'string' }, { type: 'number', minimum: 0 }];

export const backends = {
  counter: withSchema(options({ countFile: text, token: { ...text, writeOnly: true } }), ({ countFile, token }) => ({
    async observe() {
      if (token) throw new PrescaleError('permission-denied', 'the token ' + token + ' is refused');
      const count = existsSync(countFile) ? Number(readFileSync(countFile)) : 1;
      return { requested: count, desired: count, ready: count, starting: 0 };
    },
    scaleTo: async (count) => (writeFileSync(countFile, String(count)), { accepted: count }),
  })),
};
export const sources = {
  constant: withSchema(options({ value: number }), ({ value }) => ({
    kind: 'arrivals',
    read: async ({ now }) => ({ time: now, value }),
  })),
  recorded: withSchema(options({ value: number }), ({ value }) => ({
    kind: 'arrivals',
    read: async ({ now }) => ({ time: now, value }),
    history: async ({ from, to, stepMs }) =>
      Array.from({ length: (to - from) / stepMs + 1 }, (_, i) => ({ time: from + i * stepMs, value })),
  })),
};
export const predictors = {
  timesLast: withSchema({ type: 'object', properties: { by: { ...number, default: 1.25 } } }, ({ by }) => ({
    name: 'times-last',
    create: ({ horizonsMs, quantiles }) => ({
      learn: () => [],
      forecast: (history) => ({ values: horizonsMs.map(() => quantiles.map(() => by * history.at(history.last))) }),
    }),
  })),
};
export const stages = {
  keepWarm: withSchema(options({ replicas: { type: 'integer' } }), ({ replicas }) =>
    stage('keep-warm', null, (state, frame) => ({ state, frame: { ...frame, plan: atLeast(frame.plan, replicas, 'warm') } })),
  ),
};
export const stores = {
  oneFile: withSchema(options({ file: text }), ({ file }) => ({
    load: async () => (existsSync(file) ? readFileSync(file) : undefined),
    save: async (key, bytes) => writeFileSync(file, bytes),
  })),
};
`;

/** Its demand needs five replicas. */
export const WORKLOAD = {
  name: 'llama',
  demand: { constant: { value: 35 } },
  backend: { counter: { countFile: 'count' } },
  capacityPerReplica: 10,
  maxReplicas: 50,
  predictor: 'lastValue',
};

/** A configuration in a folder of its own, with `acme.mjs` and these other files beside it. */
export function project(config: object = {}, files: Record<string, string> = {}) {
  const file = tempFile('prescale.yaml', stringify({ plugins: ['./acme.mjs'], workloads: [WORKLOAD], ...config }));
  for (const [name, text] of Object.entries({ 'acme.mjs': ACME, ...files })) tempFile(name, text, file);
  const pathOf = (name: string) => join(dirname(file), name);
  return { file, pathOf, read: (name: string) => readFileSync(pathOf(name), 'utf8') };
}
