import type { CardFault } from '../accelerators/faults.js';
import type { Series } from './answers.js';

export const NODE_LABELS = ['NodeName', 'node', 'kubernetes_node', 'hostname', 'Hostname'];

export type Card = Pick<CardFault, 'node' | 'card' | 'index'>;

/** A fatal code on a card. */
export interface Sighting extends Card {
  readonly code: number;
  /** When the card began to show it. `-Infinity` if that was before the samples begin. */
  readonly since: number;
  readonly seenAt: number;
}

/** The card that a series is about, if it names a node. */
export function cardOf({ labels }: Series): Card | undefined {
  const node = NODE_LABELS.map((name) => labels[name]).find(Boolean);
  const { UUID, uuid, gpu = '' } = labels;
  const index = /^\d+$/.test(gpu) ? Number(gpu) : undefined;
  return node === undefined ? undefined : { node, card: UUID ?? uuid ?? (gpu || 'unknown'), index };
}

export const keyOf = ({ node, card }: Card): string => `${node} ${card}`;

/**
 * Each unbroken showing of one of `codes`, in series that begin at `from` and whose values are codes.
 * It follows cards, not series: a card has a series for each of its partitions, pods and codes.
 */
export function sightingsIn(series: readonly Series[], codes: readonly number[], from: number): Sighting[] {
  const cards = new Map<string, { card: Card; shown: Map<number, number[]> }>();
  for (const one of series) {
    const card = cardOf(one);
    if (!card) continue;
    const { shown } = cards.get(keyOf(card)) ?? { shown: new Map<number, number[]>() };
    for (const { time, value } of one.samples) shown.set(time, [...(shown.get(time) ?? []), value]);
    cards.set(keyOf(card), { card, shown });
  }

  return [...cards.values()].flatMap(({ card, shown }) => {
    const steps = [...shown].sort(([a], [b]) => a - b);
    return codes.flatMap((code) => {
      const sightings: Sighting[] = [];
      steps.forEach(([time, values], step) => {
        if (!values.includes(code)) return;
        const ongoing = steps[step - 1]?.[1].includes(code) ? sightings.pop() : undefined;
        sightings.push({ ...card, code, since: ongoing?.since ?? (time > from ? time : -Infinity), seenAt: time });
      });
      return sightings;
    });
  });
}
