/** The object in a JSON text, or `undefined` if it holds anything else. `reviver` is as for `JSON.parse`. */
export function parseObject(
  json: string,
  reviver?: (key: string, value: unknown) => unknown,
): Readonly<Record<string, unknown>> | undefined {
  try {
    const value: unknown = JSON.parse(json, reviver);
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    return isObject ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
