import { DAY_MS } from '@prescale/core';
import { isoTime, quoted } from '../text/format.js';
import { type Moment, TIME_HINT, timeParser, type TimeSpelling } from './cells/parse-time.js';
import { requestSink } from './grid/requests.js';
import { sampleSink } from './grid/samples.js';
import type { Sink } from './grid/series.js';
import type { Job } from './job.js';
import type { Layout } from './layout/layout.js';
import { LIMITS } from './limits.js';

/** The file as it is under one spelling of its times. */
interface Timeline extends TimeSpelling {
  readonly parse: (text: string) => Moment | undefined;
  readonly sink: Sink;
  /** The rows whose time the clocks jump over. */
  readonly skipped: [line: number, text: string][];
  /** Of the present row. */
  moment?: Moment;
  earliest: number;
  latest: number;
}

const ORDER_WORDS = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };
const wordsOf = ({ order }: Timeline): string => ORDER_WORDS[order!];
const spanOf = ({ earliest, latest }: Timeline): number => latest - earliest;

/** Reads a stream under each order of day and month at once, until a date rules one out. */
export class Timelines {
  private live: Timeline[];
  private present = '';
  private example = '';
  private proof = '';

  constructor(private readonly layout: Layout) {
    const sinkOf = layout.isLog ? requestSink : sampleSink;
    this.live = layout.time.spellings.map((one) => {
      return {
        ...one,
        parse: timeParser(one),
        sink: sinkOf(layout),
        skipped: [],
        earliest: Infinity,
        latest: -Infinity,
      };
    });
  }

  /** Moves on to a row. Gives why it has no time, if it has none. */
  moveTo(text: string, line: number | undefined): string | undefined {
    let readers = 0;
    for (const one of this.live) if ((one.moment = one.parse(text))) readers++;
    if (readers === 0) return whyNoTime(this.layout.job, text, this.proof, this.live[0]!);
    [this.present, this.example] = [text, this.example || text];
    if (readers === this.live.length) return undefined;
    this.live = this.live.filter(({ moment }) => moment);
    this.proof = `${quoted(text)}${line ? ` on line ${line}` : ''} has the ${this.live.map(wordsOf).join(' or ')}`;
    return undefined;
  }

  when(): string {
    return this.live.length === 1 ? isoTime(this.live[0]!.moment!.time) : quoted(this.present);
  }

  add(line: number, cells: Parameters<Sink['add']>[2]): void {
    for (const one of this.live) {
      one.earliest = Math.min(one.earliest, one.moment!.time);
      one.latest = Math.max(one.latest, one.moment!.time);
      if (one.moment!.isSkipped) one.skipped.push([line, this.present]);
      else one.sink.add(one.moment!, line, cells);
    }
  }

  /** Refuses a stray row without waiting for the end of the file. */
  requireSpan(): void {
    if (this.live.every((one) => spanOf(one) > LIMITS.days * DAY_MS)) this.live[0]!.sink.requireSpan();
  }

  settle(): Timeline {
    const [{ live, example }, { job }] = [this, this.layout];
    if (live.every((one) => one.earliest === live[0]!.earliest && one.latest === live[0]!.latest)) return live[0]!;
    // Days that follow each other are months apart when read the wrong way round.
    const shortest = Math.min(...live.map(spanOf));
    const likely = live.filter((one) => spanOf(one) <= shortest + Math.min(4 * shortest, 20 * DAY_MS) + DAY_MS);
    const usual = likely.length > 1 ? likely.filter(({ order }) => order !== 'ymd') : likely;
    const chosen = usual[0]!;
    // No country puts the month first in a date with dots.
    if (usual.some((one) => one.earliest !== chosen.earliest) && !/^\d\d?\. ?\d\d?\./.test(example)) {
      const remedy = 'Give --date-order dmy or --date-order mdy';
      throw job.refuse(`${quoted(example)} may have the day or the month first, and no date shows which. ${remedy}`);
    }
    const found = `dates are read with the ${wordsOf(chosen)}, from ${isoTime(chosen.earliest)}`;
    job.note(`${found}. --date-order sets another order`);
    return chosen;
  }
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
