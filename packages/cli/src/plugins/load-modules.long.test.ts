import { writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { jsonLines, spawnBin, tempFile } from '../cli.fixture.js';
import { eventually, replace, watchRun } from '../run/running.fixture.js';
import { ACME, project, WORKLOAD } from './plugins.fixture.js';

// The built command line, as the test runner's own `import` is not Node's.
const prescale = (...argv) => spawnBin(argv, { TOKEN: 'from-the-environment' }).finished;
const withKeys = (keys) => ({ workloads: [{ ...WORKLOAD, ...keys }] });

async function decisionOf(file) {
  const { status, stdout, stderr } = await prescale('run', file, '--once');
  expect(status, stderr).toBe(0);
  return jsonLines(stdout)[0];
}

async function refusalOf(config, files) {
  const { status, stdout, stderr } = await prescale('check', project(config, files).file);
  expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^error: .*prescale\.yaml, line \d+: .*\n$/);
  return stderr;
}

/** The catalog of one source that reads `value`, with a schema attached by hand. */
const sources = (value, name = 'other') =>
  `{ ${name}: Object.assign(() => ({ kind: 'arrivals', read: async ({ now }) => ({ time: now, value: ${value} }) }), { schema: { type: 'object' } }) }`;

describe('the plugins of a module', () => {
  it('are checked, run and exported from, one of each kind', async () => {
    const keys = { predictor: { timesLast: { by: 2 } }, stages: [{ keepWarm: { replicas: 12 } }] };
    const { file, read } = project({ ...withKeys(keys), store: { oneFile: { file: 'snapshot' } } });
    const checked = await prescale('check', file);
    expect(checked).toMatchObject({ status: 0, stdout: expect.stringMatching(/demand: 35 .*backend: 1 requested/s) });

    const demands = { demand: { observed: 35, forecast: 70 } };
    expect(await decisionOf(file)).toMatchObject({ demands, desired: 12, reason: 'warm', outcome: 'scaled' });
    expect(read('count')).toBe('12');
    expect(read('snapshot')).not.toBe('');
    expect((await prescale('export', file)).stdout).toMatch(/^timestamp,value\n.*Z,35\n$/);
  });

  it('may stand within spill', async () => {
    const backends = ['a', 'b'].map((countFile) => ({ counter: { countFile } }));
    const { file, read } = project(withKeys({ backend: { spill: { backends } } }));
    expect(await decisionOf(file)).toMatchObject({ requested: 2, desired: 5 });
    expect(read('a')).toBe('4');
  });

  it.each(['written-in-the-file', '${TOKEN}'])('keep their error codes, and not the secret %s', async (token) => {
    const { file } = project(withKeys({ backend: { counter: { countFile: 'count', token } } }));
    for (const { status, stdout, stderr } of await Promise.all([
      prescale('run', file, '--once'),
      prescale('check', file, '--json'),
    ])) {
      expect(status).toBe(1);
      expect(stdout).toMatch(/"permission-denied",\s*"message": ?"the token (\*\*\*|\$\{TOKEN\}) is refused/);
      expect(stdout + stderr).not.toMatch(/written-in|from-the/);
    }
  });

  it('are followed through reloads, which disturb no workload that is unchanged', async () => {
    const workload = { ...WORKLOAD, interval: '1d' };
    const { file, pathOf, read } = project({ workloads: [workload] }, { 'late.mjs': 'throw new Error("not yet")' });
    const { events, status } = await watchRun(spawnBin(['run', file, '--listen=127.0.0.1:0']).output);
    await eventually(async () => expect((await status('llama')).outcome).toBe('scaled'));
    const before = await status('llama');

    const second = { ...workload, name: 'b', demand: { other: {} }, backend: { counter: { countFile: 'b' } } };
    const list = (module) => replace(file, { plugins: ['./acme.mjs', module], workloads: [workload, second] });
    list('./late.mjs');
    await eventually(() => expect(events('reload-failed')[0].message).toContain('failed as it loaded: not yet'));
    writeFileSync(pathOf('late.mjs'), `export const sources = ${sources(21)}`);
    list('./late.mjs');
    await eventually(() => expect(read('b')).toBe('3'));
    expect(await status('llama')).toEqual(before);

    list(tempFile('newer.mjs', `export const sources = ${sources(49)}`, file));
    await eventually(() => expect(read('b')).toBe('7'));
  });
});

describe('a module is found', () => {
  const [esm, cjs] = [`export const sources = ${sources(21)}`, `module.exports = { ...{ sources: ${sources(21)} } }`];
  const pack = (folder, manifest, main, text) => ({
    [`${folder}/package.json`]: JSON.stringify({ name: '@acme/other', ...manifest }),
    [`${folder}/${main}`]: text,
  });
  const installed = 'node_modules/@acme/other';

  it.each([
    ['an ES package', '@acme/other', pack(installed, { exports: { import: './a.mjs' } }, 'a.mjs', esm)],
    ['a part of one', '@acme/other/part', pack(installed, { exports: { './part': './a.mjs' } }, 'a.mjs', esm)],
    ['a CommonJS package', '@acme/other', pack(installed, { exports: { require: './a.js' } }, 'a.js', cjs)],
    ['a folder with exports', './other', pack('other', { exports: { import: './a.mjs' } }, 'a.mjs', esm)],
    ['a folder with an index', './other', { 'other/index.js': cjs }],
    ['a default export', './a #1.mjs', { 'a #1.mjs': `export default { sources: ${sources(21)} }` }],
  ])('as %s', async (_, name, files) => {
    const { file } = project({ plugins: ['./acme.mjs', name, name], ...withKeys({ demand: { other: {} } }) }, files);
    expect(await decisionOf(file)).toMatchObject({ desired: 3 });
  });

  it("beside the file first, and else beside prescale's own packages", async () => {
    expect(await refusalOf({ plugins: ['yaml'] })).toContain('names yaml, which exports no plugin');
    const files = { 'node_modules/yaml/index.js': cjs };
    const { file } = project({ plugins: ['./acme.mjs', 'yaml'], ...withKeys({ demand: { other: {} } }) }, files);
    expect(await decisionOf(file)).toMatchObject({ desired: 3 });
  });
});

describe('a refusal names the line and the remedy', () => {
  it.each([
    ['@acme/absent/part', /line 2: plugins\[0\] names @acme\/absent\/part, .* run: npm install @acme\/absent\n/],
    ['./absent.mjs', /there is none at .*absent\.mjs/],
    ['acme.mjs', /For the path, write \.\/acme\.mjs/],
    ['node:fs', /neither the name of a package nor a path/],
    [{ name: 'a' }, /plugins\[0\] must be text/],
  ])('for the module %j', async (name, expected) => {
    expect(await refusalOf({ plugins: [name] })).toMatch(expected);
  });

  it.each([
    ['throw new Error("no licence\\n  at somewhere")', /failed as it loaded: no licence\. To see where, run: node /],
    ['import "acme-client/v2"', /run: npm install acme-client\n/],
    ['import "@prescale/core/testing"', /install the tarball of @prescale\/core, .* can import prescale\/core\n/],
    [`export const source = ${sources(1)}`, /exports its sources as source\. Call that sources/],
    ['export const backend = {}', /exports no plugin. It needs one of backends, sources/],
    ['export const stages = [() => {}]', /must export stages as an object of factories/],
    ['export const stores = { a: {} }', /stores\.a, and that must be a factory/],
    ['export const stores = { a() {} }', /stores\.a with no schema\. Make it with withSchema/],
    [
      'export const stores = { a: Object.assign(() => {}, { schema: { type: "object", oneOf: [] } }) }',
      /stores\.a, whose schema\.oneOf would not be enforced/,
    ],
    [`export const sources = ${sources(1, 'prometheus')}`, /but prescale has sources\.prometheus already/],
    [`export const sources = ${sources(1, 'constant')}`, /but \.\/acme\.mjs has sources\.constant already/],
  ])('for the code %s', async (code, expected) => {
    const refusal = await refusalOf({ plugins: ['./acme.mjs', './b.mjs'] }, { 'b.mjs': code });
    expect(refusal).toContain('line 3: plugins[1] names ./b.mjs, which ');
    expect(refusal).toMatch(expected);
  });

  it('for a package that has not been built', async () => {
    const files = { 'other/package.json': '{ "name": "other", "exports": "./dist/other.js" }' };
    expect(await refusalOf({ plugins: ['./other'] }, files)).toContain('Build it first');
  });

  it('for TypeScript, where Node does not strip its types', async () => {
    const { file } = project({ plugins: ['./b.ts'] }, { 'b.ts': 'export const a: number = 1' });
    const env = process.features.typescript ? { NODE_OPTIONS: '--no-experimental-strip-types' } : {};
    expect((await spawnBin(['check', file], env).finished).stderr).toContain('is TypeScript. Compile it');
  });

  const PLACES = {
    backends: (bad) => withKeys({ backend: bad }),
    sources: (bad) => withKeys({ demand: bad }),
    predictors: (bad) => withKeys({ predictor: bad }),
    stages: (bad) => withKeys({ stages: [bad] }),
    stores: (bad) => ({ store: bad }),
  };
  it.each([
    ['backends', '({ key }) => { throw new Error(`${key} is bad`) }', '*** is bad'],
    ['backends', 'async () => { throw new Error("later") }', 'its factory must not be async'],
    ['backends', '() => ({ observe() {} })', 'its result must be a backend: an object with observe() and scaleTo()'],
    ['sources', '() => ({ read() {} })', 'the kind of its result is required, and must be one of arrivals'],
    ['predictors', '() => ({ create() {} })', 'the name of its result is required'],
    ['stages', '() => (frame) => ({ ...frame })', 'its result must be a stage: an RxJS operator'],
    ['stores', '() => {}', 'its result must be a state store'],
  ])('for one of %s made by %s', async (kind, code, expected) => {
    const schema = { type: 'object', properties: { key: { type: 'string', writeOnly: true } } };
    const module = `export const ${kind} = { bad: Object.assign(${code}, ${JSON.stringify({ schema })}) }`;
    const config = { plugins: ['./acme.mjs', './b.mjs'], ...PLACES[kind]({ bad: { key: 'open-sesame' } }) };
    expect(await refusalOf(config, { 'b.mjs': module })).toContain(`.bad could not be made: ${expected}`);
  });

  it.each([
    [withKeys({ demand: { constant: { value: -1 } } }), 'line 7: workloads[0].demand.constant.value must be a number'],
    [withKeys({ stages: [{ keepWarm: { replica: 1 } }] }), 'Did you mean replicas?'],
    [withKeys({ predictor: { timesLast: { by: 'two' } } }), 'predictor.timesLast.by must be a number'],
    [{ workloads: [WORKLOAD, { ...WORKLOAD, name: 'b' }] }, 'repeats the backend counter, with the options of line 8'],
  ])('for options: %#', async (config, expected) => {
    expect(await refusalOf(config, { 'acme.mjs': ACME })).toContain(expected);
  });
});

it("an editor's schema passes any plugin of a file that lists some, and checks those of the file that it is given", async () => {
  const keys = { predictor: 'timesLast', stages: [{ keepWarm: { replicas: 1 } }] };
  const { file, read } = project({ ...withKeys(keys), store: { oneFile: { file: 'snapshot' } } });
  const compile = async (...argv) => new Ajv({ strict: true }).compile(JSON.parse((await prescale(...argv)).stdout));
  const [general, exact] = await Promise.all([compile('schema'), compile('schema', file)]);
  const config = parse(read('prescale.yaml'));
  const verdicts = (changes) => [general, exact].map((validate) => validate({ ...config, ...changes }));

  expect(verdicts({})).toEqual([true, true]);
  expect(verdicts(withKeys({ predictor: { timesLast: { by: 2 } } }))).toEqual([true, true]);
  expect(verdicts(withKeys({ backend: { counter: { cuontFile: 'a' } } }))).toEqual([true, false]);
  expect(verdicts(withKeys({ backend: { hpa: { nmae: 'a' } } }))).toEqual([false, false]);
  expect(general({ ...config, plugins: undefined })).toBe(false);
});
