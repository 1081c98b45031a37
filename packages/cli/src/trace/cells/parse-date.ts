import type { DateOrder } from '../options.js';

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];
const FILLERS = new Set(['t', 'at', 'of', 'de', 'um', 'à', 'st', 'nd', 'rd', 'th', '年', '月', '日']);

/** Made on first use, as most files have no word in their dates. */
let words: ReadonlyMap<string, number> | undefined;

/** The number of the month that a word names, or 0 for a day of the week. */
function meaningOf(word: string): number | undefined {
  if (FILLERS.has(word)) return 0;
  words ??= new Map([['sept', 9], ['mrz', 3], ...namesOf('weekday', 7), ...namesOf('month', 12)]);
  if (!word.includes('\uFFFD')) return words.get(word);
  // A letter that was not saved as UTF-8 is lost, as in März.
  return [...words].find(([name]) => name.replace(/[^a-z]/g, '\uFFFD') === word)?.[1];
}

function* namesOf(field: 'weekday' | 'month', count: number): Iterable<[name: string, meaning: number]> {
  for (const language of LANGUAGES) {
    for (const length of ['long', 'short']) {
      const format = new Intl.DateTimeFormat(language, { [field]: length, timeZone: 'UTC' });
      for (let i = 1; i <= count; i++) {
        const name = format.format(field === 'month' ? Date.UTC(2025, i - 1) : Date.UTC(2025, 0, i));
        yield [name.toLowerCase().replace('.', ''), field === 'month' ? i : 0];
      }
    }
  }
}

/**
 * The midnight that starts a date, as if in UTC, or NaN. `order` is for dates in figures that do not start with their
 * century. Without it, such a date is read only if it can be nothing else.
 */
export function parseDate(text: string, order?: DateOrder): number {
  if (/[^\p{L}\uFFFD\d\s,./@_[-]/u.test(text)) return NaN;
  const months = (text.toLowerCase().match(/[\p{L}\uFFFD]+/gu) ?? []).map(meaningOf).filter((month) => month !== 0);
  const figures = text.match(/\d+/g) ?? [];
  const [a = '', b = '', c = ''] = figures;
  if (months.length > 0) {
    if (months.length > 1 || months[0] === undefined || figures.length !== 2) return NaN;
    return a.length === 4 ? dateOf(a, `${months[0]}`, b) : dateOf(b, `${months[0]}`, a);
  }
  if (figures.length === 1 && /^(19|20)\d{6}$/.test(a)) return dateOf(a.slice(0, 4), a.slice(4, 6), a.slice(6));
  // Otherwise 1.234,56 and 10 20 30 would be dates.
  if (figures.length !== 3 || !/\d([./-]) ?\d+\1 ?\d|年/.test(text)) return NaN;
  if (a.length === 4 || order === 'ymd') return dateOf(a, b, c);
  const [dayFirst, monthFirst] = [dateOf(c, b, a), dateOf(c, a, b)];
  if (order) return order === 'dmy' ? dayFirst : monthFirst;
  return Number.isNaN(dayFirst) ? monthFirst : Number.isNaN(monthFirst) || dayFirst === monthFirst ? dayFirst : NaN;
}

function dateOf(year: string, month: string, day: string): number {
  if ((year.length !== 2 && year.length !== 4) || month.length > 2 || day.length > 2) return NaN;
  const century = year.length === 4 ? 0 : Number(year) < 69 ? 2000 : 1900;
  const date = new Date(0);
  date.setUTCFullYear(century + Number(year), Number(month) - 1, Number(day));
  // `Date` takes 30 February for a day in March.
  return date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day) ? date.getTime() : NaN;
}
