import { onThemeChange } from './scene/palette';

const QUERY = '(prefers-reduced-motion: reduce)';

/** The system's setting, or VS Code's `workbench.reduceMotion`, which comes as a class of the body. */
export function prefersReducedMotion(): boolean {
  return matchMedia(QUERY).matches || document.body.classList.contains('vscode-reduce-motion');
}

export function onMotionPreferenceChange(listener: () => void): void {
  matchMedia(QUERY).addEventListener('change', listener);
  onThemeChange(listener);
}
