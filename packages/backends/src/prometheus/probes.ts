import { type Context, type ErrorCode, isPrescaleError, type TimeRange } from '@prescale/core';
import type { Series } from './answers.js';
import { type Client, fitsInUrl } from './client.js';

/** The series that answer the question of that name. There are none if the server refused it. */
export type Findings = (name: string) => Series[];

/** Asks about the samples behind a query, for one reading or one load of history. */
export interface Probes {
  /** Evaluates named PromQL expressions at a time or over a range, in as few requests as will do. */
  ask(questions: Readonly<Record<string, string>>, when: number | TimeRange): Promise<Findings>;
  /** Why a question went unanswered, if one did. */
  readonly refusal?: string;
  /** Why an answer may have lacked series, if one may have. */
  readonly partial?: string;
}

const LABEL = 'prescale_probe';

/** A server that takes the query and refuses a probe speaks a dialect, or has limits. That must not stop scaling. */
export const REFUSALS: readonly ErrorCode[] = ['invalid-options', 'permission-denied', 'invalid-response'];

/** A failure with one of the `tolerated` codes leaves its questions unanswered. Any other rejects. */
export function createProbes(client: Client, context: Context, tolerated = REFUSALS): Probes {
  let refusal: string | undefined;
  let partial: string | undefined;
  let isTooSlow = false;

  async function send(query: string, when: number | TimeRange): Promise<readonly Series[]> {
    if (isTooSlow) return [];
    try {
      const asking =
        typeof when === 'number' ? client.instant(query, when, context) : client.range(query, when, context);
      const answer = await asking;
      partial ??= answer.partial;
      return answer.series;
    } catch (error) {
      if (context.signal.aborted || !isPrescaleError(error) || !tolerated.includes(error.code)) throw error;
      refusal ??= error.message;
      isTooSlow ||= error.code === 'timeout';
      return [];
    }
  }

  return {
    async ask(questions, when) {
      const series = (await Promise.all(queriesFor(questions).map((query) => send(query, when)))).flat();
      return (name) => series.filter(({ labels }) => labels[LABEL] === name);
    },
    get refusal() {
      return refusal;
    },
    get partial() {
      return partial;
    },
  };
}

function queriesFor(questions: Readonly<Record<string, string>>): string[] {
  const queries: string[] = [];
  for (const [name, expression] of Object.entries(questions)) {
    const labelled = `label_replace(${expression}, "${LABEL}", "${name}", "", "")`;
    const joined = `${queries.at(-1)} or ${labelled}`;
    if (queries.length > 0 && fitsInUrl(joined)) queries[queries.length - 1] = joined;
    else queries.push(labelled);
  }
  return queries;
}

/** The values that one label has among `series`. */
export const valuesOf = (label: string, series: readonly Series[]): string[] =>
  series.flatMap(({ labels }) => labels[label] ?? []);
