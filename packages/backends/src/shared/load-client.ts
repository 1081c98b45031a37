import { PrescaleError } from '@prescale/core';

/**
 * Loads a vendor's client, which is an optional peer.
 *
 * @param install - The package and its range, as `npm install` takes them.
 * @param load - Holds the `import()` with a literal name, where bundlers can see it.
 */
export async function loadClient<Client>(install: string, load: () => Promise<Client>): Promise<Client> {
  try {
    return await load();
  } catch (cause) {
    throw new PrescaleError('missing-dependency', `A client could not be loaded. Run: npm install ${install}`, {
      cause,
    });
  }
}
