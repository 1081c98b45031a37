import {
  type Duration,
  durationSchema,
  HOUR_MS,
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
import { cardOf, keyOf, NODE_LABELS, type Sighting, sightingsIn } from './xid-sightings.js';

/** The options of `xidFaults`. It connects as the `prometheus` source does. */
export interface XidFaultsOptions extends PrometheusConnectionOptions {
  /** The XID codes that are fatal. Default: 48, 64, 74, 79, 95, 119, 120, 123 and 140. */
  codes?: readonly number[];
  /** How long a card stays faulty after a fatal code appeared. Default: `1h`. */
  forgetAfter?: Duration;
}

// Memory, NVLink, bus and firmware failures. The likes of 13, 31, 43 and 45 would follow the application to a new node.
const FATAL_CODES = [48, 64, 74, 79, 95, 119, 120, 123, 140];
// An hour lets a substitute arrive.
const DEFAULT_FORGET_AFTER = '1h';
// Half of the exporter's refresh interval, so that no code is stepped over.
const STEP_MS = 15 * SECOND_MS;
// Shows whether a code is older than `forgetAfter`, even across a gap in the samples.
const LEAD_IN_MS = HOUR_MS;

const METRIC = 'DCGM_FI_DEV_XID_ERRORS';
// Off by default. It also has the codes that the gauge lost to a later one between two refreshes.
const COUNT_BY_CODE = 'DCGM_EXP_XID_ERRORS_COUNT';
const TEMPERATURE = 'DCGM_FI_DEV_GPU_TEMP';
// Some exporters leave the gauge out until a card has had an error. Google's server refuses a pattern of names.
const ANY_EXPORTER = [METRIC, TEMPERATURE, 'DCGM_FI_DEV_GPU_UTIL', 'DCGM_FI_DEV_FB_USED']
  .map((metric) => `count(${metric})`)
  .join(' or ');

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
      'How long a card stays faulty after a fatal code appeared',
      '1m',
      '1d',
      DEFAULT_FORGET_AFTER,
    ),
  },
};

/**
 * Finds the cards that have reported a fatal XID error, for the `faults` of `clusterPacker`.
 *
 * It reads the DCGM exporter's `DCGM_FI_DEV_XID_ERRORS`. The codes of an application's own bugs, such as 13 and 31, are
 * not fatal. The gauge keeps its last code after a card has recovered, so a card comes back after `forgetAfter`, unless
 * it has stopped giving a temperature. Turn on the exporter's `DCGM_EXP_XID_ERRORS_COUNT` to catch a code that a later
 * one overwrites at once.
 *
 * The node is named by the label `NodeName`, `node`, `kubernetes_node`, `hostname` or `Hostname`. The name of the
 * exporter's pod will do.
 *
 * @example
 * xidFaults({ url: 'http://prometheus:9090' });
 */
export function xidFaults(options: XidFaultsOptions): CardFaultSource {
  checkConnection(schema, options);
  const client = createClient(options);
  const codes = options.codes ?? FATAL_CODES;
  const queries = queriesFor(codes);
  const forgetAfterMs = parseDuration(options.forgetAfter ?? DEFAULT_FORGET_AFTER);
  const warnNameless = standingWarning('xid-without-node');
  const nameless = `A fatal ${METRIC} names no node, so it is ignored. Give it one of the labels ${NODE_LABELS.join(', ')}`;

  return {
    async faultyCards(context) {
      const { now } = context;
      const range = { from: now - forgetAfterMs - LEAD_IN_MS, to: now, stepMs: STEP_MS };
      const [shown, counted, silent, exporters] = await Promise.all([
        client.range(queries.shown, range, context),
        client.range(queries.counted, { ...range, from: now - forgetAfterMs }, context),
        client.instant(queries.silent, now, context),
        client.instant(ANY_EXPORTER, now, context),
      ]);
      const isFatal = ({ samples }: Series) => samples.some(({ value }) => codes.includes(value));
      warnNameless(shown.series.some((one) => isFatal(one) && !cardOf(one)) ? nameless : undefined, context);

      // The gauge keeps a code after the card has recovered, so it counts from when it appeared.
      const silentCards = new Set(silent.series.flatMap((one) => cardOf(one) ?? []).map(keyOf));
      const sightings = [
        ...sightingsIn(shown.series, codes, range.from).filter(
          (one) => one.since >= now - forgetAfterMs || silentCards.has(keyOf(one)),
        ),
        ...sightingsIn(counted.series.map(withCodeAsValue), codes, range.from),
      ].sort((a, b) => a.seenAt - b.seenAt);

      // With nothing to show, a partial or empty answer would pass for good health.
      if (sightings.length === 0 && (shown.partial ?? counted.partial)) {
        throw new PrescaleError('unavailable', `Prometheus at ${client.address} gave a partial answer`);
      }
      if (sightings.length === 0 && exporters.series.length === 0) {
        throw new PrescaleError('not-found', `Prometheus at ${client.address} has no metrics of a DCGM exporter`);
      }
      return [...new Map(sightings.map((one) => [keyOf(one), faultOf(one)])).values()];
    },
  };
}

/** The JSON Schema of the options. */
xidFaults.schema = schema;

function queriesFor(codes: readonly number[]) {
  const sameCard = 'on (UUID, uuid)';
  const fatal = codes.map((code) => `${METRIC} == ${code}`).join(' or ');
  return {
    // With the values that follow a fatal one, which show that the gauge was cleared before the next.
    shown: `${METRIC} and ${sameCard} max_over_time(${METRIC}[5m]) >= ${Math.min(...codes)}`,
    counted: `${COUNT_BY_CODE}{xid=~"${codes.join('|')}"} > 0`,
    // A card that has fallen off the bus has no temperature, while the others of its node have.
    silent: `(${fatal}) unless ${sameCard} ${TEMPERATURE} and on (job, instance, hostname, Hostname) ${TEMPERATURE}`,
  };
}

const withCodeAsValue = ({ labels, samples }: Series): Series => ({
  labels,
  samples: samples.map(({ time }) => ({ time, value: Number(labels.xid) })),
});

function faultOf({ node, card, index, code, seenAt }: Sighting): CardFault {
  return { node, card, index, reason: `XID ${code}`, seenAt };
}
