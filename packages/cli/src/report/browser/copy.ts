const CONFIRM_MS = 2000;

/** Makes `button` copy the text of `source`. Where the browser forbids that, it selects the text instead. */
export function enableCopy(button: HTMLElement, source: HTMLElement): void {
  const label = button.textContent;
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = 'Copied';
    } catch {
      getSelection()?.selectAllChildren(source);
      button.textContent = 'Selected: copy it now';
    }
    setTimeout(() => (button.textContent = label), CONFIRM_MS);
  }
  button.addEventListener('click', () => void copy());
}
