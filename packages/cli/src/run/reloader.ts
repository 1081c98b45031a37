import { isDeepStrictEqual } from 'node:util';
import { systemClock, toPrescaleError } from '@prescale/core';
import type { Controller, ControllerSpec } from '@prescale/core/controller';
import { type Configuration, readConfig } from '../config/read-config.js';
import { withDiscovered } from '../config/with-discovered.js';
import { readText } from '../config/yaml-file.js';
import type { ConfigStatus } from '../server/metrics.js';
import type { Log } from './log.js';
import { freeUnattended } from './unattended.js';

const READ_AT_START = ['store', 'ownership', 'server', 'keda', 'discovery'] as const;
/** The start of a file may be valid by itself: `maxReplicas: 5` is the start of `maxReplicas: 50`. */
const CUT_SHORT_WAIT_MS = 5000;

interface ReloaderOptions {
  readonly file: string;
  readonly dryRun?: boolean;
  readonly controller: Controller;
  readonly log: Log;
  readonly signal: AbortSignal;
  /** Starts what the controller's new workloads need. */
  readonly afterUpdate?: () => void;
}

/** Takes a running controller over to what its file says now, or leaves it as it is and says why. */
export class Reloader {
  current: Configuration;
  status: ConfigStatus;
  /** What the controller has: the file's workloads, and the discovered ones. */
  scaled: ControllerSpec;
  private queue = Promise.resolve();
  private secondLook: NodeJS.Timeout | undefined;

  constructor(
    private readonly first: Configuration,
    private readonly options: ReloaderOptions,
  ) {
    this.current = first;
    this.scaled = withDiscovered(first, first.discovery);
    this.status = statusOf(first, []);
  }

  /** `mayBeUnfinished` is for a change that was noticed, not announced. */
  reload(mayBeUnfinished = false): void {
    this.queue = this.queue.then(() => this.attempt(mayBeUnfinished));
  }

  /** Takes up a change of annotations, under the file that is in force. */
  rediscover(): void {
    try {
      void this.update(this.current);
    } catch (thrown) {
      const { code, message } = toPrescaleError(thrown);
      this.options.log.say({ level: 'error', code: 'reload-failed', message, data: { error: code } });
    }
  }

  private update(configuration: Configuration): Promise<void> {
    const scaled = withDiscovered(configuration, this.first.discovery);
    // Loops that are replaced stop in their own time, which the next change of a mode must not wait for.
    const haveStopped = configuration.locating(() => this.options.controller.update(scaled));
    this.scaled = scaled;
    return haveStopped;
  }

  private async attempt(mayBeUnfinished: boolean): Promise<void> {
    const { file, dryRun, log, signal } = this.options;
    clearTimeout(this.secondLook);
    try {
      const next = await readConfig(file, { dryRun, previous: this.current, standAlone: true });
      if (signal.aborted) return;
      if (mayBeUnfinished && looksCutShort(next.text, this.current.text)) {
        this.secondLook = setTimeout(() => void this.reloadIfStill(next.text), CUT_SHORT_WAIT_MS).unref();
      } else this.adopt(next);
    } catch (thrown) {
      const { code, message } = toPrescaleError(thrown);
      this.status = { ...this.status, error: message };
      const words = `The last good configuration goes on, as the new one is refused: ${message}`;
      log.say({ level: 'error', code: 'reload-failed', message: words, data: { error: code } });
    }
  }

  private async reloadIfStill(text: string): Promise<void> {
    const now = await readText(this.options.file).catch(() => undefined);
    this.reload(now !== text);
  }

  private adopt(next: Configuration): void {
    const { file, log } = this.options;
    const before = this.current;
    void this.update(next).then(() => freeUnattended(next, before, this.scaled, log));
    this.options.afterUpdate?.();
    const needsRestart = READ_AT_START.filter((key) => !isDeepStrictEqual(next.config[key], this.first.config[key]));
    log.say({ level: 'info', code: 'config-reloaded', message: `${file} was reloaded` });
    log.warnOf(next, this.current);
    for (const { name: workload, message } of next.refused) {
      const fate = next.workloads.has(workload!) ? 'keeps its last good settings' : 'is refused';
      const words = `A workload ${fate}, and the rest of the file is in force: ${message}`;
      log.say({ level: 'error', code: 'reload-failed', workload, message: words, data: { error: 'invalid-input' } });
    }
    if (needsRestart.length > 0) {
      const keys = needsRestart.join(', ');
      const message = `The change to ${keys} takes effect only at a restart. The rest is in force`;
      log.say({ level: 'warning', code: 'restart-needed', message, data: { keys } });
    }
    this.current = next;
    this.status = statusOf(next, needsRestart);
  }
}

function statusOf({ refused }: Configuration, needsRestart: readonly string[]): ConfigStatus {
  const shown = refused.map(({ name, message }) => ({ name, message }));
  return { loadedAt: systemClock.now(), needsRestart, error: refused[0]?.message, refused: shown };
}

function looksCutShort(text: string, before: string): boolean {
  const isStartOfOld = text.length < before.length && before.startsWith(text);
  return isStartOfOld || (before.endsWith('\n') && !text.endsWith('\n'));
}
