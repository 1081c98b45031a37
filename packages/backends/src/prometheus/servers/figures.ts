import type { TimeRange } from '@prescale/core';
import type { Series } from '../answers.js';
import type { Findings, Probes } from '../probes.js';

/** Named PromQL expressions. */
export type Questions = Readonly<Record<string, string>>;

/** The answers to some questions, at one time. NaN and the infinities are left out. */
export interface Figures {
  /** Of a question that gives one series. */
  readonly value: (name: string) => number | undefined;
  /** Of one that gives a series for each number in a label, such as `le`. Two spellings of a number are added up. */
  readonly by: (label: string, name: string) => ReadonlyMap<number, number>;
}

type Point = Pick<Series, 'labels'> & { readonly value: number };

/** Asks at a time or over a range, and gives the figures of any time in it. */
export async function askFigures(
  probes: Probes,
  questions: Questions,
  when: number | TimeRange,
): Promise<(time: number) => Figures> {
  return figuresOf(await probes.ask(questions, when), questions, when);
}

export function figuresOf(found: Findings, questions: Questions, when: number | TimeRange): (time: number) => Figures {
  // Rounded, as a caching proxy may move the times onto its own grid.
  const stepOf = (time: number) => (typeof when === 'number' ? 0 : Math.round((time - when.from) / when.stepMs));
  const stepsByName = new Map(Object.keys(questions).map((name) => [name, pointsByStep(found(name), stepOf)]));

  return (time) => {
    const pointsOf = (name: string) => stepsByName.get(name)?.[stepOf(time)] ?? [];
    return { value: (name) => pointsOf(name)[0]?.value, by: (label, name) => sumsBy(label, pointsOf(name)) };
  };
}

function pointsByStep(series: readonly Series[], stepOf: (time: number) => number): Point[][] {
  const steps: Point[][] = [];
  for (const { labels, samples } of series) {
    for (const { time, value } of samples)
      if (Number.isFinite(value)) (steps[stepOf(time)] ??= []).push({ labels, value });
  }
  return steps;
}

function sumsBy(label: string, points: readonly Point[]): Map<number, number> {
  const sums = new Map<number, number>();
  for (const { labels, value } of points) {
    const key = numberIn(labels[label]);
    if (!Number.isNaN(key)) sums.set(key, (sums.get(key) ?? 0) + value);
  }
  return sums;
}

export const numberIn = (label: string | undefined): number => (label === '+Inf' ? Infinity : Number(label));

export const timesOf = ({ from, to, stepMs }: TimeRange): number[] =>
  Array.from({ length: Math.floor((to - from) / stepMs) + 1 }, (_, step) => from + step * stepMs);
