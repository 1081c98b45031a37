import { PrescaleError } from '@prescale/core';

/** A fault in a file that the user gave, at a line if one is to blame. */
export function fileError(file: string, line: number | undefined, problem: string): PrescaleError {
  return new PrescaleError('invalid-input', `${file}${line === undefined ? '' : `, line ${line}`}: ${problem}`);
}

/** A fault in the flags, which the message names. */
export function flagError(message: string): PrescaleError {
  return new PrescaleError('invalid-options', message);
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission denied',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
  EADDRINUSE: 'the port is taken',
  EADDRNOTAVAIL: 'this machine has no such address',
};

/** Why the system refused a file, in plain words. */
export function systemReason(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return code ? (REASONS[code] ?? code) : message;
}

/** A file that could not be opened or read. */
export function unreadable(file: string, error: unknown): PrescaleError {
  return fileError(file, undefined, `cannot be read: ${systemReason(error)}`);
}
