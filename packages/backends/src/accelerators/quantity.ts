import { PrescaleError, type Resources } from '@prescale/core';

const QUANTITY = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:[eE]([+-]?\d+)|([KMGTPE])i|([numkMGTPE]))?$/;
const POWER_OF_TEN: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** A Kubernetes quantity as a number: 0.5 for `500m`, and 1024 for `1Ki`. Throws `invalid-input` for anything else. */
export function parseQuantity(quantity: string | number): number {
  const amount = amountOf(quantity);
  if (!Number.isNaN(amount)) return amount;
  throw new PrescaleError('invalid-input', `${JSON.stringify(quantity)} is not a quantity, such as 2, 500m or 16Gi`);
}

/** `parseQuantity`, with NaN in place of an error. */
export function amountOf(quantity: string | number): number {
  const [, digits, exponent, binary, decimal] = QUANTITY.exec(`${quantity}`) ?? [];
  const power = decimal ? POWER_OF_TEN[decimal] : (exponent ?? 0);
  const amount = Number(`${digits}e${power}`) * (binary ? 1024 ** ('KMGTPE'.indexOf(binary) + 1) : 1);
  return Number.isFinite(amount) ? amount : NaN;
}

export function parseQuantities(quantities: Readonly<Record<string, string | number>> = {}): Resources {
  return Object.fromEntries(Object.entries(quantities).map(([name, quantity]) => [name, parseQuantity(quantity)]));
}

export const sumOf = (all: readonly Resources[]): Resources => merge(all, (a, b) => a + b);
export const mostOf = (all: readonly Resources[]): Resources => merge(all, Math.max);

/** Those of the resources whose names pass the test. */
export function only(resources: Resources, isKept: (name: string) => boolean): Resources {
  return Object.fromEntries(Object.entries(resources).filter(([name]) => isKept(name)));
}

function merge(all: readonly Resources[], combine: (a: number, b: number) => number): Resources {
  const merged: Record<string, number> = {};
  for (const [name, amount] of all.flatMap((resources) => Object.entries(resources))) {
    merged[name] = combine(merged[name] ?? 0, amount);
  }
  return merged;
}
