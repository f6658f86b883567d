const QUERY = '(prefers-reduced-motion: reduce)';

/** The system's setting, or VS Code's `workbench.reduceMotion`, which comes as a class of the body. */
export function prefersReducedMotion(): boolean {
  return matchMedia(QUERY).matches || document.body.classList.contains('vscode-reduce-motion');
}

export function onMotionPreferenceChange(listener: () => void): void {
  matchMedia(QUERY).addEventListener('change', listener);
  onThemeChange(listener);
}

/** VS Code changes theme by rewriting the root's style and the body's class. */
export function onThemeChange(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ['style'] });
  observer.observe(document.body, { attributeFilter: ['class'] });
  return () => observer.disconnect();
}
