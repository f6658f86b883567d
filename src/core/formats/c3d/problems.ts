import { clamp } from '../../model/arithmetic';
import type { BinaryProblem, Severity } from '../../model/problem';

/** Every problem that a C3D file can have. docs/problems.md explains each. */
export const C3D_PROBLEMS = {
  'not-c3d': 'error',
  'truncated-data': 'error',
  'bad-frame-range': 'warning',
  'unknown-encoding': 'error',
  'unknown-processor': 'warning',
  'no-parameters': 'warning',
  'damaged-parameters': 'warning',
  'missing-parameters': 'warning',
  'bad-data-start': 'warning',
  'point-count-mismatch': 'warning',
  'analog-count-mismatch': 'warning',
  'frame-count-mismatch': 'warning',
  'rate-mismatch': 'warning',
  'scale-mismatch': 'warning',
  'bad-rotations': 'warning',
  'bad-force-plate': 'warning',
  'zero-positions': 'warning',
  'bad-events': 'warning',
  'undecoded-text': 'warning',
  'unsupported-force-plate': 'information',
  'unknown-point-unit': 'information',
  'assumed-unsigned-analog': 'information',
  'uncounted-data': 'information',
} as const satisfies Record<string, Severity>;

export type C3dProblemCode = keyof typeof C3D_PROBLEMS;

export type Report = (code: C3dProblemCode, offset: number, message: string) => void;

/** Collects problems, keeping each offset inside the file. */
export function reportInto(problems: BinaryProblem[], byteLength: number): Report {
  return (code, offset, message) => {
    const inside = clamp(offset, 0, byteLength - 1);
    problems.push({ code, severity: C3D_PROBLEMS[code], message, offset: inside });
  };
}
