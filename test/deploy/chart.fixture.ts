import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { loadYaml } from '../../packages/backends/src/kubernetes/kubeconfig.fixture.js';
import { createScope, freePorts, startProgram } from '../programs/process.fixture.js';

export const CHART = fileURLToPath(new URL('../../deploy/chart', import.meta.url));
export const ALERTS = join(CHART, 'monitoring', 'alerts.yaml');

export const alertRules = () => loadYaml(readFileSync(ALERTS, 'utf8')).groups.flatMap(({ rules }) => rules);
export const manual = (page: string) => readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');

/** A temporary folder, and programs that end with the test. */
export function scopeOfTest() {
  const scope = createScope();
  onTestFinished(scope.stop);
  function write(name: string, content: unknown) {
    writeFileSync(join(scope.folder, name), typeof content === 'string' ? content : JSON.stringify(content));
    return join(scope.folder, name);
  }
  return { ...scope, write };
}

/** Runs a program without blocking the fake kubelet, and with nothing of the machine's own settings. */
export async function run(program: string, args: string[], env = {}) {
  const { folder, keep } = scopeOfTest();
  const { exited, output, stop } = keep(startProgram(program, args, { cwd: folder, env: { HOME: folder, ...env } }));
  const status = await exited;
  await stop();
  if (status !== 0) throw new Error(`${program} failed:\n${output.stdout}${output.stderr}`);
  return output.stdout;
}

/** The chart's objects for these values, which may be YAML. */
export async function render(values: unknown, ...flags: string[]) {
  const file = scopeOfTest().write('values.yaml', values);
  const text = await run('helm', ['template', 'prescale', CHART, '-n', 'prescale', '-f', file, ...flags]);
  return text
    .split(/^---$/m)
    .filter((part) => part.trim())
    .map((part) => loadYaml(part));
}

/** A real Prometheus that scrapes one prescale every second, with the labels that the Operator would add. */
export async function startScraping(target: number) {
  const { folder, keep, write } = scopeOfTest();
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  const static_configs = [{ targets: [`127.0.0.1:${target}`], labels: { namespace: 'prescale' } }];
  write('prometheus.yml', { scrape_configs: [{ job_name: 'prescale', scrape_interval: '1s', static_configs }] });
  const server = keep(
    startProgram('prometheus', [`--web.listen-address=127.0.0.1:${port}`, '--config.file=prometheus.yml'], {
      cwd: folder,
    }),
  );
  await server.until(async () => (await fetch(`${url}/-/ready`)).ok);

  /** The finite values that a query gives now. */
  async function query(expression: string): Promise<number[]> {
    const answer = await (await fetch(`${url}/api/v1/query?query=${encodeURIComponent(expression)}`)).json();
    expect(answer.error, expression).toBeUndefined();
    return answer.data.result.map(({ value }) => Number(value[1])).filter(Number.isFinite);
  }
  return { url, query };
}
