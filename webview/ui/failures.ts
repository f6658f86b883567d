const MAX_LOGGED = 100;

/** Sends each uncaught fault to the host's log once, as one in a played frame recurs with every frame. */
export function logFailures(post: (message: { type: 'failure'; message: string }) => void): void {
  const logged = new Set<string>();
  const log = (error: unknown): void => {
    const text = String(error);
    if (logged.has(text) || logged.size === MAX_LOGGED) return;
    logged.add(text);
    post({ type: 'failure', message: (error instanceof Error && error.stack) || text });
  };
  window.addEventListener('error', ({ error, message }) => log(error ?? message));
  window.addEventListener('unhandledrejection', ({ reason }) => log(reason));
}

/** Reports a fault in `work` as uncaught, and lets the caller go on. */
export function contained<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}
