import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { tempFile } from '../cli.fixture.js';
import { DAMAGED_MODEL, MODEL } from '../model.fixture.js';
import { loadConfig } from './load-config.fixture.js';

const CONFIG = `workloads:
  - &llama
    name: llama
    demand:
      prometheus:
        url: http://127.0.0.1:1
        query: sum(demand)
    backend:
      hpa: { namespace: ml, name: llama }
    capacityPerReplica: 4
    maxReplicas: 50
`;
const QUERY = 'query: sum(demand)';
const added = (line) => `${CONFIG}    ${line}\n`;
const besideQuery = (line) => CONFIG.replace(QUERY, `${QUERY}\n        ${line}`);
const second = (name, target) =>
  `  - <<: *llama\n    name: ${name}\n    backend: { hpa: { namespace: ml, name: ${target} } }\n`;

const loadWorkloads = async (file) => (await loadConfig(file)).controller.loops;
const load = (content) => loadWorkloads(tempFile('prescale.yaml', content));
const names = async (content) => (await load(content)).map(({ name }) => name);

async function fault(content) {
  const error = await load(content).catch((error) => error);
  expect(error).toMatchObject({ code: 'invalid-input', message: expect.not.stringContaining('\n') });
  return error.message.replace(/^.*prescale\.yaml[,:] /, '');
}

describe('a configuration file', () => {
  it.each([
    ['as it is', CONFIG],
    ['from Windows', `\uFEFF${CONFIG.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\uFEFF${CONFIG}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(`\uFEFF${CONFIG}`, 'utf16le').swap16()],
    ['with a Latin-1 comment', Buffer.from(`# café\n${CONFIG}`, 'latin1')],
  ])('loads %s', async (_, content) => {
    expect(await names(content)).toEqual(['llama']);
  });

  it('takes a bare off for the mode, not for false', async () => {
    expect((await load(added('mode: off')))[0].mode).toBe('off');
  });

  it.each(['holtWinters', '{ seasonalNaive: { period: week } }', '{ lastValue: {} }'])(
    'takes the predictor %s',
    async (predictor) => {
      expect(await names(added(`predictor: ${predictor}`))).toEqual(['llama']);
    },
  );

  it('finds a model in its own folder, and refuses a damaged one by name', async () => {
    const config = tempFile('prescale.yaml', added('predictor: { auto: { modelFile: models/llama.json } }'));
    tempFile('models/llama.json', MODEL, config);
    expect(await loadWorkloads(config)).toHaveLength(1);
    tempFile('models/llama.json', Buffer.from(`\uFEFF${MODEL}`, 'utf16le'), config);
    expect(await loadWorkloads(config)).toHaveLength(1);
    const model = tempFile('models/llama.json', DAMAGED_MODEL, config);
    await expect(loadWorkloads(config)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringContaining(
        `line 12: workloads[0].predictor.auto.modelFile cannot be used: ${model} is damaged`,
      ),
    });
  });

  it('lets hundreds of workloads share an anchor', async () => {
    const others = Array.from({ length: 300 }, (_, i) => second(`m${i}`, `m${i}`));
    expect(await names(CONFIG + others.join(''))).toHaveLength(301);
  });

  it('loads as the manual shows it', async () => {
    const manual = readFileSync(new URL('../../../../docs/reference/options.md', import.meta.url), 'utf8');
    expect(await names(/```yaml\n(.*?)```/s.exec(manual)[1])).toEqual(['llama', 'embedder']);
  });

  it.each([
    ['', /^line 1: workloads is required, and must be a list/],
    ['- name: llama', /^line 1: the file must be an object with keys from workloads/],
    [
      added('lead: 10'),
      /^line 12: workloads\[0\]\.lead must be a duration with a unit, from 1s to 6h, or auto, not 10$/,
    ],
    [added('laed: 10m'), /^line 12: workloads\[0\]\.laed is not an option\. Did you mean lead\?/],
    [added('minReplicas: 60'), /^line 11: workloads\[0\]\.maxReplicas must be at least minReplicas \(60\)/],
    [added('predictor: best'), /^line 12: .*predictor must be one of auto, lastValue, quantileRegression/],
    [added('predictor: { auto: { model: a } }'), /^line 12: .*predictor\.auto\.model is not an option/],
    [added('predictor: { holtWinters: { modelFile: a } }'), /^line 12: .*modelFile is not an option/],
    [added('predictor: { biLstm: { modelFile: a } }'), /^line 12: .*modelFile cannot be used: .* no such file/],
    [added('predictor:'), /^line 12: .*predictor must be/],
    [added('drainTime: 5m'), /^line 12: .*drainTime is only for a source of kind backlog/],
    [CONFIG.replace('    maxReplicas: 50\n', ''), /^line 3: workloads\[0\]\.maxReplicas is required/],
    [CONFIG.replace('hpa:', 'vpa:'), /^line 9: .*backend\.vpa is not an option.*hpa, scale/],
    [CONFIG.replace('hpa: {', 'scale: { kind: Model,'), /^line 9: .*backend\.scale\.apiVersion is required unless/],
    [
      besideQuery('bearerToken: a\n        bearerTokenFile: b'),
      /^line 9: .*prometheus\.bearerTokenFile and bearerToken/,
    ],
    [besideQuery('bearerTokenFile: absent'), /^line 8: .*\.bearerTokenFile must name a readable file: no such file/],
    [besideQuery('caFile: .'), /^line 8: .*prometheus\.caFile must name a readable file: it is a folder/],
    [CONFIG + second('llama', 'other'), /^line 13: workloads\[1\]\.name repeats the name llama of line 3/],
    [CONFIG + second('other', 'llama'), /^line 14: workloads\[1\]\.backend repeats the HPA ml\/llama of line 8/],
    [added('maxReplicas: 5'), /^line 12: a key is given twice/],
    [`${CONFIG}\tlead: 5m\n`, /^line 12: a tab/],
    [`${CONFIG}---\n${CONFIG}`, /^line 12: a second document/],
    [Buffer.from(CONFIG.replace('(demand)', '(demand{city="Köln"})'), 'latin1'), /^line 7: this is not UTF-8/],
    [CONFIG.replace('name: ', 'name:\u00A0'), /^line 3: there is a no-break space/],
    [added('<<: 5'), /^its aliases cannot be expanded/],
    [`# ${'x'.repeat(5_000_000)}`, /^a configuration may be up to 4 MB$/],
  ])('names the line, the field and what is valid (%#)', async (content, expected) => {
    expect(await fault(content)).toMatch(expected);
  });

  it.each([
    'bearerToken: "hunter2',
    'bearerToken: "\\xhunter2"',
    'bearerToken: *hunter2',
    'bearerToken: !hunter2',
    'bearerToken: |hunter2',
    'bearerToken: a: hunter2',
    'bearerToken: {{ hunter2 }}',
    'bearerToken: [hunter2]',
    'bearerToken:hunter2',
    'basicAuth: hunter2',
    'basicAuth: { username: a, password:hunter2 }',
    'basicAuth: { username: a, password: b,hunter2 }',
    'basicAuth: { me: hunter2 }',
    'basicAuth: { username: a, hunter2: b }',
    'headers: { Bearer hunter2: 1 }',
    'bearerTokenFile: hunter2',
  ])('never quotes the secret in %s', async (line) => {
    const message = await fault(besideQuery(line));
    expect(message).toMatch(/^line 8: /);
    expect(message).not.toContain('hunter2');
  });
});

