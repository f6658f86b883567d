// HumanML3D's and KIT's feature rows: a turn, a step, the root's height, and the other joints as seen from the root.
import { t } from '@vscode/l10n';
import { clamp } from '../../../model/arithmetic';
import type { Fact, LengthUnit } from '../../../model/clipBase';
import { type MarkerTrial, markerNamed, POINTS_ALONE } from '../../../model/markerTrial';
import { LENGTH_UNITS } from '../../../model/units';
import { withReaches } from './arrayTrial';
import { type ClipSource, indicesOf, truncated } from '../clipSource';
import { storedArrays } from '../containers/containers';
import { KIT_LAYOUT, type Layout, SMPL_LAYOUT } from './layouts';
import { arrayProblem, isProblem } from '../problems';
import { isFloat, type NpyHeader, shapeText, valuesOf } from '../containers/readNpy';
import { numbersOf, type StoredArray } from '../containers/storedArrays';

/** Thighs and shins are all about as long. In normalised rows they stray from their mean by half of it. */
const MAX_LEG_DEVIATION = 0.17;
const SAMPLED_FRAMES = 8;

/** `centimetre` is how long one of an adult's is in the rows. */
function dataSet(name: string, layout: Layout, unit: Fact<LengthUnit>, centimetre: number): DataSet {
  const { names, bones, head, frameRate, up } = layout;
  const usual = new Map(bones.map(([, to, centimetres]) => [to, centimetres * centimetre]));
  return {
    name,
    legs: bones.filter(([, to]) => /knee|ankle/.test(names[to])),
    facts: {
      frameRate: { value: frameRate, source: 'assumed' },
      unit,
      up: { value: up, source: 'stated' },
      points: names.map((joint) => markerNamed(joint, unit.value.name)),
      body: {
        layout: { value: layout.name, source: 'stated' },
        bones: withReaches(bones, (_, to) => usual.get(to)),
        head,
      },
    },
  };
}

interface DataSet {
  readonly name: string;
  readonly legs: Layout['bones'];
  readonly facts: Pick<MarkerTrial, 'frameRate' | 'unit' | 'up' | 'points' | 'body'>;
}

/** By the length of a row. */
const DATA_SETS = new Map([
  [263, dataSet('HumanML3D', SMPL_LAYOUT, { value: LENGTH_UNITS.m, source: 'stated' }, 0.01)],
  // KIT's figure is about 1,000 units tall.
  [251, dataSet('KIT', KIT_LAYOUT, { value: LENGTH_UNITS.mm, source: 'assumed' }, 5.7)],
]);

/** Which dimension holds a row: the last, or the second of MDM's batch × features × 1 × frames. */
export function featureAxisOf(header: NpyHeader): number | undefined {
  const { shape, itemCount } = header;
  const axis = shape.length === 4 && shape[2] === 1 && DATA_SETS.has(shape[1]) ? 1 : shape.length - 1;
  return axis > 0 && itemCount > 0 && isFloat(header) && DATA_SETS.has(shape[axis]) ? axis : undefined;
}

interface Rows {
  readonly values: ArrayLike<number>;
  readonly frameCount: number;
  /** From one row to the next. */
  readonly stride: number;
}

/** In a row, joint 1 starts at column 4. */
function areNormalised({ values, frameCount, stride }: Rows, legs: Layout['bones']): boolean {
  const lengths = new Float64Array(SAMPLED_FRAMES * legs.length);
  let [count, total, deviation] = [0, 0, 0];
  for (let frame = 0; frame < frameCount; frame += Math.ceil(frameCount / SAMPLED_FRAMES)) {
    for (const [from, to] of legs) {
      const [a, b] = [frame * stride + 1 + from * 3, frame * stride + 1 + to * 3];
      const length = Math.sqrt(
        (values[a] - values[b]) ** 2 +
          (values[a + 1] - values[b + 1]) ** 2 +
          (values[a + 2] - values[b + 2]) ** 2,
      );
      if (length > 0) total += lengths[count++] = length;
    }
  }
  for (let at = 0; at < count; at++) deviation += Math.abs(lengths[at] - total / count);
  return deviation > MAX_LEG_DEVIATION * total;
}

