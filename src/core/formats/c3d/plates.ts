import { t } from '@vscode/l10n';
import {
  type ForcePlate,
  IDENTITY_CALIBRATION,
  PLATE_CHANNEL_COUNTS,
  plateFault,
} from '../../model/forcePlate';
import type { Vec3 } from '../../model/skeleton';
import { LIST_LENGTH, type Parameters } from './parameters';
import type { Report } from './problems';

const FAULT_KEYS = {
  type: 'FORCE_PLATFORM:TYPE',
  channels: 'FORCE_PLATFORM:CHANNEL',
  corners: 'FORCE_PLATFORM:CORNERS',
  calibration: 'FORCE_PLATFORM:CAL_MATRIX',
} as const;

function vectorAt(values: readonly number[], at: number): Vec3 {
  return [values[at] ?? 0, values[at + 1] ?? 0, values[at + 2] ?? 0];
}

/** The rows and columns of each plate's matrix, from the dimensions of CAL_MATRIX. */
export function matrixShape(dimensions: readonly number[]): readonly number[] {
  return dimensions.length > 1 && dimensions[0] !== 36 ? dimensions : [6, 6];
}

/** ZERO counts the stored frames from 1, both ends included; 0,0 and 1,0 both mean none. */
export function readBaseline(parameters: Parameters): ForcePlate['baseline'] {
  const [first = 0, last = 0] = parameters.numbers('FORCE_PLATFORM:ZERO', 'unsigned').map(Math.round);
  const firstIndex = Math.max(0, first - 1);
  return last > firstIndex ? { firstIndex, frameCount: last - firstIndex } : undefined;
}

/**
 * One plate's 6×6 matrix. A file that mixes plate types pads every matrix to the largest. Writers whose channels
 * are calibrated already leave it empty or zero; a file without the parameter has lost it.
 */
function calibrationOf(
  values: readonly number[],
  dimensions: readonly number[] | undefined,
  plate: number,
): readonly number[] | undefined {
  if (!dimensions) return undefined;
  if (values.every((value) => value === 0)) return IDENTITY_CALIBRATION;
  const [rows, columns] = matrixShape(dimensions);
  const start = plate * rows * columns;
  if (rows < 6 || columns < 6 || start + rows * columns > values.length) return undefined;
  const matrix = Array.from({ length: 36 }, (_, i) => values[start + Math.floor(i / 6) * rows + (i % 6)]);
  return matrix.every((value) => value === 0) ? IDENTITY_CALIBRATION : matrix;
}

function copPolynomialOf(values: readonly number[], plate: number): number[] | undefined {
  const own = values.slice(plate * 12, plate * 12 + 12);
  return own.length === 12 && own.every(Number.isFinite) && own.some((value) => value !== 0)
    ? own
    : undefined;
}

export function readForcePlates(parameters: Parameters, channelCount: number, report: Report): ForcePlate[] {
  const types = parameters.numbers('FORCE_PLATFORM:TYPE').slice(0, LIST_LENGTH);
  const used = parameters.count('FORCE_PLATFORM:USED') ?? types.length;
  if (used > types.length) {
    report(
      'bad-force-plate',
      parameters.offsetOf('FORCE_PLATFORM:USED'),
      t`FORCE_PLATFORM:TYPE describes ${types.length} plates; expected ${used}, as FORCE_PLATFORM:USED gives.`,
    );
  }
  const corners = parameters.numbers('FORCE_PLATFORM:CORNERS');
  const origins = parameters.numbers('FORCE_PLATFORM:ORIGIN');
  const channelNumbers = parameters.numbers('FORCE_PLATFORM:CHANNEL', 'unsigned');
  const channelDimensions = parameters.find('FORCE_PLATFORM:CHANNEL')?.dimensions ?? [];
  const stride =
    channelDimensions.length > 1 ? channelDimensions[0] : Math.floor(channelNumbers.length / used);
  const matrices = parameters.numbers('FORCE_PLATFORM:CAL_MATRIX');
  const matrixDimensions = parameters.find('FORCE_PLATFORM:CAL_MATRIX')?.dimensions;
  const polynomials = parameters.numbers('FORCE_PLATFORM:FPCOPPOLY');
  const baseline = readBaseline(parameters);

  // EVaRT lists six channels for a plate that has eight, and numbers the next plate's on from there.
  const firstShort = types.findIndex((type) => (PLATE_CHANNEL_COUNTS.get(type) ?? 0) > stride);
  const isShifted = (index: number): boolean =>
    firstShort >= 0 && index > firstShort && channelNumbers[index * stride] === index * stride + 1;

  return types.slice(0, used).map((type, index) => {
    const length = isShifted(index) ? 0 : Math.min(stride, PLATE_CHANNEL_COUNTS.get(type) ?? stride);
    const plate: ForcePlate = {
      type,
      corners: [0, 3, 6, 9].map((corner) => vectorAt(corners, index * 12 + corner)),
      origin: vectorAt(origins, index * 3),
      channels: channelNumbers.slice(index * stride, index * stride + length).map((number) => number - 1),
      calibration: type === 4 ? calibrationOf(matrices, matrixDimensions, index) : undefined,
      baseline,
      ...(type === 3 && { copPolynomial: copPolynomialOf(polynomials, index) }),
    };
    const fault = plateFault(plate, channelCount);
    if (fault) {
      report(
        fault.part === 'type' ? 'unsupported-force-plate' : 'bad-force-plate',
        parameters.offsetOf(FAULT_KEYS[fault.part], parameters.offsetOf(FAULT_KEYS.type)),
        t`Force plate ${index + 1} ${fault.reason}. Its forces are not computed.`,
      );
    }
    return plate;
  });
}