it("takes a node group of EKS as a pool's backend, and names the line of its mistake", async () => {
  const withPool = (fields) =>
    `${CONFIG}pools:\n  - { name: l4, maxNodes: 9, backend: { asg: { region: us-east-1, ${fields} } } }\n`;
  expect(await names(withPool('cluster: prod, nodeGroup: l4'))).toContain('llama');
  expect(await fault(withPool('nodeGroup: l4'))).toMatch(/^line \d+: .*asg\.cluster is required with nodeGroup/);
});

describe('a spill', () => {
  const group = (zone) => `{ mig: { project: acme-prod, zone: ${zone}, name: workers } }`;
  const spillOver = (...backends) =>
    CONFIG.replace(/hpa: .*/, `spill:\n        backends:${backends.map((one) => `\n          - ${one}`).join('')}`);

  it('takes any backends', async () => {
    const pool = '{ ack: { region: cn-beijing, clusterId: c1, nodePoolId: np1 } }';
    expect(await names(spillOver(group('us-east1-b'), pool))).toEqual(['llama']);
  });

  it('takes tiers, and names the line of a fault in one', async () => {
    const tier = (name, backend = group(`us-east1-${name}`)) => `{ name: ${name}, price: 1, backend: ${backend} }`;
    const tiersOf = (...tiers) => spillOver(...tiers).replace('backends:', 'tiers:');
    expect(await names(tiersOf(tier('a'), tier('b')))).toEqual(['llama']);
    expect(await fault(tiersOf(tier('a'), tier('b', '{ mig: {} }')))).toMatch(/^line 12: .*tiers\[1\]\.backend\.mig/);
    expect(await fault(tiersOf(tier('a'), tier('b', group('us-east1-a'))))).toMatch(
      /^line 12: .*repeats .* of line 11/,
    );
    expect(await fault(tiersOf(tier('a'), tier('a', group('us-east1-b'))))).toMatch(/^line 12: .*name repeats a/);
  });

  it('names the line of a bad backend, and of one that is repeated', async () => {
    expect(await fault(spillOver(group('us-east1-b'), '{ mig: { project: acme-prod } }'))).toMatch(
      /^line 12: .*\[1\]\.mig/,
    );
    expect(await fault(spillOver(group('us-east1-b'), group('us-east1-b')))).toMatch(
      /^line 12: .*repeats .* of line 11/,
    );
  });
});
