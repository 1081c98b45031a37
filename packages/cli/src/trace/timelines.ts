import { DAY_MS } from '@prescale/core';
import { isoTime, quoted } from '../text/format.js';
import { type Moment, TIME_HINT, timeParser, type TimeSpelling } from './cells/parse-time.js';
import type { Entry, Sink } from './grid/sink.js';
import type { Job } from './job.js';
import { LIMITS } from './limits.js';
import { createOmissions, type Omissions } from './omissions.js';

/** The file as it is under one spelling of its times. */
interface Timeline {
  readonly spelling: TimeSpelling;
  readonly parse: (text: string) => Moment | undefined;
  readonly sink: Sink;
  readonly omissions: Omissions;
  /** Of the present row. */
  moment?: Moment;
  earliest: number;
  latest: number;
}

const ORDER_WORDS = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };

/** Reads a stream under each order of day and month at once, until a date rules one out. */
export function createTimelines(job: Job, spellings: readonly TimeSpelling[], sinkOf: (left: Omissions) => Sink) {
  let live = spellings.map((spelling): Timeline => {
    const [parse, omissions] = [timeParser(spelling), createOmissions()];
    return { spelling, parse, omissions, sink: sinkOf(omissions), earliest: Infinity, latest: -Infinity };
  });
  let [present, example, proof] = ['', '', ''];
  const spanOf = ({ earliest, latest }: Timeline): number => latest - earliest;
  const wordsOf = ({ spelling }: Timeline): string => ORDER_WORDS[spelling.order!];

  return {
    /** Moves on to a row. Gives why it has no time, if it has none. */
    moveTo(text: string, line: number | undefined): string | undefined {
      let readers = 0;
      for (const one of live) if ((one.moment = one.parse(text))) readers++;
      if (readers === 0) return whyNoTime(job, text, proof, spellings[0]!);
      if (readers < live.length) {
        live = live.filter(({ moment }) => moment);
        proof = `${quoted(text)}${line ? ` on line ${line}` : ''} has the ${live.map(wordsOf).join(' or ')}`;
      }
      example ||= text;
      present = text;
      return undefined;
    },
    when: () => (live.length === 1 ? isoTime(live[0]!.moment!.time) : quoted(present)),
    add(line: number | undefined, entries: readonly Entry[]): void {
      for (const one of live) {
        const moment = one.moment!;
        if (moment.isSkipped) {
          const why = `the clocks of ${one.spelling.timezone} skip that time. Is --timezone right?`;
          one.omissions.add('are in a skipped hour', line, () => `at ${quoted(present)}: ${why}`);
          continue;
        }
        one.earliest = Math.min(one.earliest, moment.time);
        one.latest = Math.max(one.latest, moment.time);
        one.sink.add(moment, line, entries);
      }
    },
    /** Refuses a stray row without waiting for the end of the file. */
    requireSpan(): void {
      if (live.every((one) => spanOf(one) > LIMITS.days * DAY_MS)) live[0]!.sink.requireSpan();
    },
    settle(): Timeline {
      if (live.every((one) => one.earliest === live[0]!.earliest && one.latest === live[0]!.latest)) return live[0]!;
      // Days that follow each other are months apart when read the wrong way round.
      const shortest = Math.min(...live.map(spanOf));
      const likely = live.filter((one) => spanOf(one) <= shortest + Math.min(4 * shortest, 20 * DAY_MS) + DAY_MS);
      const usual = likely.length > 1 ? likely.filter(({ spelling }) => spelling.order !== 'ymd') : likely;
      const [chosen] = usual;
      // No country puts the month first in a date with dots.
      if (usual.some((one) => one.earliest !== chosen!.earliest) && !/^\d\d?\. ?\d\d?\./.test(example)) {
        throw job.refuse(
          `${quoted(example)} may have the day or the month first, and no date shows which. Give --date-order dmy or --date-order mdy`,
        );
      }
      job.note(
        `dates are read with the ${wordsOf(chosen!)}, from ${isoTime(chosen!.earliest)}. --date-order sets another order`,
      );
      return chosen!;
    },
  };
}

function whyNoTime(job: Job, text: string, proof: string, { unit }: TimeSpelling): string {
  if (unit && unit !== 'days') return `the time must be a number of ${unit} from the start, not ${quoted(text)}`;
  const readsWith = (spelling: Partial<TimeSpelling>): boolean =>
    timeParser({ timezone: 'UTC', ...spelling })(text) !== undefined;
  if (readsWith({ order: 'dmy' }) || readsWith({ order: 'mdy' })) {
    if (job.options.dateOrder) return `${quoted(text)} does not fit --date-order ${job.options.dateOrder}`;
    return `the order of day and month in ${quoted(text)} is in doubt${proof && `, as ${proof}`}. Give --date-order`;
  }
  if (readsWith({ timezone: 'Etc/GMT' }))
    return `the zone in ${quoted(text)} is not known by that name. Give --timezone`;
  return `the timestamp must be ${TIME_HINT}, not ${quoted(text)}`;
}
