import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import { expect, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { jsonLines, spawnBin, tempFile } from '../../packages/cli/src/cli.fixture.js';
import { type Backfill, startPrometheus } from '../programs/prometheus.fixture.js';

/** A path in the package of examples. */
export const example = (path: string) => fileURLToPath(new URL(`../../packages/examples/${path}`, import.meta.url));

/** The URL of a Prometheus that lives as long as the test. */
export async function prometheusWith(...backfills: Backfill[]) {
  const { url, stop } = await startPrometheus(backfills);
  onTestFinished(stop);
  return url;
}

/** A gauge that stands at `value`, or with `perSecond` a counter, from hours ago until the test is over. */
export function steady(series: string, { value = 0, perSecond = 0 }): Backfill {
  // A counter's rate climbs for its first minutes. That must be long past, or the forecast allows for another climb.
  const [from, to] = [Date.now() - 6 * HOUR_MS, Date.now() + 10 * MINUTE_MS];
  return { series, from, to, stepMs: 15_000, valueAt: (time) => value + (perSecond * (time - from)) / 1000 };
}

/** Copies a configuration, and points the Google backends that `backendsIn` finds at one fake each. All else stays. */
export function withFakeGoogle(path: string, backendsIn: (config) => object[], fakes: { options: object }[]) {
  const config = parse(readFileSync(example(path), 'utf8'));
  const backends = backendsIn(config);
  expect(backends).toHaveLength(fakes.length);
  for (const [i, backend] of backends.entries()) {
    const { endpoint, computeEndpoint, operationWait, ...rest } = fakes[i].options;
    const names = Object.entries(rest).filter(([, value]) => typeof value === 'string');
    // A name that the example had left out would go unnoticed.
    for (const [key] of names) expect(backend).toHaveProperty(key);
    const access = { endpoint, computeEndpoint, operationWait, tokenFile: tempFile('token', 'fake-token') };
    Object.assign(backend, Object.fromEntries(names), access);
  }
  return tempFile('prescale.yaml', JSON.stringify(config));
}

/** The decisions of `prescale run --once`, by the name of their workload or pool. */
export async function runOnce(file: string, env: object) {
  const home = tempFile('empty', '').replace(/empty$/, '');
  const { finished } = spawnBin(['run', file, '--once', '--state', home], { HOME: home, ...env });
  const { status, stdout, stderr } = await finished;
  expect(status, stderr).toBe(0);
  return Object.fromEntries(jsonLines(stdout).map((line) => [line.workload ?? line.pool, line]));
}
