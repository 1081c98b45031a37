import { type Backend, checkOptions, type Context, PrescaleError, type Schema } from '@prescale/core';
import { checkCount } from '../../shared/check-count.js';
import { checkOrigin, textSchema } from '../../shared/options.js';
import { dashboardAt, ENABLE } from './dashboard.js';

/** The options of `rayServe`. */
export interface RayServeOptions {
  /** The origin of Ray's dashboard, such as `http://llama-head-svc.ml:8265`. */
  url: string;
  /** The name of the Serve application. */
  application: string;
  /** The name of the Serve deployment within it. */
  deployment: string;
  /** A file that holds a bearer token, read at each request. Default: none is sent. */
  tokenFile?: string;
}

/** What `rayServe` returns: a backend that has this optional ability for certain. */
export type RayServeBackend = Backend & Required<Pick<Backend, 'check'>>;

interface Application {
  readonly external_scaler_enabled?: boolean;
  readonly deployments?: Readonly<Record<string, Deployment | undefined>>;
}

interface Deployment {
  readonly target_num_replicas: number;
  readonly replicas: readonly { readonly state: string }[];
}

const schema: Schema = {
  type: 'object',
  description: 'Sets the replicas of a Ray Serve deployment',
  required: ['url', 'application', 'deployment'],
  additionalProperties: false,
  properties: {
    url: { type: 'string', format: 'http-url', description: "The origin of Ray's dashboard" },
    application: textSchema('The name of the Serve application'),
    deployment: textSchema('The name of the Serve deployment within it'),
    tokenFile: textSchema('A file that holds a bearer token'),
  },
};

/**
 * Scales a Ray Serve deployment through Ray's API for external scalers. Ray's own autoscaler then adds the workers.
 *
 * Replicas that are `RUNNING` count as ready. Mode `off` leaves the count where it is.
 *
 * @example
 * rayServe({ url: 'http://llama-head-svc.ml:8265', application: 'llm', deployment: 'Llama' });
 */
export function rayServe(options: RayServeOptions): RayServeBackend {
  checkOptions(schema, options);
  const { url, application, deployment, tokenFile } = options;
  checkOrigin('url', url);
  const call = dashboardAt(url, tokenFile);

  async function read(context: Context) {
    const answer = await call('/api/serve/applications/', undefined, context);
    const { applications } = (answer ?? {}) as { applications?: Record<string, Application | undefined> };
    if (!applications) throw new PrescaleError('invalid-response', `${url} does not answer as Ray's dashboard does`);
    const app = applications[application];
    const found = app?.deployments?.[deployment];
    if (!found) {
      const [what, others] = app
        ? [`deployment ${deployment} in ${application}`, app.deployments]
        : [`application ${application}`, applications];
      throw new PrescaleError(
        'not-found',
        `Ray Serve has no ${what}. It has: ${Object.keys(others ?? {}).join(', ') || 'none'}`,
      );
    }
    if (!Number.isInteger(found.target_num_replicas) || !Array.isArray(found.replicas)) {
      throw new PrescaleError('invalid-response', `Ray Serve gave no count of replicas for ${deployment}`);
    }
    return { found, isEnabled: app.external_scaler_enabled === true };
  }

  return {
    async observe(context) {
      const { target_num_replicas: desired, replicas } = (await read(context)).found;
      const ready = Math.min(desired, replicas.filter(({ state }) => state === 'RUNNING').length);
      return { requested: desired, desired, ready, starting: desired - ready };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const path = `/api/v1/applications/${encodeURIComponent(application)}/deployments/${encodeURIComponent(deployment)}/scale`;
      await call(path, { target_num_replicas: count }, context);
      return { accepted: count };
    },

    async check(context) {
      const message = `The Ray Serve application ${application} takes no count from outside. ${ENABLE}`;
      return (await read(context)).isEnabled ? [] : [{ level: 'error', code: 'ray-scaler-disabled', message }];
    },
  };
}

/** The JSON Schema of the options. */
rayServe.schema = schema;
