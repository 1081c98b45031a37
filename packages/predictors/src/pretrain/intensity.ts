import type { Dice } from './dice.js';

// Everything here is by the minute. Each part is switched on at random, with a strength drawn from a wide range.
const DAY = 1440;

/**
 * How busy a made-up service is at each minute, around 1, before any noise of counting.
 * One that `keepsHours` has a block on weekdays or on one day a week.
 */
export function generateIntensity(dice: Dice, minutes: number, keepsHours: boolean): Float64Array {
  const span = { phase: dice.whole(0, 7 * DAY - 1), minutes };
  const logs = new Float64Array(minutes);
  const isClean = dice.chance(keepsHours ? 0.5 : 0.12);
  if (dice.chance(0.85)) addDailyShape(dice, logs, span, isClean);
  if (!isClean) addDrifts(dice, logs);
  if (dice.chance(0.2)) addShortCycle(dice, logs);

  const intensity = logs.map((log) => Math.exp(Math.max(-8, Math.min(5, log))));
  if (dice.chance(0.08)) {
    const closedBelow = dice.between(0.3, 1);
    intensity.forEach((value, t) => (intensity[t] = Math.max(0, value - closedBelow)));
  }
  if (dice.chance(isClean ? 0.7 : 0.35)) {
    for (let count = dice.pick([1, 1, 2, 3, 5]); count > 0; count--) addDailyBlock(dice, intensity, span, isClean);
  }
  if (keepsHours) addDailyBlock(dice, intensity, span, isClean, dice.pick(['weekdays', 'weekdays', 'weekly']));
  if (dice.chance(isClean ? 0.4 : 0.7))
    addSurges(dice, intensity, isClean ? dice.logBetween(0.1, 2) : dice.logBetween(0.1, 50));
  return intensity;
}

interface Span {
  /** The minute of the week at which the series starts. */
  phase: number;
  minutes: number;
}

const isWeekend = (minuteOfWeek: number): boolean => Math.floor(minuteOfWeek / DAY) % 7 >= 5;

function addDailyShape(dice: Dice, logs: Float64Array, { phase }: Span, isClean: boolean): void {
  const size = dice.logBetween(0.06, 1.4);
  const decay = dice.between(0.9, 2.2);
  const harmonics = dice.pick([1, 2, 3, 5, 8, 14]);
  const shape = (): Float64Array => {
    const waves = Array.from({ length: harmonics }, (_, k) => ({
      height: k === 0 ? size : (size * dice.normal()) / (k + 1) ** decay,
      shift: dice.between(0, 2 * Math.PI),
    }));
    return Float64Array.from({ length: DAY }, (_, minute) =>
      waves.reduce(
        (sum, { height, shift }, k) => sum + height * Math.sin((2 * Math.PI * (k + 1) * minute) / DAY + shift),
        0,
      ),
    );
  };
  const weekday = shape();
  const [dip, flattening] = dice.chance(0.55) ? [dice.logBetween(0.05, 1.2), dice.between(0, 0.7)] : [0, 0];
  const [sizeJitter, timeJitter] = isClean ? [0, 0] : [dice.between(0, 0.3), dice.logBetween(2, 60)];
  const days = Array.from({ length: Math.ceil((logs.length + phase) / DAY) + 2 }, () => ({
    size: 1 + sizeJitter * dice.normal(),
    delay: timeJitter * dice.normal(),
  }));
  let weekend = isWeekend(phase) ? 1 : 0;
  for (let t = 0; t < logs.length; t++) {
    const minute = t + phase;
    const [today, tomorrow] = [days[Math.floor(minute / DAY)]!, days[Math.floor(minute / DAY) + 1]!];
    const share = (minute % DAY) / DAY;
    const delayed = Math.round(minute + DAY + today.delay + share * (tomorrow.delay - today.delay));
    weekend += ((isWeekend(minute) ? 1 : 0) - weekend) / 180;
    const height = (today.size + share * (tomorrow.size - today.size)) * (1 - flattening * weekend);
    logs[t]! += height * weekday[delayed % DAY]! - dip * weekend;
  }
}

/** Wandering at three speeds, with heavy tails and restless spells; and perhaps momentum and lasting shifts. */
function addDrifts(dice: Dice, logs: Float64Array): void {
  const restlessness = new Float64Array(logs.length);
  if (dice.chance(0.6)) wander(restlessness, dice.logBetween(20, 1000), dice.between(0.1, 0.8), () => dice.normal());
  const overall = dice.logBetween(0.3, 2);
  for (const [quickest, slowest] of [
    [2, 30],
    [30, 300],
    [300, 5000],
  ] as const) {
    if (!dice.chance(0.8)) continue;
    const jumpiness = dice.chance(0.6) ? dice.logBetween(0.003, 0.2) : 0;
    const calm = jumpiness > 0 ? dice.between(0.1, 0.9) : 1;
    const skew = dice.chance(0.5) ? dice.between(0, 0.8) : 0;
    const shock = (t: number): number => {
      const jump = dice.chance(jumpiness) ? (dice.normal() + skew) * Math.sqrt((1 - calm * calm) / jumpiness) : 0;
      return (calm * dice.normal() + jump) * Math.exp(restlessness[t]!);
    };
    wander(logs, dice.logBetween(quickest, slowest), Math.min(0.7, overall * dice.logBetween(0.02, 0.35)), shock);
  }
  if (dice.chance(0.3)) {
    const rough = new Float64Array(logs.length);
    wander(
      rough,
      dice.logBetween(20, 400),
      dice.logBetween(0.03, 0.5),
      (t) => dice.normal() * Math.exp(restlessness[t]!),
    );
    const inertia = dice.logBetween(4, 90);
    for (let t = 0, smooth = 0; t < logs.length; t++) logs[t]! += smooth += (rough[t]! - smooth) / inertia;
  }
  if (dice.chance(0.25)) {
    const [perMinute, size] = [dice.logBetween(0.1, 6) / DAY, dice.logBetween(0.05, 0.7)];
    for (let t = 0, level = 0; t < logs.length; t++) {
      if (dice.chance(perMinute)) level = 0.7 * level + size * dice.normal();
      logs[t]! += level;
    }
  }
}

