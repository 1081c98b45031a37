import { quoted } from '../../text/format.js';
import type { Job } from '../job.js';
import type { Decimal } from '../options.js';
import { type Amount, isMissing, parseAmount } from './parse-amount.js';

type Witness = Readonly<{ text: string; column: object; line: number | undefined }>;

const REMEDY = 'Give --decimal point or --decimal comma';

/** Reads the numbers of one file both ways, until one of them shows which the decimal mark is. */
export class Numbers {
  /** Of each column that shows one. */
  readonly units = new Map<object, string>();
  /** The first number that fits only one mark, and the first that fits both. */
  private readonly shown: Partial<Record<Decimal | 'doubt', Witness>> = {};
  private readonly withWholeNumbers = new Set<object>();

  constructor(private readonly job: Job) {}

  /** The amount, undefined for an empty cell, or why the cell cannot be used. */
  read(text: string, column: object, line: number | undefined): Amount | string | undefined {
    const [{ units, shown }, given] = [this, this.job.options.decimal];
    const amount = parseAmount(text);
    if (!amount) return isMissing(text) ? undefined : `must be a number, or empty for a gap, not ${quoted(text)}`;
    const { point, comma, unit } = amount;
    const value = given ? amount[given] : Number.isNaN(point) ? comma : point;
    if (Number.isNaN(value)) return `must be a number with a decimal ${given}, as --decimal says, not ${quoted(text)}`;
    if (value < 0) return `must be 0 or more, not ${quoted(text)}`;
    // Histories are kept in 32 bits.
    if (!Number.isFinite(Math.fround(value))) return `is too large: ${quoted(text)}`;
    if (unit && !units.has(column)) units.set(column, unit);
    if (unit && units.get(column) !== unit) return `must be in ${units.get(column)} throughout, not ${quoted(text)}`;
    const mark = Number.isNaN(comma) ? 'point' : Number.isNaN(point) ? 'comma' : 'doubt';
    if (point !== comma) shown[mark] ??= { text, column, line };
    else if (point !== 0) this.withWholeNumbers.add(column);
    return amount;
  }

  /** Once all are read: which of each amount's two values is meant. */
  settle(delimiter = ','): Decimal {
    const [{ job, shown, withWholeNumbers }, { doubt }] = [this, this.shown];
    if (job.options.decimal) return job.options.decimal;
    if (shown.point && shown.comma) {
      const other = `${quoted(shown.point.text)}${shown.point.line ? ` on line ${shown.point.line}` : ''}`;
      const found = `${quoted(shown.comma.text)} has a decimal comma, and ${other} a decimal point`;
      throw job.refuse(`${found}. ${REMEDY}`, shown.comma.line);
    }
    if (shown.comma) return 'comma';
    if (shown.point || !doubt) return 'point';

    // Every mark has three digits after it.
    const mark = doubt.text.includes('.') ? 'point' : 'comma';
    if (mark === 'point' && delimiter === ',') return mark;
    // Semicolons are there to spare the decimal comma. But beside 987, 1,234 may well be a thousand.
    const isLikely = delimiter === ';' ? !withWholeNumbers.has(doubt.column) : mark === 'point';
    if (!isLikely) {
      throw job.refuse(`the ${mark} in ${quoted(doubt.text)} may mark decimals or thousands. ${REMEDY}`, doubt.line);
    }
    const other = mark === 'point' ? 'comma' : 'point';
    const found = `the ${mark} in ${quoted(doubt.text)} is read as a decimal mark`;
    job.note(`${found}. For thousands, give --decimal ${other}`);
    return mark;
  }
}
