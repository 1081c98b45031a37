import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readDeclarations } from '../../scripts/reference/declarations.mjs';
import { faultsOf } from '../../scripts/reference/faults.mjs';
import { surfacesOf } from '../../scripts/reference/surface.mjs';

const ENTRY = `
type Base = {
  /** Described. */
  id: string;
};
type Unwrap<T> = T extends readonly (infer Item)[] ? Item : T;
type Boxed<T> = readonly [T];
type Outcome = 'yes' | 'no';

/** Built from a base, which no user meets. */
export type Sound = Base & {
  /** Described. */
  size: number;
};
/** Worked out by a helper, which no user meets. */
export type ItemOf<T> = T extends object ? Unwrap<T> : never;
/** Its result is a type that a user meets. */
export type OutcomeOf<T> = T extends string ? Outcome : never;
/** So is its parameter. */
export function open(box: Boxed<string>): void {}
/** Has a bare field. */
export interface Options { bare: number }
export const undescribed = 1;
`;

it('the check of the API finds what a user could not name or understand, and nothing else', () => {
  const folder = mkdtempSync(join(tmpdir(), 'prescale-api-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'index.ts'), ENTRY);

  const declarations = readDeclarations([join(folder, 'index.ts')]);
  const faults = faultsOf(surfacesOf(declarations)[0], declarations.checker);

  expect(faults.map((fault) => fault.split('index.ts: ')[1])).toEqual([
    'no doc comment on undescribed',
    "no doc comment on Options's bare",
    'no entry exports Boxed, which is named by open',
    'no entry exports Outcome, which is named by OutcomeOf',
  ]);
});
