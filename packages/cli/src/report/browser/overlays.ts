import type { Part, Range } from '../series.js';
import { placeOf } from './view.js';

/** An element that spans some of its parent's width. */
interface Overlay {
  readonly element: HTMLElement;
  /** Covers as much of `steps` as is in view. */
  cover(view: Range, steps: Range | undefined): void;
}

export function createOverlay(parent: HTMLElement, className: string): Overlay {
  const element = parent.appendChild(Object.assign(document.createElement('div'), { className, hidden: true }));
  return {
    element,
    cover(view, steps) {
      element.hidden = !steps || steps.to <= view.from || steps.from >= view.to;
      if (!steps) return;
      const [left, right] = [Math.max(0, placeOf(view, steps.from)), Math.min(1, placeOf(view, steps.to))];
      Object.assign(element.style, { left: `${100 * left}%`, width: `${100 * (right - left)}%` });
    },
  };
}

const PART_NAMES: Record<Part['kind'], readonly [name: string, role: string]> = {
  'warm-up': ['Warm-up', 'not scored'],
  judged: ['Scored', 'every figure is from here'],
};

/** Names the parts of the history in a strip. The function returned lays them out for a view. */
export function labelParts(strip: HTMLElement, parts: readonly Part[]): (view: Range) => void {
  strip.hidden = parts.length === 0;
  const labels = parts.map((part) => {
    const overlay = createOverlay(strip, part.kind);
    const [name, role] = PART_NAMES[part.kind];
    Object.assign(overlay.element, { textContent: name, title: role });
    return { part, overlay };
  });
  return (view) => labels.forEach(({ part, overlay }) => overlay.cover(view, part));
}
