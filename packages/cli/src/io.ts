/** All that a command needs from its process, so that a test can stand in for it. */
export interface Io {
  /** Results. */
  out(text: string): void;
  /** Warnings, events and errors. */
  err(text: string): void;
  /** Whether `out` may be coloured. */
  readonly colour: boolean;
  /** Whether `err` is a terminal, on which a line can be drawn over. */
  readonly isInteractive?: boolean;
  /** Aborted when the user asks to stop. Until this is called, that request ends the process at once. */
  stopSignal(): AbortSignal;
  /** Calls `listener` each time the user asks for the configuration to be read again. */
  onReloadRequest?(listener: () => void): void;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** The `Io` of this process. A stream that fails never ends it: scaling matters more than the log. */
export function processIo(): Io {
  const { stdout, stderr, env } = process;
  stderr.on('error', () => {});
  stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, is no failure.
    if (code === 'EPIPE' || process.exitCode) return;
    stderr.write(`error: standard output could not be written (${code})\n`);
    process.exitCode = 1;
  });

  return {
    out: (text) => void stdout.write(text),
    err: (text) => void stderr.write(text),
    colour: stdout.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb',
    isInteractive: stderr.isTTY === true && env.TERM !== 'dumb',
    onReloadRequest: (listener) => void process.on('SIGHUP', listener),
    stopSignal() {
      const controller = new AbortController();
      const stop = (): void => {
        // With the handlers gone, a second signal ends a stop that hangs.
        for (const name of STOP_SIGNALS) process.off(name, stop);
        controller.abort();
      };
      for (const name of STOP_SIGNALS) process.on(name, stop);
      return controller.signal;
    },
  };
}
