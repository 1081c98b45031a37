import type { Notice } from '@prescale/core';

const MOST_SHOWN = 10;
const LONGEST_NAME = 200;

const note = (message: string): Notice => ({ level: 'info', code: 'series-matched', message });

/** A note for each series of a demand. Of many, it shows those that differ most, so that a stray one is among them. */
export function noticesOfMatches(names: readonly string[]): Notice[] {
  const shown = mostDifferent(names).map((name) =>
    note(`matches ${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name}`),
  );
  const rest = names.length - shown.length;
  return rest > 0 ? [...shown, note(`and ${rest.toLocaleString('en-US')} more series`)] : shown;
}

// In sorted order, a name that shares little with the one before it starts a new family. Numbers tell no families apart.
function mostDifferent(names: readonly string[]): string[] {
  return names
    .map((name) => ({ name, shape: name.replace(/\d+/g, '0') }))
    .sort((a, b) => Number(a.shape > b.shape) - Number(a.shape < b.shape))
    .map(({ name, shape }, i, all) => ({ name, shared: sharedLength(shape, all[i - 1]?.shape ?? '') }))
    .sort((a, b) => a.shared - b.shared)
    .slice(0, MOST_SHOWN)
    .map(({ name }) => name)
    .sort();
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