/** Adds a first-order autoregression with this memory, in minutes, and this standard deviation. */
function wander(logs: Float64Array, memory: number, size: number, shock: (t: number) => number): void {
  const kept = Math.exp(-1 / memory);
  const fresh = size * Math.sqrt(1 - kept * kept);
  for (let t = 0, value = 0; t < logs.length; t++) logs[t]! += value = kept * value + fresh * shock(t);
}

/** Cron jobs and polling. */
function addShortCycle(dice: Dice, logs: Float64Array): void {
  const period = dice.pick([60, 60, 60, 60, 30, 30, 20, 15, 10, 120]);
  const [size, start, width] = [dice.logBetween(0.02, 0.9), dice.whole(0, period), dice.logBetween(1, period / 2)];
  const [fades, jitter] = [dice.chance(0.5), dice.between(0, 0.5)];
  for (let t = 0, height = size; t < logs.length; t++) {
    const since = (t + start) % period;
    if (since === 0) height = size * dice.factor(jitter);
    logs[t]! += height * (fades ? Math.exp(-since / width) : since < width ? 1 : 0);
  }
}

/** The outline of a rise, in minutes. */
interface Pulse {
  ramp: number;
  hold: number;
  decay: number;
}

/** Adds `size` times the usual demand or, if `isRelative`, times the demand of the moment. */
function addPulse(intensity: Float64Array, start: number, size: number, pulse: Pulse, isRelative: boolean): void {
  const { ramp, hold, decay } = pulse;
  const end = Math.min(intensity.length, start + ramp + hold + 5 * decay);
  for (let t = Math.max(0, Math.ceil(start)); t < end; t++) {
    const since = t - start;
    const risen = since < ramp ? (1 - Math.cos((Math.PI * since) / ramp)) / 2 : 1;
    const height = since <= ramp + hold ? risen : Math.exp((ramp + hold - since) / decay);
    intensity[t]! += size * height * (isRelative ? intensity[t]! : 1);
  }
}

/** A batch, a shift or a broadcast, at about the same time on most days. */
function addDailyBlock(
  dice: Dice,
  intensity: Float64Array,
  { phase, minutes }: Span,
  isClean: boolean,
  onlyOn?: string,
): void {
  const isExact = dice.chance(isClean ? 0.85 : 0.5);
  const isSharp = dice.chance(0.55);
  const pulse = {
    ramp: isSharp ? 0 : dice.logBetween(2, 90),
    hold: dice.logBetween(6, 500),
    decay: isSharp && dice.chance(0.7) ? 0 : dice.logBetween(1, 60),
  };
  const size = dice.chance(0.1) ? -dice.between(0.2, 0.9) : dice.logBetween(0.15, 9);
  const [timeJitter, sizeJitter] = isExact
    ? [0, dice.logBetween(0.005, 0.2)]
    : [dice.logBetween(0.5, 25), dice.between(0, 0.5)];
  const presence = isExact || dice.chance(0.4) ? 1 : dice.between(0.35, 1);
  const days =
    onlyOn ?? dice.pick(['all', 'all', 'all', 'all', 'all', 'all', 'weekdays', 'weekdays', 'weekdays', 'weekly']);
  const from = dice.chance(0.1) ? dice.between(0, minutes) : -Infinity;
  const until = dice.chance(0.07) ? dice.between(0, minutes) : Infinity;
  const [minuteOfDay, isRelative] = [dice.whole(0, DAY - 1), size < 0 || dice.chance(0.5)];

  for (let minute = minuteOfDay; minute < minutes + phase; minute += DAY) {
    const isDue = days === 'all' || (days === 'weekly' ? Math.floor(minute / DAY) % 7 === 2 : !isWeekend(minute));
    const start = minute - phase + timeJitter * dice.normal();
    if (!isDue || start < from || start > until || !dice.chance(presence)) continue;
    addPulse(intensity, start, Math.max(-1, size * dice.factor(sizeJitter)), pulse, isRelative);
  }
}

/** Rises that nobody announced, and now and then an outage. */
function addSurges(dice: Dice, intensity: Float64Array, perDay: number): void {
  const usual = dice.logBetween(0.15, 4) / Math.max(1, perDay) ** 0.4;
  const [ramp, hold, decay] = [dice.logBetween(0.5, 90), dice.logBetween(1, 120), dice.logBetween(1, 90)];
  const [variety, isRelative] = [dice.between(0.2, 1), dice.chance(0.6)];
  for (let t = (dice.exponential() * DAY) / perDay; t < intensity.length; t += (dice.exponential() * DAY) / perDay) {
    const pulse = {
      ramp: ramp * dice.factor(variety),
      hold: hold * dice.factor(variety),
      decay: decay * dice.factor(variety),
    };
    if (dice.chance(0.08)) addPulse(intensity, t, -dice.between(0.3, 1), { ramp: 1, hold: pulse.hold, decay: 1 }, true);
    else addPulse(intensity, t, usual * dice.factor(variety), pulse, isRelative);
  }
}
