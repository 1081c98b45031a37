import type { History, Series } from '../contracts/predictor.js';
import type { Sample } from '../contracts/source.js';
import { type Doubt, LASTING_MS } from '../frame/doubt.js';
import type { Recording } from '../history/recording.js';
import { MINUTE_MS } from '../time/duration.js';
import { extend, hasLasted } from '../time/run.js';
import { collapse, partial, surge, wild } from './doubts.js';
import { type Era, firstShown, looksLikeReturn } from './era.js';
import { shrinking, silence } from './fading.js';
import { highestIn, Peaks } from './peaks.js';
import { type Measured, precedentsOf, usualLow } from './precedent.js';
import { blank, type Episode, type SavedScreen, type Terms } from './screen-state.js';
import { before, isSetAside, type SetAside, type Stretch, withStretch } from './set-aside.js';

/** A value is wild at this many times the highest that is believed. */
const WILD = 2;
/** Up to this many times, a rise is moderate. Only more is wild for a history that has not shown its range yet. */
const MODERATE = 16;
/** No precedent teaches more than this many times the highest value, or than ten times as many replicas. */
const MOST_LEARNED = 100;
/** A value has collapsed at this share of the least that is usual at its time of day. */
const COLLAPSED = 1 / 3;
/** Where that least is under this share of the latest peak, the demand is too erratic for a fall to be a surprise. */
const STEADY = 0.1;
/** Three samples, at the default interval. A `rate` over two minutes shows one wild scrape in two. */
const CONFIRM_MS = 2 * MINUTE_MS;
/** Zeros are part of any scale, so only this long a stretch of them ends anything. */
const LULL_MS = 30 * MINUTE_MS;
const STEPS_A_SLICE = 2000;

/**
 * Decides what to believe of one recording, a sample at a time and from the past alone, so that a loaded history is
 * judged as a live one was. It alters no value: `history` has gaps in place of those that are not believed.
 */
export class Screen {
  private state: SavedScreen;
  private peaksSoFar: Peaks | undefined;

  constructor(
    private readonly recording: Recording,
    public terms: Terms,
    saved?: SavedScreen,
  ) {
    this.state = saved ?? blank('');
  }

  /** Bound, so that it can be lent. */
  readonly at = (step: number): number => {
    const { aside, eras } = this.state;
    const isHidden = (aside.length > 0 && isSetAside(aside, step)) || (eras.length > 0 && step < firstShown(eras));
    return isHidden ? NaN : this.recording.ring.at(step);
  };

  get history(): Omit<History, 'sides'> {
    const { ring, stepMs, revision } = this.recording;
    const { revisions } = this.state;
    const revised = revisions > 0 ? `${revision} ${revisions}` : revision;
    return { at: this.at, stepMs, first: this.first, last: ring.last, revision: revised };
  }

  get highest(): number {
    return this.peaks.highest;
  }

  get era(): Era | undefined {
    return this.state.eras.at(-1);
  }

  /** Judges the recorded steps before `until` that it has not seen. It yields after every few milliseconds of work. */
  *catchUp(until: number): Generator<void> {
    const { ring, stepMs, id } = this.recording;
    const basis = `${id} ${stepMs}${this.terms.calendar ? JSON.stringify(this.terms.calendar.events) : ''}`;
    if (this.recording.takeChange() <= this.state.last || basis !== this.state.basis) this.startOver(basis);

    for (let step = Math.max(ring.first, this.state.last + 1), judged = 0; step < until; step++) {
      if (!Number.isNaN(ring.at(step))) this.judge({ time: step * stepMs, value: ring.at(step) });
      if (++judged % STEPS_A_SLICE === 0) yield;
    }
    const { shownBefore } = this.state;
    if (!shownBefore) return;
    this.state.revisions = shownBefore.revisions + +(shownBefore.text !== this.shown());
    this.state.shownBefore = undefined;
  }