function positionsOf({ values, frameCount, stride }: Rows, jointCount: number): Float32Array {
  const positions = new Float32Array(frameCount * jointCount * 3);
  let [heading, rootX, rootZ] = [0, 0, 0];
  for (let frame = 0, to = 0; frame < frameCount; frame++) {
    const row = frame * stride;
    // A gap in the path stands still, so that it spoils no later frame.
    if (frame > 0) heading -= 2 * (values[row - stride] || 0);
    const cos = Math.cos(heading);
    const sin = Math.sin(heading);
    if (frame > 0) {
      rootX += cos * values[row - stride + 1] + sin * values[row - stride + 2] || 0;
      rootZ += cos * values[row - stride + 2] - sin * values[row - stride + 1] || 0;
    }
    for (let joint = 0, at = row + 1; joint < jointCount; joint++, at += 3, to += 3) {
      const x = joint ? values[at] : 0;
      const z = joint ? values[at + 2] : 0;
      const y = values[joint ? at + 1 : row + 3];
      const gap = Math.abs(x + y + z + cos + rootX + rootZ) < 1e38 ? 0 : NaN;
      positions[to] = rootX + cos * x + sin * z + gap;
      positions[to + 1] = y + gap;
      positions[to + 2] = rootZ + cos * z - sin * x + gap;
    }
  }
  return positions;
}

function statisticOf(file: Uint8Array | undefined, width: number): Float64Array | undefined {
  if (!file) return undefined;
  const arrays = storedArrays(file);
  const numbers = isProblem(arrays) || arrays.length !== 1 ? undefined : numbersOf(arrays[0]);
  return numbers?.length === width ? numbers : undefined;
}

export function featureSource(array: StoredArray): ClipSource | undefined {
  const { header, name } = array;
  if (isProblem(header)) return undefined;
  const axis = featureAxisOf(header);
  const set = DATA_SETS.get(header.shape[axis ?? -1]);
  if (axis === undefined || !set) return undefined;
  const { shape, strides } = header;
  const timeAxis = axis === shape.length - 1 ? axis - 1 : shape.length - 1;
  const batch = shape.slice(0, Math.min(axis, timeAxis));
  const jointCount = set.facts.points.length;
  const usedColumns = 1 + jointCount * 3;

  const open: ClipSource['open'] = ({ clipIndex, frameCount: wanted, format, statistics = [] }) => {
    const bytes = array.bytes();
    if (isProblem(bytes)) return { problems: [bytes] };
    const stored = valuesOf(header, bytes);
    const start = indicesOf(batch, clipIndex).reduce((total, index, at) => total + index * strides[at], 0);
    const whole =
      Math.floor((stored.count - 1 - start - (usedColumns - 1) * strides[axis]) / strides[timeAxis]) + 1;
    const frameCount = clamp(wanted, 0, whole);
    const problems =
      stored.count < header.itemCount
        ? [truncated(array, header, stored.count, frameCount, shape[timeAxis])]
        : [];
    if (frameCount === 0) return { problems };

    const copied = (scales?: Float64Array, means?: Float64Array): Rows => {
      const values = new Float64Array(frameCount * usedColumns);
      for (let frame = 0, to = 0; frame < frameCount; frame++) {
        for (let column = 0; column < usedColumns; column++) {
          const value = stored.at(start + frame * strides[timeAxis] + column * strides[axis]);
          values[to++] = scales && means ? value * scales[column] + means[column] : value;
        }
      }
      return { frameCount, stride: usedColumns, values };
    };
    // The usual file is read in place, as folders hold thousands.
    const first = bytes.byteOffset + header.dataOffset + start * header.itemBytes;
    const { itemBytes, littleEndian } = header;
    const isPlain = itemBytes >= 4 && littleEndian && strides[axis] === 1 && first % itemBytes === 0;
    let rows = isPlain
      ? {
          frameCount,
          stride: strides[timeAxis],
          values: new (itemBytes === 4 ? Float32Array : Float64Array)(
            bytes.buffer as ArrayBuffer,
            first,
            stored.count - start,
          ),
        }
      : copied();
    if (areNormalised(rows, set.legs)) {
      const [means, scales] = [0, 1].map((at) => statisticOf(statistics.at(at), shape[axis]));
      if (means && scales) rows = copied(scales, means);
      if (areNormalised(rows, set.legs)) {
        const message = t`The bones change length wildly, as in normalised ${set.name} rows. Put the Mean.npy and Std.npy that the model was trained with beside the file, or in a folder above it.`;
        problems.push(arrayProblem('array-normalised', message, array.offset));
      }
    }
    const clip: MarkerTrial = {
      kind: 'markers',
      format,
      frameCount,
      firstFrame: 1,
      ...set.facts,
      ...POINTS_ALONE,
      isDecoded: true,
      storedAs: t`${`${name && `"${name}" `}${shapeText(shape)}`}, as ${set.name} features`,
      readPositions: readerOf(positionsOf(rows, jointCount), jointCount * 3),
    };
    return { clip, problems };
  };
  return { path: name, batch, frameCount: shape[timeAxis], open };
}

function readerOf(positions: Float32Array, width: number): MarkerTrial['readPositions'] {
  return (firstIndex, count) => {
    if (firstIndex >= 0 && (firstIndex + count) * width <= positions.length)
      return positions.slice(firstIndex * width, (firstIndex + count) * width);
    return Float32Array.from({ length: count * width }, (_, at) => positions[firstIndex * width + at] ?? NaN);
  };
}
