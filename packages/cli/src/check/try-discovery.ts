import type { Notice } from '@prescale/core';
import type { ControllerSpec } from '@prescale/core/controller';
import type { Configuration } from '../config/read-config.js';
import { withDiscovered } from '../config/with-discovered.js';
import { plural } from '../text/format.js';
import type { Probe, Prober } from './probe.js';

/** Reads the annotations once. It gives the workloads with the discovered ones, and a probe for discovery itself. */
export async function tryDiscovery(configuration: Configuration): Promise<{ scaled: ControllerSpec; probes: Probe[] }> {
  const { discovery, config } = configuration;
  if (!discovery) return { scaled: configuration.scaled, probes: [] };
  const notices: Notice[] = [];
  const done = new AbortController();
  await discovery.watch({ signal: done.signal, onChange: () => {}, emit: (notice) => notices.push(notice) });
  done.abort();
  // In shadow mode, a mistake makes no Event.
  const scaled = withDiscovered(configuration, discovery, 'shadow');

  async function run({ attempt, note }: Prober): Promise<string> {
    note(...((await attempt((context) => discovery!.check(context))) ?? []), ...notices);
    return `${plural(scaled.workloads.length - config.workloads.length, 'workload')} found`;
  }
  return { scaled, probes: [{ part: 'discovery', run }] };
}
