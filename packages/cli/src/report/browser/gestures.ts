import type { Range } from '../series.js';
import { moved, stepAt, zoomed } from './view.js';

/** What a gesture can do to the timeline. */
interface Controls {
  view(): Range;
  show(view: Range): void;
  /** Marks the steps that a drag would zoom to. */
  select(steps: Range | undefined): void;
  point(step: number): void;
}

/** A shorter drag is a click or a tap. */
const LEAST_DRAG_PIXELS = 6;
const WHEEL_PIXELS_TO_DOUBLE = 200;

/** A mouse points and drags to zoom. A finger taps, swipes to move and pinches. */
export function followPointers(surface: HTMLElement, controls: Controls): void {
  const pressed = new Map<number, { readonly first: number; last: number }>();
  let isDrag = false;
  const stepUnder = (x: number): number => stepAt(controls.view(), placeIn(surface, x));
  const between = (a: number, b: number): Range => ({ from: stepUnder(Math.min(a, b)), to: stepUnder(Math.max(a, b)) });
  const selects = ({ pointerType, shiftKey }: PointerEvent): boolean => pointerType === 'mouse' && !shiftKey;

  surface.addEventListener('pointerdown', ({ pointerId, clientX, button }) => {
    if (button !== 0) return;
    surface.setPointerCapture(pointerId);
    pressed.set(pointerId, { first: clientX, last: clientX });
    isDrag = pressed.size > 1;
  });

  surface.addEventListener('pointermove', (event) => {
    const [pointer, x] = [pressed.get(event.pointerId), event.clientX];
    if (!pointer) return controls.point(stepUnder(x));
    isDrag ||= Math.abs(x - pointer.first) >= LEAST_DRAG_PIXELS;
    if (!isDrag) return;
    const other = [...pressed.values()].find((each) => each !== pointer);
    if (other) {
      const apart = (at: number): number => Math.max(LEAST_DRAG_PIXELS, Math.abs(at - other.last));
      controls.show(zoomed(controls.view(), apart(pointer.last) / apart(x), placeIn(surface, other.last)));
    } else if (selects(event)) controls.select(between(pointer.first, x));
    else controls.show(moved(controls.view(), (pointer.last - x) / surface.clientWidth));
    pointer.last = x;
  });

  surface.addEventListener('pointerup', (event) => {
    const pointer = pressed.get(event.pointerId);
    if (!pointer) return;
    if (!isDrag) controls.point(stepUnder(event.clientX));
    else if (selects(event)) controls.show(between(pointer.first, event.clientX));
  });

  surface.addEventListener('lostpointercapture', ({ pointerId }) => {
    pressed.delete(pointerId);
    controls.select(undefined);
  });
}

/**
 * The wheel zooms with Ctrl, which is also how a trackpad pinches, or once the timeline has the focus. Otherwise, and
 * when there is no further to zoom out, it scrolls the page.
 */
export function followWheel(surface: HTMLElement, controls: Controls): void {
  function onWheel(event: WheelEvent): void {
    const { deltaX, deltaY, clientX, ctrlKey, metaKey } = event;
    const [before, isPinch] = [controls.view(), ctrlKey || metaKey];
    if (Math.abs(deltaX) > Math.abs(deltaY)) controls.show(moved(before, deltaX / surface.clientWidth));
    else if (isPinch || surface.closest(':focus')) {
      controls.show(zoomed(before, 2 ** (deltaY / WHEEL_PIXELS_TO_DOUBLE), placeIn(surface, clientX)));
    } else return;
    const isWidest = deltaY > Math.abs(deltaX) && controls.view().to - controls.view().from === before.to - before.from;
    if (isPinch || !isWidest) event.preventDefault();
  }
  surface.addEventListener('wheel', onWheel, { passive: false });
}

function placeIn(surface: HTMLElement, x: number): number {
  const { left, width } = surface.getBoundingClientRect();
  return Math.max(0, Math.min(1, (x - left) / width));
}
