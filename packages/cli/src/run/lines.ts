import { explain, type Frame } from '@prescale/core';
import type { ControllerEvent, ControllerLoop } from '@prescale/core/controller';
import type { Secrets } from '../secrets.js';
import { isoTime } from '../text/format.js';
import { jsonLine } from '../text/json-line.js';

/** A tick's decision as a line of JSON. */
export function decisionLine(
  { name, kind }: ControllerLoop,
  { now, forecasts, decision, outcome, errors, runtime }: Frame,
  secrets: Secrets,
): string {
  const members = Object.entries(forecasts).flatMap(([demand, forecast]) =>
    (forecast?.members ?? []).map(({ name, status, weight, error }) => ({ demand, name, status, weight, error })),
  );
  const line = {
    [kind]: name,
    time: isoTime(now),
    mode: runtime.mode(),
    desired: decision?.desired,
    requested: decision?.requested,
    wanted: decision?.wanted,
    reason: decision?.reason,
    limit: decision?.limit,
    goal: decision?.goal,
    demands: decision?.demands,
    members,
    outcome: outcome?.status,
    accepted: outcome?.status === 'scaled' ? outcome.accepted : undefined,
    why: decision ? explain(decision) : `no decision${errors.map(({ message }) => `; ${message}`).join('')}`,
    // Never the error itself, whose cause may hold a request's credentials.
    errors: errors.map(({ code, message }) => ({ code, message })),
  };
  return jsonLine(secrets.concealIn(line));
}

/** An event as a line of JSON. */
export function eventLine(event: ControllerEvent, secrets: Secrets): string {
  const { time, level, workload, pool, code, message, data } = secrets.concealIn(event);
  return `${JSON.stringify({ time: isoTime(time), level, workload, pool, code, message, data })}\n`;
}
