import { optionError, type StateStore } from '@prescale/core';
import { type Controller, createController } from '@prescale/core/controller';
import { type Configuration, readConfig } from '../config/read-config.js';
import { chosenStore, storeOf } from '../config/store.js';
import { withDiscovered } from '../config/with-discovered.js';
import { isOrdinaryFile } from '../files.js';
import { flagError } from '../input-errors.js';
import type { Io } from '../io.js';
import { Days } from '../server/days.js';
import { Health } from '../server/health.js';
import { answer } from '../server/routes.js';
import { serve } from '../server/serve.js';
import { Tally } from '../server/tally.js';
import { KedaService } from './keda-service.js';
import { parseListen } from './listen-flag.js';
import { Log } from './log.js';
import { Reloader } from './reloader.js';
import { Stop } from './stop.js';
import { freeUnattended } from './unattended.js';
import { watchFiles } from './watch-files.js';

export interface RunFlags {
  readonly once?: boolean;
  readonly dryRun?: boolean;
  readonly state?: string;
  readonly listen?: string;
}

/** `prescale run`. Resolves to whether it succeeded. */
export async function run(file: string, flags: RunFlags, io: Io): Promise<boolean> {
  if (flags.once) return runOnce(file, flags, io);
  await runUntilStopped(file, flags, io);
  return true;
}

async function runOnce(file: string, flags: RunFlags, io: Io): Promise<boolean> {
  if (flags.listen !== undefined) throw flagError('--listen has no use with --once, which serves nothing');
  const configuration = await readConfig(file, flags);
  configuration.locating(() => {
    if (!configuration.ownership || flags.dryRun) return;
    const why = 'which takes no Lease, and so would write beside the copy that has it';
    throw optionError(['ownership'], `cannot be used with --once, ${why}. Add --dry-run, or leave out one of them`);
  });
  const done = new AbortController();
  try {
    const { controller } = await assemble(file, configuration, flags, io, { signal: done.signal });
    return Object.values(await controller.tick()).every(({ errors }) => errors.length === 0);
  } finally {
    done.abort();
  }
}

async function runUntilStopped(file: string, flags: RunFlags, io: Io): Promise<void> {
  const listen = flags.listen === undefined ? {} : parseListen(flags.listen);
  const signal = io.stopSignal();
  const stop = new Stop(signal);
  // Heard from the start, as a request that nobody hears ends the process. An early one waits its turn.
  let isReloadOwed = false;
  let reload = (): void => void (isReloadOwed = true);
  let rediscover = (): void => {};
  io.onReloadRequest?.(() => reload());

  const configuration = await readConfig(file, { ...flags, standAlone: true });
  const { config, secrets } = configuration;
  const { controller, log } = await assemble(file, configuration, flags, io, {
    signal,
    wrap: (store) => stop.bound(store),
    onDiscovery: () => rediscover(),
  });
  // KEDA would act on what a dry run told it.
  const keda = flags.dryRun ? undefined : new KedaService(controller, configuration.keda, log);
  const afterUpdate = (): void => keda?.follow();
  const reloader = new Reloader(configuration, { file, dryRun: flags.dryRun, controller, log, signal, afterUpdate });
  rediscover = () => reloader.rediscover();
  const health = new Health(controller, () => reloader.scaled);
  const [tally, days] = [new Tally(controller), new Days(controller)];
  const status = () => ({ ...reloader.status, annotations: configuration.discovery?.refused() });
  const view = { controller, tally, days, health, secrets, config: status, signal };
  const close = await serve({ ...config.server, ...listen }, (target) => answer(target, view), log.emit);

  try {
    await keda?.startIfNeeded();
    void freeUnattended(configuration, undefined, reloader.scaled, log);
    if (await isOrdinaryFile(file)) {
      reload = () => reloader.reload();
      if (isReloadOwed) reload();
      void watchFiles(
        () => reloader.current.files,
        () => reloader.reload(true),
        signal,
      );
    }
    const isClean = await Promise.race([controller.run({ signal }).then(() => true), stop.overdue]);
    if (isClean) log.say({ level: 'info', code: 'stopped', message: 'Stopped. Capacity stays as it is' });
    else log.say({ level: 'warning', code: 'stopped', message: 'Stopped without waiting any longer for an answer' });
  } finally {
    close();
    await keda?.close();
  }
}

interface Hooks {
  readonly signal: AbortSignal;
  readonly wrap?: (store: StateStore) => StateStore;
  readonly onDiscovery?: () => void;
}

/** A dry run has no store and no Leases, so that it can stand beside the live one. */
async function assemble(
  file: string,
  configuration: Configuration,
  { dryRun, state }: RunFlags,
  io: Io,
  { signal, wrap = (store) => store, onDiscovery = () => {} }: Hooks,
): Promise<{ controller: Controller; log: Log }> {
  const { discovery, ownership, secrets, locating } = configuration;
  const log = new Log(io, secrets);
  const chosen = chosenStore(state, configuration);
  const { store, warning } = dryRun ? {} : await storeOf(file, chosen);
  const shared = dryRun ? {} : { ownership, store: store && wrap(store) };
  // Before any loop runs, as a pool would otherwise be sized without its discovered workloads.
  await discovery?.watch({ signal, onChange: onDiscovery, emit: log.emit });
  const scaled = withDiscovered(configuration, discovery);
  const controller = locating(() => createController({ ...scaled, ...shared }));
  log.follow(controller);
  if (warning) log.say(warning);
  log.warnOf(configuration);
  for (const { name: workload, message } of configuration.refused) {
    log.say({ level: 'error', code: 'workload-refused', workload, message: `A workload is not scaled: ${message}` });
  }
  return { controller, log };
}
