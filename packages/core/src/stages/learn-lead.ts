import type { Notice } from '../contracts/context.js';
import type { Frame, Stage } from '../frame/frame.js';
import { wired } from '../frame/wiring.js';
import { type Orders, timeOrders } from '../lead/orders.js';
import { coldStartMs, LONGEST_START_MS, type Start, WARM_SHARE, withStart } from '../lead/starts.js';
import { checkOptions } from '../options/check-options.js';
import type { Schema } from '../options/schema.js';
import { leadOnGrid, resolveSizing, sizingSchema } from '../options/sizing-options.js';
import { type Duration, formatDuration } from '../time/duration.js';
import { stage } from './stage.js';

/** The lead to compare starts with, or to learn. */
export interface LearnLeadOptions {
  /** From ordering a replica until it serves, or `auto` to use what is measured. Default `10m`. */
  lead?: Duration;
}

/** The JSON Schema of a lead that may be `auto`. */
export const leadSchema: Schema = {
  description: 'The time from ordering a replica until it serves, or auto to measure that. Default 10m',
  default: '10m',
  anyOf: [sizingSchema.properties.lead, { enum: ['auto'] }],
};

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  properties: { lead: leadSchema },
};

interface LeadState {
  readonly time?: number;
  readonly orders?: Orders;
  readonly starts: readonly Start[];
  readonly measuredMs?: number;
  /** Whether the backend could not see what is ready at the last tick. */
  readonly isBlind?: boolean;
}

/** Starts that are far quicker than the first guess may be warm ones, so it takes this many to replace it. */
const STARTS_TO_SHORTEN = 5;

/** The lead for the other stages' options: with `auto`, their default, which stands until a start has been measured. */
export const statedLead = (lead: Duration | undefined): Duration | undefined => (lead === 'auto' ? undefined : lead);

/**
 * Times how long increases take to become ready, and adds `measuredLeadMs` to the frame. With `lead: 'auto'` the later
 * stages use it. With any other lead, it warns when starts take longer.
 *
 * A start in under half the time of the slowest is warm, and never shortens the lead. A cold one is forgotten after 20
 * newer ones or 90 days. Nothing is timed across a shortfall, failing replicas or a gap in the ticks, or for over two
 * hours. A pool times nodes, and its workloads leave out the wait for one.
 * When the lead moves to other horizons of the forecast, a new model learns the kept history.
 */
export function learnLead(options: LearnLeadOptions = {}): Stage {
  return learnLeadWith(options, { pooled: false });
}

/** Where a pool brings the nodes, a pod's wait for one is no part of its start. */
export function learnLeadWith(options: LearnLeadOptions, { pooled }: { pooled: boolean }): Stage {
  checkOptions(schema, options);
  const isAuto = options.lead === 'auto';
  const stated = resolveSizing({ lead: statedLead(options.lead) });

  const operator = stage<LeadState>('prescale/learn-lead', { starts: [] }, (before, frame) => {
    const state = measure(before, frame, pooled);
    const { measuredMs, starts } = state;
    const notices: Notice[] = [];
    if (isAuto && frame.capacity?.readyIsAssumed && (!before.isBlind || frame.resumed)) notices.push(UNMEASURABLE);
    if (measuredMs === undefined) return { state, frame, notices };
    const mayBeWarm = starts.length < STARTS_TO_SHORTEN && measuredMs < WARM_SHARE * stated.leadMs;
    const leadMs = isAuto && !mayBeWarm ? measuredMs : frame.leadMs;

    const isNews = measuredMs !== before.measuredMs;
    const isLate = !isAuto && measuredMs > leadOnGrid(stated, frame.intervalMs);
    if (isAuto && isNews) notices.push(learned(measuredMs));
    if (isLate && (isNews || (frame.resumed && frame.capacity))) notices.push(tooShort(measuredMs, stated.leadMs));
    return { state, frame: { ...frame, measuredLeadMs: measuredMs, leadMs }, notices };
  });
  // Only a lead that is learned has to come before the stages that use it.
  return isAuto ? wired({ name: 'learnLead' }, operator) : operator;
}

function measure(state: LeadState, { now, intervalMs, capacity }: Frame, pooled: boolean): LeadState {
  if (!capacity) return state;
  if (capacity.readyIsAssumed) return { starts: state.starts, measuredMs: state.measuredMs, isBlind: true };
  const elapsedMs = now - (state.time ?? now);
  // After a gap nobody knows when the capacity became ready, and an order that never ends must not be kept for ever.
  const isLost =
    elapsedMs < 0 || elapsedMs > 3 * intervalMs || (state.orders?.open[0]?.waitedMs ?? 0) > LONGEST_START_MS;
  const waitsForNode = pooled && (capacity.unscheduled ?? 0) > 0;
  const { orders, tookMs } = timeOrders(isLost ? undefined : state.orders, capacity, waitsForNode ? 0 : elapsedMs);
  if (tookMs.length === 0) return { time: now, orders, starts: state.starts, measuredMs: state.measuredMs };
  // In whole ticks, so that a timer's few milliseconds do not make a lead one tick longer.
  const inTicks = (ms: number): number => Math.max(1, Math.round(ms / intervalMs)) * intervalMs;
  const starts = tookMs.reduce((all, ms) => withStart(all, { time: now, tookMs: inTicks(ms) }), [...state.starts]);
  return { time: now, orders, starts, measuredMs: coldStartMs(starts) };
}

const UNMEASURABLE: Notice = {
  level: 'warning',
  code: 'lead-not-measured',
  message: 'The backend cannot see which replicas are ready, so lead: auto learns nothing. Set lead to a duration',
};

function learned(measuredMs: number): Notice {
  const message = `Cold starts take up to ${formatDuration(measuredMs)}`;
  return { level: 'info', code: 'lead-learned', message, data: { measuredMs } };
}

function tooShort(measuredMs: number, leadMs: number): Notice {
  const [measured, lead] = [formatDuration(measuredMs), formatDuration(leadMs)];
  const message = `Cold starts take up to ${measured}, so with a lead of ${lead} capacity comes late. Set lead to ${measured} or auto`;
  return { level: 'warning', code: 'lead-too-short', message, data: { measuredMs, leadMs } };
}
