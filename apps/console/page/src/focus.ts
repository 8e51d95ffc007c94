export function focusView(): void {
  document.querySelector("main")?.focus();
}

/** Focuses the view if the focused element has gone. Otherwise Tab would start again from the top of the page. */
export function keepFocusInView(): void {
  if (document.activeElement === document.body) focusView();
}

/** Whether a key press is meant for a field or a dialog, and so must not trigger a shortcut. */
export function isKeyTaken({ target }: KeyboardEvent): boolean {
  const isInField =
    target instanceof Element && target.closest("input:not([type=checkbox]), textarea, [contenteditable]") !== null;
  return isInField || document.querySelector("dialog[open]") !== null;
}

export function focusSearch(event: KeyboardEvent): void {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || isKeyTaken(event)) return;
  event.preventDefault();
  document.querySelector<HTMLElement>("main input[type=search], main .cm-content")?.focus();
}
