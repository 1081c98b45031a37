// Groups and autoscalers have no labels, so what prescale must restore rides at the end of their descriptions, where
// it is written together with the change.

const patternOf = (text: string) => new RegExp(` ?\\[prescale: ${text}\\]`);

/** The match of the note whose text has this pattern, if there is one. */
export function findNote(description: string | undefined, pattern: string): RegExpExecArray | undefined {
  return patternOf(pattern).exec(description ?? '') ?? undefined;
}

/** The user's own words, followed by these notes and no others. */
export function withNotes(description: string | undefined, notes: readonly string[]): string {
  const own = (description ?? '').replace(new RegExp(patternOf('original [^\\]]*'), 'g'), '');
  return [own, ...notes.map((note) => `[prescale: ${note}]`)].filter(Boolean).join(' ');
}
