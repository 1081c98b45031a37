import { optionError, PrescaleError, type Sample, SECOND_MS } from '@prescale/core';
import type { InstantVector, QueryResult, RangeVector, SampleValue } from 'prometheus-query';
import { codeOfStatus, retryAfterMs } from '../shared/failures.js';

/** One series of an answer. An instant query gives it one sample. */
export interface Series {
  readonly labels: Readonly<Record<string, string | undefined>>;
  readonly samples: readonly Sample[];
}

/** An HTTP answer as it came, before the client drops its status and warnings. */
export interface RawAnswer {
  readonly status: number;
  readonly headers: Readonly<Record<string, unknown>>;
  readonly data?: {
    status?: unknown;
    errorType?: unknown;
    error?: unknown;
    warnings?: unknown;
    isPartial?: unknown;
    data?: { result?: unknown } | null;
  } | null;
}

/** What a server said beside its result. */
export interface Remarks {
  readonly warnings?: string;
  /** Why the result may lack series. */
  readonly partial?: string;
}

const LONGEST_QUOTE = 300;
/** The engine's remarks on a query, such as that a counter's name lacks `_total`. No data is lost with them. */
const ANNOTATION = /\bPromQL (info|warning):|^\d+ more (\w+ )?annotations omitted/;

const HINT_BY_STATUS: Readonly<Record<number, string>> = {
  401: 'check the credentials',
  403: 'check the credentials',
  404: 'url must be the part before /api/v1',
};

/** The series in the answer to an instant query. */
export function instantSeries({ resultType, result }: QueryResult): Series[] {
  const type: string = resultType;
  if (type === 'vector')
    return (result as InstantVector[]).map(({ metric, value }) => toSeries(metric, [value as SampleValue]));
  if (type !== 'scalar') throw optionError(['query'], `must give an instant vector or a scalar, not a ${type}`);
  const [seconds, value] = result as [number, string];
  return [{ labels: {}, samples: [{ time: Math.round(seconds * SECOND_MS), value: parseFloat(value) }] }];
}

/** The series in the answer to a range query. */
export function rangeSeries({ result }: QueryResult): Series[] {
  return (result as RangeVector[]).map(({ metric, values }) => toSeries(metric, values as SampleValue[]));
}

function toSeries(metric: RangeVector['metric'] | null, values: readonly SampleValue[]): Series {
  return {
    labels: { __name__: metric?.name, ...metric?.labels },
    samples: values.map(({ time, value }) => ({ time: time.getTime(), value })),
  };
}

/** Thanos tells of a store that did not answer in `warnings`, and VictoriaMetrics in `isPartial`. */
export function remarksOf({ data }: RawAnswer, redact: (text: string) => string): Remarks {
  const warnings = Array.isArray(data?.warnings) ? data.warnings.map(String) : [];
  const isPartial = data?.isPartial === true || warnings.some((warning) => !ANNOTATION.test(warning));
  return {
    warnings: warnings.length > 0 ? redact(warnings.join('; ')).slice(0, LONGEST_QUOTE) : undefined,
    partial: isPartial ? 'the server gave a partial answer' : undefined,
  };
}

/** The error for an answer that holds no result. */
export function refusal(
  service: string,
  { status, headers, data }: RawAnswer,
  redact: (text: string) => string,
  now: number,
): PrescaleError {
  const said = typeof data?.error === 'string' ? redact(data.error).slice(0, LONGEST_QUOTE) : undefined;
  if (status < 300) {
    return new PrescaleError('invalid-response', `${service} gave no query result${said ? `: ${said}` : ''}`);
  }
  const code = data?.errorType === 'timeout' ? 'timeout' : codeOfStatus(status);
  const detail = HINT_BY_STATUS[status] ?? (status < 400 ? 'redirects are not followed' : said);
  return new PrescaleError(code, `${service} answered ${status}${detail ? `: ${detail}` : ''}`, {
    retryAfterMs: retryAfterMs(headers['retry-after'], now),
  });
}
