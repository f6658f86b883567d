// The inherited parameters that follow a trial's rate, unit and axes.
import type { C3dHead, MarkerTrial } from '../../../model/markerTrial';
import { AXES } from '../../../model/skeleton';
import { axisSpelt, directionOf, upAxisName } from '../../../model/upAxis';
import { Parameters } from '../parameters';
import { matrixShape } from '../plates';
import type { C3dOutline } from './standardParameters';
import type { StreamedOutline } from './writeC3d';
import type { ParameterDescription } from './writeRecords';

/** Maps each run of three values, as a vector in lab axes. */
function turned(values: readonly number[], { axes }: C3dHead): number[] {
  if (!axes || values.length % 3 !== 0) return [...values];
  return values.map((_, at) =>
    AXES.reduce<number>((sum, axis) => sum + values[at - (at % 3) + axis] * axes[axis][at % 3], 0),
  );
}

/** The lowest x, y and z, then the highest. A turn can exchange an axis's ends. */
function turnedLimits(values: readonly number[], head: C3dHead): number[] {
  if (!head.axes || values.length !== 6) return [...values];
  const ends = turned(values, head);
  return ends.map((_, at) => (at < 3 ? Math.min : Math.max)(ends[at % 3], ends[(at % 3) + 3]));
}

/** Types 4 and 5 turn their channels into three forces and three moments, and a moment holds a length. */
function scaledMatrices(
  values: readonly number[],
  stored: Parameters,
  scale: number,
  { forcePlates = [] }: C3dOutline,
): number[] {
  const [rows, columns] = matrixShape(stored.find('FORCE_PLATFORM:CAL_MATRIX')?.dimensions ?? []);
  return values.map((value, at) => {
    const plate = forcePlates.at(Math.floor(at / (rows * columns)));
    const [row, column] = [at % rows, Math.floor(at / rows) % columns];
    if (row >= 6) return value;
    if (plate?.type === 4) return plate.calibration?.at(column * 6 + row) ?? value;
    return plate?.type === 5 && row >= 3 ? value * scale : value;
  });
}

/** The lab axis that points to the right of the screen, turned with the markers. */
function screenAxis(stored: Parameters, head: C3dHead, { up }: C3dOutline): string | undefined {
  const before = axisSpelt(stored.string('POINT:X_SCREEN'));
  if (!before) return undefined;
  const direction = turned(directionOf(before), head);
  const axis = AXES.find((each) => direction[each] !== 0) ?? 0;
  if (axis === up?.axis) return axis === 0 ? '+Y' : '+X';
  return upAxisName({ axis, sign: direction[axis] < 0 ? -1 : 1 });
}

function addedParameters(stored: Parameters, { added = {} }: C3dHead): ParameterDescription[] {
  return Object.entries(added).flatMap(([key, values]): ParameterDescription[] => {
    const old = stored.find(key);
    if (values.length === 0 && !old) return [];
    const texts = values.filter((value) => typeof value === 'string');
    if (texts.length > 0 || (values.length === 0 && old?.type === 'char'))
      return [{ key, type: 'char', value: texts }];
    const isScalar = old?.dimensions.length === 0 && values.length === 1;
    return [{ key, type: 'float', value: values.map(Number), dimensions: isScalar ? [] : undefined }];
  });
}

/**
 * New values for the parameters that a change of rate, unit or axes would make untrue, and that the trial has no field
 * for. Others stay as stored: a subject's measurements and a vendor's model have units that POINT:UNITS does not govern.
 */
export function dependentParameters(
  stored: Parameters,
  before: MarkerTrial,
  head: C3dHead,
  outline: StreamedOutline,
): ParameterDescription[] {
  const { scale = 1 } = head;
  const times = (values: readonly number[], factor: number): number[] => values.map((each) => each * factor);
  const changes: Record<string, (values: readonly number[]) => number[]> = {
    'POINT:LONG_FRAMES': (values) => values.map(() => outline.frameCount),
    'TRIAL:CAMERA_RATE': (values) => times(values, outline.frameRate / before.frameRate.value),
    'FORCE_PLATFORM:CAL_MATRIX': (values) => scaledMatrices(values, stored, scale, outline),
    'FORCE_PLATFORM:ROTATION': (values) => turned(values, head),
    'FORCE_PLATFORM:TRANSLATION': (values) => times(turned(values, head), scale),
    'FPLOC:OBJ': (values) => times(values, scale),
    'SEG:DATA_LIMITS': (values) => times(turnedLimits(values, head), scale),
  };
  const numbers = Object.entries(changes).flatMap(([key, change]): ParameterDescription[] => {
    const old = stored.numbers(key, 'signed');
    const value = change(old);
    const isSame = value.every((each, at) => Object.is(each, old[at]));
    return isSame ? [] : [{ key, type: 'float', value, dimensions: stored.find(key)?.dimensions }];
  });
  const texts = Object.entries({
    'POINT:X_SCREEN': screenAxis(stored, head, outline),
    'POINT:MODELED_MARKER_UNITS': outline.unit === before.unit?.value.name ? undefined : outline.unit,
  }).flatMap(([key, value]): ParameterDescription[] =>
    value !== undefined && stored.find(key) ? [{ key, type: 'char', value }] : [],
  );
  // Rotations that could not be read are not written, so nothing may point to them.
  const lacksRotations = !outline.rotations && stored.count('ROTATION:USED');
  return [
    ...numbers,
    ...texts,
    ...addedParameters(stored, head),
    ...(lacksRotations ? [{ key: 'ROTATION:USED', type: 'integer', value: 0 } as const] : []),
  ];
}
