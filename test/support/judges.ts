// Outside judges: Python with ezc3d, NumPy and SciPy, which share no code with this project.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { cacheFolder } from '../../scripts/editor/codeServer.mjs';

const environment = join(cacheFolder, 'judges');
const python =
  process.env.MOCAP_PYTHON || join(environment, process.platform === 'win32' ? 'python.exe' : 'bin/python');

/** Runs Python source that reads `input` as JSON from stdin and prints its answer as JSON. */
export function runJudge<Answer = unknown>(script: string, input: unknown = null): Answer {
  const { error, status, signal, stdout, stderr } = spawnSync(python, ['-c', script], {
    input: JSON.stringify(input),
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (status === 0) return JSON.parse(stdout);
  if (stderr && !stderr.includes('ModuleNotFoundError')) throw new Error(`The judge failed:\n${stderr}`);
  if (signal) throw new Error(`The judge was ended by ${signal}.`);
  throw new Error(
    `This test needs Python with ezc3d, NumPy and SciPy (${stderr?.trim() || error?.message}). Run\n` +
      `  micromamba create -y -p "${environment}" -c conda-forge ezc3d numpy scipy\n` +
      'or set MOCAP_PYTHON to a Python that has them.',
  );
}
