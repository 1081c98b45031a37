import { isKedaBackend, type KedaServer, serveKeda } from '@prescale/backends/keda';
import { toPrescaleError } from '@prescale/core';
import type { Controller } from '@prescale/core/controller';
import type { KedaConfig } from '../config/schema.js';
import type { Log } from './log.js';

/** Serves KEDA from when a workload first has its backend, which may be after a reload. */
export class KedaService {
  private server: Promise<KedaServer> | undefined;

  constructor(
    private readonly controller: Controller,
    private readonly options: KedaConfig | undefined,
    private readonly log: Log,
  ) {}

  /** After a failure, the next call tries again. */
  async startIfNeeded(): Promise<void> {
    const { controller, options, log } = this;
    if (this.server || !controller.loops.some(({ backend }) => isKedaBackend(backend))) return;
    this.server = serveKeda({ ...options, controller });
    try {
      const { port } = await this.server;
      log.say({ level: 'info', code: 'keda-listening', message: `KEDA is served on port ${port}`, data: { port } });
    } catch (error) {
      this.server = undefined;
      throw error;
    }
  }

  /** The same after a reload, when a failure must not end the process. */
  follow(): void {
    this.startIfNeeded().catch((error: unknown) => {
      this.log.say({ level: 'error', code: 'server-failed', message: toPrescaleError(error).message });
    });
  }

  async close(): Promise<void> {
    await (await this.server?.catch(() => undefined))?.close();
  }
}