  /** What to make of the newest sample, which is in the recording unless it is partial. */
  judge(sample: Sample): Doubt | undefined {
    const { stepMs } = this.recording;
    const step = Math.max(Math.floor(sample.time / stepMs), this.state.last);
    if (sample.partial !== undefined) {
      const ceiling = this.ceilingAt(step);
      return sample.value > ceiling ? this.judgeHigh(sample, step, ceiling, false) : partial(sample.partial);
    }
    this.state.last = step;
    if (this.peaks.advance(step)) this.reviewScale();
    const isUsualTime = !this.isDeclared(step);
    if (isUsualTime) this.watchForReturn(sample, step);

    const ceiling = this.ceilingAt(step);
    if (sample.value > ceiling) return this.judgeHigh(sample, step, ceiling, isUsualTime);
    const { episode } = this.state;
    const fall = episode?.kind === 'collapse' ? episode : { from: step, level: this.levelBefore(step) };
    const mayFall = isUsualTime && !this.terms.swings && sample.value < COLLAPSED * fall.level;
    const low = mayFall ? usualLow(this.measuredFrom(this.first), step, fall) : NaN;
    const hasCollapsed = sample.value < COLLAPSED * low && low >= STEADY * fall.level;
    return hasCollapsed ? this.judgeLow(sample, step, fall.level, low) : this.believe(sample, step);
  }

  save(): SavedScreen {
    return { ...this.state };
  }

  private get first(): number {
    return Math.max(this.recording.ring.first, firstShown(this.state.eras));
  }

  /** Of the believed values outside declared events. */
  private get peaks(): Peaks {
    if (this.peaksSoFar) return this.peaksSoFar;
    const usual: Series = { at: (step) => (this.isDeclared(step) ? NaN : this.at(step)) };
    this.peaksSoFar = new Peaks(usual, this.recording.stepMs, this.first);
    this.peaksSoFar.advance(this.state.last);
    return this.peaksSoFar;
  }

  private measuredFrom(first: number): Measured {
    return { at: this.recording.ring.at, stepMs: this.recording.stepMs, first };
  }

  private isDeclared(step: number): boolean {
    return this.terms.calendar !== undefined && this.terms.calendar.at(step * this.recording.stepMs).events.length > 0;
  }

  /** The highest value that is believed at once. */
  private ceilingAt(step: number): number {
    const { peaks } = this;
    const { unit, plausible, swings, calendar } = this.terms;
    const isTight = peaks.showRange && peaks.highest > 0 && !swings;
    const highest = isTight ? peaks.highest : peaks.highestBefore(step);
    if (Number.isNaN(highest)) return plausible;
    const period = calendar?.at(step * this.recording.stepMs);
    const factor = isTight && !period?.ignored ? WILD : MODERATE;
    return factor * Math.max(1, period?.multiplier ?? 1) * (Math.max(highest, unit) || Infinity);
  }

  private levelBefore(step: number): number {
    return Math.max(this.peaks.recent, this.at(step - 1) || 0);
  }

  private believe({ time, value }: Sample, step: number): undefined {
    const { state } = this;
    const { episode } = state;
    const isLull = episode?.kind === 'surge' && value === 0 && time - episode.run.time < LULL_MS;
    if (!isLull) state.episode = undefined;
    state.aside = before(state.aside, step);
    // A first value has nothing before it to be judged by.
    const opening = step === this.first + 1 ? this.at(this.first) : NaN;
    if (value > 0 && opening > MODERATE * Math.max(value, this.terms.unit)) {
      this.revise({ aside: withStretch(state.aside, { from: step - 1, to: step - 1, peak: opening, lasted: false }) });
    }
  }

  private judgeHigh(sample: Sample, step: number, ceiling: number, mayLearn: boolean): Doubt | undefined {
    const { stepMs } = this.recording;
    const level = this.peaks.highestBefore(step);
    const episode = this.setAside('surge', level, sample, step);
    const scale = Math.max(episode.level, this.terms.unit);
    const isModerate = episode.peak <= MODERATE * scale;
    const isConfirmed = hasLasted(episode.run, CONFIRM_MS);

    if (mayLearn && episode.peak <= MOST_LEARNED * Math.max(scale, 10 * this.terms.unit)) {
      const { aside } = this.state;
      const earlier = before(aside, episode.from);
      const precedents = precedentsOf(aside.at(-1)!, earlier, isModerate, stepMs);
      if (precedents.length > 0) return this.admit(earlier.filter((one) => !precedents.includes(one)));
    }
    if (mayLearn && isConfirmed && Number.isNaN(episode.level))
      return this.admit(before(this.state.aside, episode.from));
    if (mayLearn && hasLasted(episode.run, LASTING_MS)) {
      return this.beginEra({ cause: 'rise', from: episode.from, isFresh: !isModerate, low: 0, high: ceiling });
    }
    // Where the next sample is too long in coming, one that is moderate has to do.
    if (!isConfirmed && !(isModerate && stepMs > CONFIRM_MS)) return wild(sample.value, episode.level);
    return sample.partial === undefined ? surge(sample.value, episode.level) : partial(sample.partial);
  }

