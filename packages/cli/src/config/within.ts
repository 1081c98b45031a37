import { formatPath, isPrescaleError, optionError, type OptionPath } from '@prescale/core';

/** Runs `make`, whose options sit at `path`, so that a fault in one of them is named by its full path. */
export function within<Made>(path: OptionPath, make: () => Made): Made {
  try {
    return make();
  } catch (error) {
    if (!isPrescaleError(error, 'invalid-options')) throw error;
    const inner = error.path ?? [];
    throw optionError([...path, ...inner], error.message.replace(`${formatPath(inner)} `, ''));
  }
}
