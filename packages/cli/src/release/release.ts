import { dirname } from 'node:path';
import { checkOptions, durationSchema, parseDuration, type Schema } from '@prescale/core';
import { handBack, type Holder } from '@prescale/core/internal';
import { type Configuration, readConfig } from '../config/read-config.js';
import { toDiscovery } from '../config/to-discovery.js';
import { singleBackendsOf, withDiscovered } from '../config/with-discovered.js';
import type { Io } from '../io.js';
import { catalogsWith } from '../plugins/catalogs.js';
import { type Choice, createChoice } from '../plugins/choices.js';
import { Log } from '../run/log.js';
import { stopCopies } from './stop-copies.js';
import { sweepHpas } from './sweep.js';

export interface ReleaseFlags {
  readonly stop?: string;
  readonly timeout: string;
}

const flagsSchema: Schema = {
  type: 'object',
  properties: {
    '--timeout': durationSchema('How long to try', '1s', '1d'),
    '--stop': { type: 'string', pattern: '^[^/]+/[^/]+$', patternHint: 'NAMESPACE/NAME' },
  },
};

/** Nothing will be there to take the next step. */
const AT_ONCE = { stepDownPercent: 100, stepDownEvery: '0s' };

/** `prescale release`. Resolves to whether all was handed back. */
export async function release(file: string, { stop, timeout }: ReleaseFlags, io: Io): Promise<boolean> {
  checkOptions(flagsSchema, { '--timeout': timeout, '--stop': stop });
  const configuration = await readConfig(file, { standAlone: true });
  const log = new Log(io, configuration.secrets);
  const unread = configuration.refused.filter(({ name, backend }) => name === undefined || !backend);
  let isWhole = unread.length === 0;
  const leave = (message: string, about = {}): void =>
    log.say({ level: 'error', code: 'not-handed-back', message, ...about });
  for (const { name, message } of unread) leave(message, { workload: name });
  const judge: Log['emit'] = (notice) => {
    isWhole &&= notice.level !== 'error';
    log.emit(notice);
  };

  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, io.stopSignal()]);
  const timer = setTimeout(() => done.abort(), parseDuration(timeout));
  try {
    if (stop !== undefined) await stopCopies(stop, signal);
    const holders = await holdersOf(file, configuration, signal, judge);
    const left = await handBack(holders, { ownership: configuration.ownership, signal, emit: log.emit });
    for (const { kind, name } of left)
      leave('It was not handed back in time. Does a copy still run it?', { [kind]: name });
    if (left.length === 0) await sweepHpas(configuration, { signal, emit: judge });
    return isWhole && left.length === 0;
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}

/** All that is not in shadow mode, where a floor may be another installation's. */
async function holdersOf(
  file: string,
  configuration: Configuration,
  signal: AbortSignal,
  emit: Log['emit'],
): Promise<Holder[]> {
  const { config, written, refused, modules, secrets } = configuration;
  if (config.mode === 'shadow') return [];
  const [catalogs, origin] = [catalogsWith(modules), { folder: dirname(file), secrets }];
  const hurried = (choice: Choice): Choice => (choice.hpa ? { hpa: { ...choice.hpa, ...AT_ONCE } } : choice);
  // A typo elsewhere in a workload must not strand its floor.
  const faulty = refused.flatMap(({ name, backend }) =>
    name !== undefined && backend
      ? [{ name, backend, mode: written.workloads.find((one) => one?.name === name)?.mode }]
      : [],
  );
  const members = { workload: [...config.workloads, ...faulty], pool: config.pools ?? [] };
  const listed = (['workload', 'pool'] as const).flatMap((kind) =>
    members[kind]
      .filter(({ mode }) => mode !== 'shadow')
      .flatMap(({ name, backend }) =>
        singleBackendsOf(backend).map((one) => ({
          kind,
          name,
          backend: createChoice(catalogs.backends, hurried(one), [], origin),
        })),
      ),
  );
  if (!config.discovery) return listed;

  const discovery = toDiscovery({ ...config, discovery: { ...config.discovery, hpa: AT_ONCE } }, catalogs, origin);
  await discovery.watch({ signal, emit, onChange: () => {} });
  const found = withDiscovered(configuration, discovery, 'off').workloads.slice(config.workloads.length);
  return [
    ...listed,
    ...found
      .filter(({ mode }) => mode !== 'shadow')
      .map(({ name, backend }) => ({ kind: 'workload' as const, name, backend })),
  ];
}
