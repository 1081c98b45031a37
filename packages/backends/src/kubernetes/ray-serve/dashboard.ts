import { type Context, PrescaleError } from '@prescale/core';
import { replyBudget } from '../../shared/bounded-reply.js';
import { codeOfStatus, retryAfterMs } from '../../shared/failures.js';
import { readOptionFile } from '../../shared/options.js';
import { parseObject } from '../../shared/parse-object.js';
import { exchangeFailure, sendRequest } from '../../shared/send-request.js';

/** Reads a path, or with a `payload` posts to it. Gives the answer if it is a JSON object. */
export type Dashboard = (path: string, payload: object | undefined, context: Context) => Promise<object | undefined>;

/** How to let anything but Ray set the count. */
export const ENABLE = 'Set external_scaler_enabled: true on the application, and remove its autoscaling_config';

const NOT_ENABLED = 412;

/** Ray's own words are not quoted, as a proxy in front of it may echo the token. */
export function dashboardAt(url: string, tokenFile: string | undefined): Dashboard {
  const { origin } = new URL(url);
  const service = `Ray at ${origin}`;

  return async (path, payload, context) => {
    const token = await readOptionFile(['tokenFile'], tokenFile);
    const method = payload ? 'POST' : 'GET';
    const headers = {
      ...(payload && { 'Content-Type': 'application/json' }),
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    try {
      const response = await sendRequest(new URL(origin + path), { method, headers }, JSON.stringify(payload), context);
      const text = await replyBudget('Ray').read(response);
      const status = response.statusCode!;
      if (status < 300) return parseObject(text);
      if (status === NOT_ENABLED)
        throw new PrescaleError('unsupported-target', `${service} refuses the count. ${ENABLE}`);
      throw new PrescaleError(
        codeOfStatus(status),
        `${service} answered ${method} ${path} with HTTP status ${status}`,
        {
          retryAfterMs: retryAfterMs(response.headers['retry-after'], context.now),
        },
      );
    } catch (error) {
      throw exchangeFailure(service, error, context);
    }
  };
}
