// The training process: it takes one job, reports on it, and is then ended by its parent.
import { isPrescaleError, toPrescaleError } from '@prescale/core';
import type { Job, Report } from './job.js';
import { fineTune } from './fine-tune.js';
import { loadTensorFlow, type TensorFlowBackend } from './tensorflow.js';

const send = (report: Report): unknown => process.send!(report);

async function work(job: Job, name: TensorFlowBackend['name']): Promise<void> {
  const { tf, backend } = await loadTensorFlow(name);
  const outcome = await fineTune(tf, job, (batch) => {
    send({ type: 'progress', progress: { backend, batch, batches: job.batches } });
  });
  send({ type: 'done', result: { ...outcome, backend } });
}

// The channel closes however the parent ends, even by SIGKILL.
process.once('disconnect', () => process.exit(1));
process.once('message', (job: Job) => {
  work(job, process.argv[2] as TensorFlowBackend['name']).catch((error: unknown) => {
    const code = isPrescaleError(error, 'missing-dependency') ? 'missing-dependency' : 'unexpected';
    send({ type: 'failed', code, message: toPrescaleError(error).message.split('\n')[0]! });
  });
});
