import { afterEach, describe, expect, it, vi } from 'vitest';
import { tempFile } from '../cli.fixture.js';
import { readConfig } from './read-config.js';

const configWith = (option, key = 'maxReplicas: 50') => `workloads:
  - name: llama
    demand:
      prometheus:
        url: http://127.0.0.1:1
        ${option}
    backend: { hpa: { namespace: ml, name: llama } }
    capacityPerReplica: 4
    ${key}
`;
const read = async (...lines) => {
  const file = tempFile('prescale.yaml', configWith(...lines));
  tempFile('secrets/job', 'from ${JOB} a file\r\n', file);
  return (await readConfig(file)).config.workloads[0];
};
afterEach(() => vi.unstubAllEnvs());

describe('a reference', () => {
  it.each([
    ['up{job="${JOB}"} # ${UNSET}', 'up{job="a: [$& ${HOME}"}'],
    ['${file:secrets/job}', 'from ${JOB} a file'],
    ['$${JOB} $JOB $$ $', '${JOB} $JOB $$ $'],
    ['label_replace(up, "a", "$1-${1}-$${2}", "b", "(.*)(.)")'],
    ['label_replace(up, "a", "${pod}", "b", "(?P<pod>.*)")'],
  ])('is filled in once, and harms no PromQL: %s', async (query, expected = query) => {
    vi.stubEnv('JOB', 'a: [$& ${HOME}');
    expect((await read(`query: ${query}`)).demand.prometheus.query).toBe(expected);
  });

  it('becomes a number only where one belongs', async () => {
    vi.stubEnv('N', '12');
    expect(await read('query: ${N}', 'maxReplicas: ${N}')).toMatchObject({
      demand: { prometheus: { query: '12' } },
      maxReplicas: 12,
    });
  });

  it.each([
    [['query: ${UNSET}'], /line 6: .*query needs the environment variable UNSET, which is not set.*\$\$\{UNSET\}/],
    [['query: ${toString}'], /variable toString, which is not set/],
    [['query: ${UNSET:-up}'], /line 6: .*gives \$\{UNSET\} a default/],
    [['query: ${file:absent}'], /line 6: .*refers to a file that cannot be read: no such file/],
    [['basicAuth: { username: ${SHORT} }'], /line 6: between \{ \} or \[ \], a value with \$\{NAME\} needs quotes/],
    [['kind: ${SHORT}'], /line 6: .*must be one of [a-z, ]+\. Its value comes from \$\{SHORT\}$/],
    [
      ['query: up', 'maxReplicas: ${LONG}'],
      /line 9: .*must be a whole number[\w ]+\. Its value comes from \$\{LONG\}$/,
    ],
    [['labels: &a { b: *a }'], /line 6: .*is an alias of something that holds it/],
  ])('fails by line, and is not echoed: %j', async (lines, expected) => {
    vi.stubEnv('SHORT', 'pw1');
    vi.stubEnv('LONG', 'hunter2'.repeat(20));
    await expect(read(...lines)).rejects.toThrow(expected);
  });
});
