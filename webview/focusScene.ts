/** The viewer's keys all work while the scene has the focus. */
export function focusScene(): void {
  document.querySelector<HTMLElement>('canvas.scene')?.focus();
}
