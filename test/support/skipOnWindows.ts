import type { TestContext } from 'vitest';

/** Vitest's summary just counts skipped tests, so this prints the name and the reason. */
export function skipOnWindows({ task, skip }: TestContext, reason: string): void {
  if (process.platform !== 'win32') return;
  console.warn(`Skipped on Windows: "${task.name}", as ${reason}.`);
  skip(reason);
}
