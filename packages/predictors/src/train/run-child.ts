import { fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { PrescaleError } from '@prescale/core';
import type { Job, Report } from './job.js';
import type { TrainOptions, TrainResult } from './train-options.js';
import type { TensorFlowBackend } from './tensorflow.js';

const KEPT_CHARACTERS = 4000;

/** Does a job in a process of its own. It settles only once that process is gone. */
export async function runChild(
  job: Job,
  backend: TensorFlowBackend['name'],
  { signal, onProgress }: Pick<TrainOptions, 'signal' | 'onProgress'>,
): Promise<TrainResult> {
  if (signal?.aborted) throw cancelled();
  const child = fork(createRequire(import.meta.url).resolve('#train-child'), [backend], {
    // The host's flags, such as --inspect or --eval, are not meant for it.
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let outcome: { result: TrainResult } | { error: unknown } | undefined;
  let stderr = '';
  const end = (first: NonNullable<typeof outcome>): void => {
    outcome ??= first;
    if (child.pid !== undefined) child.kill('SIGKILL');
  };
  const cancel = (): void => end({ error: cancelled() });

  signal?.addEventListener('abort', cancel);
  child.on('error', (error) => end({ error: failed(backend, error.message) }));
  child.stderr?.on('data', (data: Buffer) => (stderr = (stderr + data.toString()).slice(-KEPT_CHARACTERS)));
  child.on('message', (report: Report) => {
    if (report.type === 'done') return end({ result: report.result });
    if (report.type === 'failed') {
      const { code, message } = report;
      return end({ error: code === 'unexpected' ? failed(backend, message) : new PrescaleError(code, message) });
    }
    try {
      if (!outcome) onProgress?.(report.progress);
    } catch (error) {
      end({ error });
    }
  });
  // A process that dies before it has read the job is reported by its exit.
  if (child.connected) child.send(job, () => {});

  const exit = await new Promise<string>((resolve) => child.once('close', (code, name) => resolve(name ?? `${code}`)));
  signal?.removeEventListener('abort', cancel);
  if (outcome && 'result' in outcome) return outcome.result;
  if (outcome) throw outcome.error;
  // Ctrl-C goes to the whole process group, and may reach the child first.
  if (exit === 'SIGINT' || exit === 'SIGTERM') throw cancelled();
  const lastWords = stderr.split('\n').findLast((line) => /error|fail/i.test(line));
  throw failed(backend, `its process ended with ${exit}${lastWords ? ` (${lastWords.trim()})` : ''}`);
}

const cancelled = (): PrescaleError => new PrescaleError('aborted', 'Training was cancelled');

const failed = (backend: string, why: string): PrescaleError =>
  new PrescaleError('unexpected', `Training on the ${backend} backend failed: ${why}`);
