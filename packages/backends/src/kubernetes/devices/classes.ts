import { GPU } from '../../accelerators/cards.js';
import type { Device, DeviceClass } from './objects.js';

/** Both NVIDIA's driver and its class of whole cards. */
const NVIDIA = 'gpu.nvidia.com';
const SUFFIX = '/device';

const DRIVER = /^device\.driver\s*==\s*['"]([^'"]+)['"]$/;
const ATTRIBUTE = /^device\.attributes\[['"]([^'"]+)['"]\]\.(\w+)\s*==\s*['"]([^'"]*)['"]$/;

/** The resource that a class's devices are counted as. NVIDIA's cards are the same however a pod asks for them. */
export function resourceOfClass(name: string, classes: readonly DeviceClass[]): string {
  const found = classes.find(({ metadata }) => metadata.name === name);
  const isOfCards = found ? selects(found, NVIDIA, { attributes: { type: { string: 'gpu' } } }, true) : name === NVIDIA;
  return found?.spec?.extendedResourceName ?? (isOfCards ? GPU : `${name}${SUFFIX}`);
}

/** Whether a resource is one that only claims can ask for. */
export const isOnlyClaimed = (resource: string): boolean => resource.endsWith(SUFFIX);

/**
 * Selectors are in CEL. Only the equalities that they join with `&&` are read, and a class must name its driver so.
 * For a `sketch` of a device, an attribute that it leaves out rules nothing out.
 */
export function selects({ spec }: DeviceClass, driver: string, { attributes = {} }: Device, sketch = false): boolean {
  const expressions = (spec?.selectors ?? []).map(({ cel }) => cel?.expression ?? '');
  const terms = expressions.filter((one) => !one.includes('||')).flatMap((one) => one.split('&&'));
  const matching = (pattern: RegExp) =>
    terms.map((term) => pattern.exec(term.trim())).filter((found) => found !== null);
  return (
    matching(DRIVER).some(([, named]) => named === driver) &&
    matching(ATTRIBUTE).every(([, domain, key, value]) => {
      const attribute = attributes[`${domain}/${key}`] ?? (domain === driver ? attributes[key!] : undefined);
      return attribute ? attribute.string === value : sketch;
    })
  );
}
