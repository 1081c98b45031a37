/** An element that the report always has. */
export function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

/** A colour of the style sheet, as the present scheme has it. */
export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}
