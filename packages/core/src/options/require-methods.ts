import type { OptionPath } from '../errors.js';
import { optionError } from './check-options.js';

/** Checks an option that holds a plugin, which a JSON Schema cannot describe. */
export function requireMethods(path: OptionPath, value: unknown, what: string, methods: readonly string[]): void {
  const object = value as Record<string, unknown> | undefined;
  if (methods.every((method) => typeof object?.[method] === 'function')) return;
  const hint = typeof value === 'function' ? '. This is a function: call it' : '';
  throw optionError(path, `must be ${what}: an object with ${methods.map((m) => `${m}()`).join(' and ')}${hint}`);
}

/** Checks an option that holds a function. */
export function requireFunction(path: OptionPath, value: unknown): void {
  if (typeof value !== 'function') throw optionError(path, 'must be a function');
}

export function requireBackend(backend: unknown, path: OptionPath = ['backend']): void {
  requireMethods(path, backend, 'a backend', ['observe', 'scaleTo']);
}
