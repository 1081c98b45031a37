/** The warning for a model that was trained on side signals that its `owner`, such as "the trace", does not have. */
export function lackedSides(
  file: string,
  trained: readonly string[],
  given: object = {},
  owner = 'the trace',
): string[] {
  const lacked = trained.filter((name) => !Object.hasOwn(given, name));
  if (lacked.length === 0) return [];
  const signals = `side signal${lacked.length === 1 ? '' : 's'} ${lacked.map((name) => JSON.stringify(name)).join(', ')}`;
  return [`${file} was trained on the ${signals}, which ${owner} lacks. It forecasts without`];
}
