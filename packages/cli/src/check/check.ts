import type { ReadHpaOptions } from '@prescale/backends/kubernetes';
import { createController } from '@prescale/core/controller';
import { readConfig } from '../config/read-config.js';
import type { Io } from '../io.js';
import { chosenStore, storeOf } from '../config/store.js';
import { createPaint } from '../text/paint.js';
import { type Result, runProbes } from './probe.js';
import { probesOf } from './probes.js';
import { headingOf, linesOf, verdictOf } from './lines.js';
import { tryDiscovery } from './try-discovery.js';

export interface CheckFlags {
  readonly json?: boolean;
  readonly state?: string;
}

/** `prescale check`. Resolves to whether nothing failed. */
export async function check(file: string, { json, state }: CheckFlags, io: Io): Promise<boolean> {
  const configuration = await readConfig(file);
  const { config, ownership, workloads, secrets, locating } = configuration;
  // The loops check the rest of their options when they are made. None is started.
  locating(() => createController(configuration.scaled));
  const { scaled, probes } = await tryDiscovery(configuration);
  const { store, warning: storeWarning } = await storeOf(file, chosenStore(state, configuration));
  const warningsOf = (name: string) => workloads.get(name)?.warnings ?? [];
  const hpaOf = (name: string) =>
    config.workloads.find((one) => one.name === name)?.backend.hpa as ReadHpaOptions | undefined;

  const paint = createPaint(io.colour);
  const results: Result[] = [];
  for (const coming of runProbes([
    ...probesOf({ scaled, store, storeWarning, ownership, warningsOf, hpaOf }),
    ...probes,
  ])) {
    const { summary, ...rest } = secrets.concealIn(await coming);
    const result = { ...rest, summary: summary && secrets.conceal(summary) };
    const isFirstOfOwner = results.length === 0 || headingOf(results.at(-1)!) !== headingOf(result);
    const heading = isFirstOfOwner ? [paint('bold', headingOf(result))] : [];
    if (!json) io.out(`${[...heading, ...linesOf(result, paint)].join('\n')}\n`);
    results.push(result);
  }

  const ok = results.every(({ status }) => status !== 'failed');
  io.out(json ? `${JSON.stringify({ ok, checks: results }, null, 2)}\n` : `\n${verdictOf(results)}\n`);
  return ok;
}
