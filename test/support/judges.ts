// Outside judges: Python with ezc3d, NumPy and SciPy, which share no code with this project.
import { spawnSync } from 'node:child_process';
import { judgesPython } from '../../scripts/judges.mjs';

/** Runs Python source that reads `input` as JSON from stdin and prints its answer as JSON. */
export function runJudge<Answer = unknown>(script: string, input: unknown = null): Answer {
  const { error, status, signal, stdout, stderr } = spawnSync(judgesPython, ['-c', script], {
    input: JSON.stringify(input),
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (status === 0) return JSON.parse(stdout);
  throw new Error(`The judge failed: ${signal ?? error?.message ?? ''}\n${stderr}`);
}