  private judgeLow(sample: Sample, step: number, level: number, low: number): Doubt | undefined {
    const { from, run } = this.setAside('collapse', level, sample, step);
    if (!hasLasted(run, LASTING_MS)) return collapse(sample.value, level, run.lastedMs);
    return this.beginEra({ cause: 'fall', from, isFresh: true, low: COLLAPSED * low, high: this.ceilingAt(step) });
  }

  private setAside(kind: Episode['kind'], level: number, { time, value }: Sample, step: number): Episode {
    const { state } = this;
    const { stepMs } = this.recording;
    const open = state.episode?.kind === kind ? state.episode : undefined;
    const run = extend(open?.run, time, stepMs);
    const episode = { kind, from: step, level, ...open, run, peak: Math.max(open?.peak ?? 0, value) };
    const newest = open && state.aside.at(-1);
    const from = newest && newest.to >= step - 1 ? newest.from : step;
    const lasted = hasLasted(run, CONFIRM_MS) || stepMs > CONFIRM_MS;
    state.aside = withStretch(state.aside, { from, to: step, peak: episode.peak, lasted });
    return (state.episode = episode);
  }

  /** Ends the episode by believing it, and all else that is not in `aside`. */
  private admit(aside: SetAside): undefined {
    this.revise({ aside, episode: undefined });
  }

  private beginEra(era: Era): undefined {
    const { aside, eras } = this.state;
    this.revise({ aside: before(aside, era.from), eras: [...eras, era], episode: undefined, returning: undefined });
  }

  /** When the demand is back at its former scale, so is the history. The time between was an episode after all. */
  private watchForReturn({ time, value }: Sample, step: number): void {
    const { state, era } = this;
    if (!era) return;
    const low = (): number => usualLow(this.measuredFrom(era.from), step);
    if (!looksLikeReturn(era, value, this.peaks, state.returning !== undefined, low)) {
      state.returning = undefined;
      return;
    }
    const { from = step, run: soFar } = state.returning ?? {};
    const run = extend(soFar, time, this.recording.stepMs);
    state.returning = { from, run };
    if (!hasLasted(run, value > 0 ? CONFIRM_MS : LULL_MS)) return;

    const between: Stretch = { from: era.from, to: from - 1, peak: highestIn(this, era.from, from - 1), lasted: true };
    const aside = era.cause === 'silence' ? before(state.aside, from) : withStretch(state.aside, between);
    this.revise({ aside, eras: state.eras.slice(0, -1), episode: undefined, returning: undefined });
  }

  /** Once a slot: forgets what has left the recording, and looks for a fall that no single sample has shown. */
  private reviewScale(): void {
    const { state, peaks } = this;
    const { ring, stepMs } = this.recording;
    state.aside = state.aside.filter(({ to }) => to >= ring.first);
    state.eras = state.eras.filter(({ from }) => from > ring.first);
    if (this.terms.swings) return;
    const shrunk = shrinking(peaks, this.measuredFrom(this.first));
    const fading = shrunk ?? silence(peaks, stepMs);
    if (fading)
      this.beginEra({ ...fading, cause: shrunk ? 'fall' : 'silence', isFresh: true, high: WILD * peaks.highest });
  }

  private revise(change: Partial<SavedScreen>): void {
    Object.assign(this.state, change).revisions++;
    this.peaksSoFar = undefined;
  }

  private startOver(basis: string): void {
    const { revisions, shownBefore = { text: this.shown(), revisions } } = this.state;
    this.state = { ...blank(basis), shownBefore };
    this.peaksSoFar = undefined;
  }

  private shown(): string {
    const { aside, eras } = this.state;
    return JSON.stringify([firstShown(eras), aside.map(({ from, to }) => [from, to])]);
  }
}
