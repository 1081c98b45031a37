// A backend for a task group of a Nomad service job. The token needs `read-job-scaling` and `scale-job`.
import { type Backend, type ErrorCode, PrescaleError, withSchema } from '@prescale/core';

type ScaleStatus = { TaskGroups?: Record<string, { Desired: number; Healthy: number }> };

const CODES: Record<number, ErrorCode> = {
  400: 'invalid-options',
  403: 'permission-denied',
  404: 'not-found',
  429: 'rate-limited',
};

/** A reply is read only up to 1 MiB, so that a wrong address cannot fill the memory. */
async function readText({ body }: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > 2 ** 20) throw new PrescaleError('invalid-response', 'Nomad sent over the limit of 1 MiB');
  }
  return bytes.toString();
}

export const nomad = withSchema(
  {
    type: 'object',
    required: ['url', 'job', 'group'],
    properties: {
      url: { type: 'string', format: 'http-url' },
      namespace: { type: 'string', default: 'default' },
      job: { type: 'string', minLength: 1 },
      group: { type: 'string', minLength: 1 },
      token: { type: 'string', writeOnly: true, default: '' },
    },
  },
  ({ url, namespace, job, group, token }): Backend => {
    const scale = new URL(`/v1/job/${encodeURIComponent(job)}/scale?namespace=${encodeURIComponent(namespace)}`, url);

    async function request(init: RequestInit): Promise<unknown> {
      const response = await fetch(scale, { ...init, headers: { 'X-Nomad-Token': token } }).catch(() => {
        throw new PrescaleError('unavailable', `Nomad at ${scale.host} did not answer`);
      });
      const text = await readText(response);
      if (response.ok) return JSON.parse(text);
      const code = text.includes('active deployment') ? 'busy' : (CODES[response.status] ?? 'unavailable');
      throw new PrescaleError(code, `Nomad answered ${response.status} for the job ${job}: ${text}`);
    }

    return {
      async observe({ signal }) {
        const counts = ((await request({ signal })) as ScaleStatus).TaskGroups?.[group];
        if (!counts) throw new PrescaleError('not-found', `The job ${job} has no group ${group}`);
        // Nomad judges health only in a deployment, so the group must not turn those off with `max_parallel = 0`.
        const ready = Math.min(counts.Healthy, counts.Desired);
        return { requested: counts.Desired, desired: counts.Desired, ready, starting: counts.Desired - ready };
      },
      async scaleTo(count, { signal }) {
        await request({ method: 'POST', body: JSON.stringify({ Count: count, Target: { Group: group } }), signal });
        return { accepted: count };
      },
    };
  },
);

/** What a configuration file can name, once it lists this module under `plugins`. */
export const backends = { nomad };
