/** A number as a person or a dashboard writes it. */
export interface Amount {
  /** What it is if the decimal mark is a point, or NaN if it cannot be. */
  readonly point: number;
  /** The same for a comma. */
  readonly comma: number;
  /** Without its prefix. Empty if it has none. */
  readonly unit: string;
}

const MISSING = /^([-–—?]*|nan|#?n\/?a|<na>|null|none|nil|undefined|no data|\\n)$/i;
const AMOUNT = /^([+−-]?)([\d.,](?:[\d.,]|[\s'’_](?=\d))*)(?:e([+-]?\d{1,3}))?\s*(\D*)$/i;
// Groups are of three digits, or of two above the thousands, as in India.
const WITH_POINT = /^(\d*|[1-9]\d{0,2}(?:[,\s'’_]\d{2,3})*[,\s'’_]\d{3})(?:\.(\d*))?$/;
const WITH_COMMA = /^(\d*|[1-9]\d{0,2}(?:[.\s'’_]\d{3})+)(?:,(\d*))?$/;

const POWERS = new Map(Object.entries({ m: -3, k: 3, K: 3, M: 6, Mil: 6, Mio: 6, G: 9, Bil: 9, T: 12, Tri: 12 }));
const PREFIXED = /^(Mil|Mio|Bil|Tri|[mkKMGT])\s*(.*)$/;
/** Each unit of time in seconds: a power of ten, or a factor. */
const FRACTIONS = new Map(Object.entries({ ns: -9, μs: -6, us: -6, ms: -3, s: 0, sec: 0 }));
const MULTIPLES = new Map(Object.entries({ min: 60, mins: 60, h: 3600, hour: 3600, hours: 3600 }));
// A word that is not known may be a multiplier, so it is not passed over.
const COUNTED =
  /^(%|[rqt]p[sm]|reqps|(req|requests?|ops?|c|counts?|rd|wr|io|tok|tokens?|events?|evt|msgs?|messages?|jobs?|quer(y|ies)|calls?|users?|pods?|replicas?|gpus?|cores?|b|bytes?)?(\/(s|sec|m|min|h))?)$/i;

/** Whether a cell says that there is no value. */
export const isMissing = (text: string): boolean => MISSING.test(text);

/** Reads `1234.5`, `1.234,5`, `1.2 K`, `45%` or `3 req/s`. Undefined for what is no number. */
export function parseAmount(text: string): Amount | undefined {
  if (/^\d{1,15}$/.test(text)) return { point: Number(text), comma: Number(text), unit: '' };
  // A space between thousands that was not saved as UTF-8 comes as U+FFFD.
  const match = text.length > 80 ? null : AMOUNT.exec(text.normalize('NFKC').replace(/\uFFFD(?=[\d%])/g, ' '));
  const scale = match && scaleOf(match[4]!);
  if (!match || !scale || !/\d/.test(match[2]!)) return undefined;
  const read = (spelling: RegExp): number => {
    const [, whole, fraction = ''] = spelling.exec(match[2]!) ?? [];
    if (whole === undefined) return NaN;
    // Scaled as text, since 1.1 * 1000 is not 1100.
    const size = Number(`0${whole.replace(/\D/g, '')}.${fraction}e${Number(match[3] ?? 0) + scale.power}`);
    return size * scale.factor * (size > 0 && /[−-]/.test(match[1]!) ? -1 : 1);
  };
  const [point, comma] = [read(WITH_POINT), read(WITH_COMMA)];
  if (Number.isNaN(point) && Number.isNaN(comma)) return undefined;
  // Nobody groups the thousands of 1.234 K or 1.234e5.
  const isScaled = (match[3] !== undefined || scale.power > 0) && point !== comma && !Number.isNaN(point + comma);
  if (isScaled) return { point: point < comma ? point : NaN, comma: comma < point ? comma : NaN, unit: scale.unit };
  return { point, comma, unit: scale.unit };
}

function scaleOf(suffix: string): { power: number; factor: number; unit: string } | undefined {
  if (COUNTED.test(suffix)) return { power: 0, factor: 1, unit: suffix };
  const [power, factor] = [FRACTIONS.get(suffix), MULTIPLES.get(suffix)];
  if (power !== undefined || factor) return { power: power ?? 0, factor: factor ?? 1, unit: 's' };
  const binary = /^([KMGT])i(B(?:\/s)?)?$/.exec(suffix);
  if (binary) return { power: 0, factor: 1024 ** ('KMGT'.indexOf(binary[1]!) + 1), unit: binary[2] ?? '' };
  const [, prefix, unit = ''] = PREFIXED.exec(suffix) ?? [];
  return prefix && COUNTED.test(unit) ? { power: POWERS.get(prefix)!, factor: 1, unit } : undefined;
}
