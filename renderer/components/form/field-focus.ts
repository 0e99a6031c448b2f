import { type Path, stepSelector } from '../../../electron/common/values/path.ts';

/** The `data-path` of the element around a field's controls. */
export const pathMark = (path: Path): string => JSON.stringify(path.map(stepSelector));

export function reveal(element: Element | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** In order of preference. */
const CONTROLS = [
  '[aria-invalid="true"]',
  ':scope:has(> .field-messages) [data-add]',
  'textarea, input:not([type="radio"]), input:checked',
  '[data-add]',
  'button',
];

/** Gives the keyboard to the field at this path, or else to the nearest one around it. No path means the first one. */
export function focusNearest(form: HTMLElement, path: Path): void {
  const marked = [...form.querySelectorAll<HTMLElement>('[data-path]')];
  const nearest = path
    .map((_, index) => pathMark(path.slice(0, index + 1)))
    .flatMap((mark) => marked.find(({ dataset }) => dataset.path === mark) ?? [])
    .at(-1);
  // A form that starts without fields has its search for arguments.
  const field = path.length === 0 ? (marked[0] ?? form) : nearest;
  const control = CONTROLS.map((selector) => field?.querySelector<HTMLElement>(selector)).find(Boolean);
  control?.focus();
  if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) control.select();
  reveal(control?.closest('.control') ?? null);
}
