/** A flag, as `--help` shows it. That loads every table of flags, so those import nothing but each other. */
interface Flag {
  readonly name: string;
  /** What it takes, if anything. */
  readonly value?: string;
  readonly help: string;
  /** Whether it may be given several times. */
  readonly repeats?: true;
}

/** Flags, each under the name of the option that it sets. */
export type FlagTable = Readonly<Record<string, Flag>>;

/** Commander's values: the text of each flag that was given, under its name in camel case. */
export type Flags = Readonly<Record<string, unknown>>;
