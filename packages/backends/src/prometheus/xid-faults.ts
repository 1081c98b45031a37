import {
  checkOptions,
  type Duration,
  durationSchema,
  parseDuration,
  PrescaleError,
  type Schema,
  SECOND_MS,
} from '@prescale/core';
import type { CardFault, CardFaultSource } from '../accelerators/faults.js';
import { standingWarning } from '../shared/standing-warning.js';
import type { Series } from './answers.js';
import { createClient } from './client.js';
import { checkConnection, connectionProperties, type PrometheusConnectionOptions } from './connection-options.js';

/** The options of `xidFaults`. It connects as the `prometheus` source does. */
export interface XidFaultsOptions extends PrometheusConnectionOptions {
  /** The XID codes that are fatal. Default: 48, 64, 74, 79, 95, 119 and 120. */
  codes?: readonly number[];
  /** How long a card stays faulty after it last showed a fatal code. Default: `1h`. */
  forgetAfter?: Duration;
}

// Memory, NVLink, bus and firmware failures. The likes of 13, 31, 43 and 45 would follow the application to a new node.
const FATAL_CODES = [48, 64, 74, 79, 95, 119, 120];
// The gauge holds only the last code, which a harmless one overwrites. An hour lets a substitute arrive.
const DEFAULT_FORGET_AFTER = '1h';
// Half of the exporter's refresh interval, so that no code is stepped over.
const STEP_MS = 15 * SECOND_MS;

const METRIC = 'DCGM_FI_DEV_XID_ERRORS';
// Some exporters leave the metric out until a card has had an error.
const ANY_EXPORTER = 'count({__name__=~"DCGM_FI_DEV_(XID_ERRORS|GPU_TEMP|GPU_UTIL|FB_USED)"})';
const NODE_LABELS = ['NodeName', 'node', 'kubernetes_node', 'hostname', 'Hostname'];

const schema: Schema = {
  type: 'object',
  description: "Finds faulty cards in the DCGM exporter's XID errors",
  required: ['url'],
  additionalProperties: false,
  properties: {
    ...connectionProperties,
    codes: {
      type: 'array',
      description: 'The XID codes that are fatal',
      minItems: 1,
      items: { type: 'integer', minimum: 1 },
      default: FATAL_CODES,
    },
    forgetAfter: durationSchema(
      'How long a card stays faulty after its last fatal code',
      '1m',
      '1d',
      DEFAULT_FORGET_AFTER,
    ),
  },
};

/**
 * Finds the cards that have reported a fatal XID error, for the `faults` of `clusterPacker`.
 *
 * @example
 * xidFaults({ url: 'http://prometheus:9090' });
 */
export function xidFaults(options: XidFaultsOptions): CardFaultSource {
  checkOptions(schema, options);
  checkConnection(options);
  const client = createClient(options);
  const query = (options.codes ?? FATAL_CODES).map((code) => `${METRIC} == ${code}`).join(' or ');
  const forgetAfterMs = parseDuration(options.forgetAfter ?? DEFAULT_FORGET_AFTER);
  const warnNameless = standingWarning('xid-without-node');
  const nameless = `A fatal ${METRIC} names no node, so it is ignored. Give it one of the labels ${NODE_LABELS.join(', ')}`;

  return {
    async faultyCards(context) {
      const range = { from: context.now - forgetAfterMs, to: context.now, stepMs: STEP_MS };
      const [{ series, warnings }, exporters] = await Promise.all([
        client.range(query, range, context),
        client.instant(ANY_EXPORTER, context.now, context),
      ]);
      // With nothing to show, a partial or empty answer would pass for good health.
      if (series.length === 0 && warnings) {
        throw new PrescaleError('unavailable', `Prometheus at ${client.address} warns: ${warnings}`);
      }
      if (series.length === 0 && exporters.series.length === 0) {
        throw new PrescaleError('not-found', `Prometheus at ${client.address} has no metrics of a DCGM exporter`);
      }
      const faults = series.flatMap((one) => faultOf(one) ?? []).sort((a, b) => a.seenAt - b.seenAt);
      warnNameless(faults.length < series.length ? nameless : undefined, context);
      // A card has a series for each of its partitions, pods and codes.
      return [...new Map(faults.map((fault) => [`${fault.node} ${fault.card}`, fault])).values()];
    },
  };
}

/** The JSON Schema of the options. */
xidFaults.schema = schema;

function faultOf({ labels, samples }: Series): (CardFault & { seenAt: number }) | undefined {
  const node = NODE_LABELS.map((name) => labels[name]).find(Boolean);
  const last = samples.at(-1);
  if (!node || !last) return undefined;
  const { UUID, uuid, gpu = '' } = labels;
  const index = /^\d+$/.test(gpu) ? Number(gpu) : undefined;
  return { node, card: UUID ?? uuid ?? (gpu || 'unknown'), index, reason: `XID ${last.value}`, seenAt: last.time };
}
