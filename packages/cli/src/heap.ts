import { setFlagsFromString } from 'node:v8';

/**
 * V8 lets a busy heap grow to four times what is alive before it collects, which for a thousand workloads is more than
 * they need themselves. Unlike a limit on the heap, this cannot end the process. It is the host's to set, not a library's.
 */
export function collectSooner(): void {
  setFlagsFromString('--heap-growing-percent=30');
}
