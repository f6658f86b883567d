import { readFileSync } from 'node:fs';

/** The processor clock is this thread's alone, which takes Linux; the process's would count the workers too. */
export const nowMilliseconds =
  process.env.MOCAP_BENCH_CLOCK === 'cpu'
    ? () => (process.cpuUsage(), parseInt(readFileSync('/proc/thread-self/schedstat', 'latin1')) / 1e6)
    : () => performance.now();
