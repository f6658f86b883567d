/** A longer pause between two ticks is a stall, and is not made up for. */
const MAX_TICK_SECONDS = 0.25;

/** Ticks with each frame of the display while it runs. The first tick of a run has no seconds behind it. */
export class DisplayClock {
  private request?: number;
  private lastMs = NaN;

  constructor(private readonly onTick: (seconds: number, nowMs: number) => void) {}

  /** Starts afresh, or stops. */
  run(isRunning: boolean): void {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.lastMs = NaN;
    this.request = isRunning ? requestAnimationFrame(this.tick) : undefined;
  }

  private readonly tick = (nowMs: number): void => {
    const { request } = this;
    const seconds = Math.min((nowMs - this.lastMs || 0) / 1000, MAX_TICK_SECONDS);
    this.lastMs = nowMs;
    this.onTick(seconds, nowMs);
    // Asked for last, as callbacks run in the order of asking. A tick that ran ahead of the scene's draw would find
    // that draw still due and ask for no other, so that every second display frame had none.
    if (this.request === request) this.request = requestAnimationFrame(this.tick);
  };
}
