import type { Frame } from 'playwright-core';

/** Stops a page's time, as WebGL in software is too slow to film. The result moves it on and draws. */
export async function holdClock(frame: Frame): Promise<(milliseconds: number) => Promise<void>> {
  const clock = await frame.evaluateHandle(() => {
    const nextPaint = requestAnimationFrame.bind(window);
    const waiting = new Map<number, FrameRequestCallback>();
    let now = performance.now();
    let lastId = 0;
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => (waiting.set(--lastId, callback), lastId);
    window.cancelAnimationFrame = (id) => void waiting.delete(id);
    return async (milliseconds: number) => {
      await new Promise(nextPaint);
      now += milliseconds;
      const due = [...waiting.values()];
      waiting.clear();
      for (const callback of due) callback(now);
    };
  });
  return (milliseconds) => clock.evaluate((advance, by) => advance(by), milliseconds);
}
