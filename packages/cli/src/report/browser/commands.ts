type Action = 'in' | 'out' | 'earlier' | 'later' | 'reset' | 'previous' | 'next';

const BY_KEY: Readonly<Record<string, Action>> = {
  '+': 'in',
  '=': 'in',
  '-': 'out',
  '0': 'reset',
  Escape: 'reset',
  PageUp: 'earlier',
  PageDown: 'later',
  ArrowLeft: 'previous',
  ArrowRight: 'next',
};

/** Runs the actions from the buttons that name them, and from the keys while `target` has the focus. */
export function followCommands(target: HTMLElement, actions: Readonly<Record<Action, () => void>>): void {
  for (const button of document.querySelectorAll<HTMLElement>('[data-action]')) {
    button.addEventListener('click', actions[button.dataset.action as Action]);
  }
  target.addEventListener('dblclick', actions.reset);
  target.addEventListener('keydown', (event) => {
    const action = BY_KEY[event.key];
    // With these, the same keys zoom the page or go back.
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[action]();
  });
}

/** Calls `redraw` when the size or the colours may have changed, which a canvas does not follow by itself. */
export function followAppearance(target: HTMLElement, redraw: () => void): void {
  new ResizeObserver(redraw).observe(target);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
  for (const type of ['beforeprint', 'afterprint']) {
    addEventListener(type, () => {
      document.documentElement.classList.toggle('printing', type === 'beforeprint');
      redraw();
    });
  }
}
