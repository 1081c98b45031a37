/** One line of JSON in which every key is there, with `null` for what is undefined. */
export function jsonLine(data: object): string {
  return `${JSON.stringify(data, (_, value: unknown) => value ?? null)}\n`;
}
