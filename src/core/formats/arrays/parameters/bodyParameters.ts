// A clip from the arrays that hold a body's rotations, and from the translation, shape and rate beside them.
import { t } from '@vscode/l10n';
import { median, productOf } from '../../../model/arithmetic';
import type { SmplFamily } from '../../../model/clip';
import type { UpAxis } from '../../../model/clipBase';
import { groupBy } from '../../../model/groupBy';
import type { BinaryProblem } from '../../../model/problem';
import { standInJoints } from '../../smpl/joints';
import { smplClip } from '../../smpl/smplClip';
import { type ArrayReading, type ClipSource, folderOf, leafOf, neighboursOf, subjectOf } from '../clipSource';
import { MAX_PEOPLE } from '../positions/forms';
import { readMetadata } from '../positions/metadata';
import { arrayProblem, isProblem } from '../problems';
import { type Rotations, rotationVectors, turnRoots } from '../../smpl/rotationVectors';
import { numbersOf, shapeOf, type StoredArray, textsOf } from '../containers/storedArrays';

/** Frames × joints: an hour and a half of SMPL-X at 60 fps, which takes a gigabyte to read. */
const MAX_ROTATIONS = 20_000_000;
/** Of the pelvis, in metres. */
const [MIN_HEIGHT, MAX_LYING_HEIGHT, MAX_STANDING_HEIGHT] = [0.03, 0.6, 1.3];
const [USUAL_RATE, AIST_RATE] = [30, 60];
/** By a `.smpl` file's `smplVersion` and `gender`. */
const FAMILIES: readonly SmplFamily[] = ['SMPL', 'SMPL-H', 'SMPL-X'];
const GENDERS = ['neutral', 'male', 'female'];

// prettier-ignore
export const TRANSLATION_KEYS = [
  'transworld', 'roottransworld', 'trans', 'transl', 'translation', 'bodytranslation', 'transorig', 'roottrans',
  'roottransoffset', 'roottranslation', 'tran', 'camtrans',
];
export const BETA_KEYS = ['betas', 'beta', 'shapeparameters', 'shape', 'shapes'];

/** The first of some keys that a dictionary has. They are in lower case, without underscores, `smpl` or `pred`. */
export type Find = (keys: readonly string[]) => StoredArray | undefined;

export function finderOf(arrays: readonly StoredArray[]): Find {
  const byKey = groupBy(arrays, ({ name }) =>
    leafOf(name)
      .toLowerCase()
      .replaceAll('_', '')
      .replace(/^smpl[xh]?/, ''),
  );
  return (keys) => keys.map((key) => (byKey.get(key) ?? byKey.get(`pred${key}`))?.[0]).find(Boolean);
}

export function numbersAt(find: Find, keys: readonly string[]): Float64Array | undefined {
  const array = find(keys);
  return array && numbersOf(array);
}

/** The rotations of some joints in a row, in any of `ROTATION_SIZES`. */
export interface Part {
  readonly array: StoredArray;
  readonly firstJoint: number;
  readonly jointCount: number;
}

export interface BodyArrays {
  readonly path: string;
  /** The dimensions that number the rows: those of a batch, and the frames. */
  readonly leading: readonly number[];
  readonly jointCount: number;
  /** A joint in none of them rests. */
  readonly parts: readonly Part[];
  /** In place of those that keys name. */
  readonly translation?: StoredArray;
  readonly betas?: StoredArray;
  readonly family?: SmplFamily;
  /** EasyMocap's `Rh`. */
  readonly originTurns?: StoredArray;
  readonly problems?: readonly BinaryProblem[];
}

/** The rotations in each part, or else the first array that lacks its numbers. */
function rotationsOf({ parts, leading }: BodyArrays): Rotations[] | StoredArray {
  const rotations: Rotations[] = [];
  for (const { array, firstJoint, jointCount } of parts) {
    const numbers = numbersOf(array);
    if (!numbers) return array;
    rotations.push({
      numbers,
      firstJoint,
      jointCount,
      size: numbers.length / productOf(leading) / jointCount,
    });
  }
  return rotations;
}

/** Whether the pelvis stays just above a floor across `axis`, and is not at a standing height along `other`. */
function isLying(pelvis: Float64Array, axis: 1 | 2, other: 1 | 2): boolean {
  const [heights, others] = [axis, other].map((along) =>
    pelvis.filter((length, at) => at % 3 === along && Number.isFinite(length)),
  );
  const isStanding = median(others) > MAX_LYING_HEIGHT && median(others) < MAX_STANDING_HEIGHT;
  return !isStanding && median(heights) < MAX_LYING_HEIGHT && heights.every((height) => height > MIN_HEIGHT);
}

/** The axis along which the spine mostly lies. Where it lies along none of the usual ones, or on the floor, `usual`. */
function upOf(poses: Float64Array, jointCount: number, usual: 1 | 2, pelvis?: Float64Array): UpAxis {
  const frameCount = poses.length / (jointCount * 3);
  let [alongY, alongZ] = [0, 0];
  for (let at = 0; at < poses.length; at += jointCount * 3) {
    const [x, y, z] = [poses[at], poses[at + 1], poses[at + 2]];
    const angle = Math.hypot(x, y, z) || 1e-9;
    const bend = (1 - Math.cos(angle)) / angle ** 2;
    alongY += (Math.cos(angle) + bend * y * y) / frameCount || 0;
    alongZ += ((Math.sin(angle) / angle) * x + bend * y * z) / frameCount || 0;
  }
  const axis = Math.abs(alongY) > 0.7 ? 1 : alongZ > 0.7 ? 2 : usual;
  if (axis !== usual && pelvis && isLying(pelvis, usual, axis)) return { axis: usual, sign: 1 };
  // A tracker's camera has Y down.
  return { axis, sign: alongY < -0.7 ? -1 : 1 };
}

/** Some rows of `width` numbers. */
function gather(numbers: Float64Array, rows: readonly number[], width: number): Float64Array {
  const gathered = new Float64Array(rows.length * width);
  rows.forEach((row, at) => gathered.set(numbers.subarray(row * width, (row + 1) * width), at * width));
  return gathered;
}

/** A tracker leaves NaN in the frames where it lost the person. */
function meanRow(numbers: Float64Array, width: number): Float64Array {
  const [totals, counts] = [new Float64Array(width), new Float64Array(width)];
  numbers.forEach((number, at) => {
    if (!Number.isFinite(number)) return;
    totals[at % width] += number;
    counts[at % width]++;
  });
  return totals.map((total, at) => total / counts[at]);
}

function damaged(array: StoredArray): ArrayReading {
  const bytes = array.bytes();
  const message = t`${subjectOf(array)} does not hold the numbers that its shape needs.`;
  return { problems: [isProblem(bytes) ? bytes : arrayProblem('array-truncated', message, array.offset)] };
}

function genderOf(find: Find, clipIndex: number): string | undefined {
  const array = find(['gender', 'genders']);
  const texts = array ? textsOf(array) : [];
  return (
    texts.at(clipIndex) ??
    texts.at(0) ??
    (find(['version']) && GENDERS[numbersAt(find, ['gender'])?.[0] ?? 0])
  );
}

export function bodySource(arrays: readonly StoredArray[], body: BodyArrays): ClipSource {
  const { path, leading, jointCount } = body;
  const rowCount = productOf(leading);
  const arePeopleLast = leading.length === 2 && leading[1] <= MAX_PEOPLE && leading[0] > 4 * MAX_PEOPLE;
  const [allFrames, batch] = arePeopleLast
    ? [leading[0], [leading[1]]]
    : [leading.at(-1) ?? 1, leading.slice(0, -1)];

  const open: ClipSource['open'] = ({ clipIndex, frameCount, format, picks }) => {
    if (frameCount * jointCount > MAX_ROTATIONS) {
      const message = t`The clip has ${frameCount} frames; the limit for ${jointCount} joints is ${Math.floor(MAX_ROTATIONS / jointCount)}.`;
      return { problems: [arrayProblem('array-too-large', message)] };
    }
    const neighbours = neighboursOf(arrays, path);
    const find = finderOf(neighbours);
    // EDGE's `pos` is the root's, but elsewhere it is every joint's.
    const rootPath = [find(['pos'])].find((array) => array && productOf(shapeOf(array)) === rowCount * 3);
    const translations = body.translation ?? find(TRANSLATION_KEYS) ?? rootPath;
    const travel = translations && numbersOf(translations);
    if (translations && !travel) return damaged(translations);
    const rotations = rotationsOf(body);
    if (!Array.isArray(rotations)) return damaged(rotations);

    const rowOf = (clip: number, frame: number): number =>
      arePeopleLast ? frame * leading[1] + clip : clip * allFrames + frame;
    const rows =
      picks?.map((pick) => rowOf(pick.clipIndex, pick.frameIndex)) ??
      Array.from({ length: frameCount }, (_, frame) => rowOf(clipIndex, frame));
    /** For values that are given for each frame, for each clip or once. */
    const ofClip = (numbers: Float64Array, width: number): Float64Array | undefined => {
      if (numbers.length === rowCount * width) return gather(numbers, rows, width);
      const row = numbers.length === width ? 0 : numbers.length === productOf(batch) * width ? clipIndex : -1;
      return row < 0 ? undefined : gather(numbers, new Array<number>(frameCount).fill(row), width);
    };
    const poses = rotationVectors(rotations, rows, jointCount);
    const turns = body.originTurns && numbersOf(body.originTurns);
    const originTurns = turns && ofClip(turns, 3);
    if (body.originTurns && !originTurns) return damaged(body.originTurns);
    if (originTurns) turnRoots(poses, jointCount, originTurns);

    const { metadata, problems } = readMetadata(neighbours, '', { jointCount, frameCount: allFrames });
    const scaling = numbersAt(find, ['scaling'])?.at(0);
    const isByFrame = travel && [3, travel.length].includes(shapeOf(translations).at(-1) ?? 0);
    const translation = isByFrame ? ofClip(travel, 3)?.map((length) => length / (scaling || 1)) : undefined;
    if (translations && !translation) {
      const message = t`"${translations.name}" is not one translation for each frame, so it is ignored.`;
      problems.push(arrayProblem('array-metadata', message, translations.offset));
    }
    const shapes = body.betas ?? find(BETA_KEYS);
    const [betas, betaCount] = [shapes && numbersOf(shapes), (shapes && shapeOf(shapes).at(-1)) ?? 1];
    const isPerClip = betas?.length === productOf(batch) * betaCount;
    const isPerFrame = betas?.length === rowCount * betaCount;
    const isAmass = find(['mocapframerate']) !== undefined;
    const isGvhmr = folderOf(path).includes('smpl_params_');
    const family = body.family ?? (isGvhmr ? 'SMPL-X' : FAMILIES[numbersAt(find, ['version'])?.at(0) ?? -1]);
    const [{ offset }] = standInJoints(jointCount, family);
    const pelvis = translation?.map((length, at) => length + offset[at % 3]);
    const { clip, problems: notes } = smplClip({
      format,
      frameCount,
      jointCount,
      poses,
      translation,
      originTurns,
      family,
      betas: betas?.length
        ? meanRow(
            isPerFrame || isPerClip ? gather(betas, isPerFrame ? rows : [clipIndex], betaCount) : betas,
            betaCount,
          )
        : undefined,
      restJoints: numbersAt(find, ['restjoints']),
      gender: genderOf(find, clipIndex),
      frameRate: metadata.frameRate
        ? { value: metadata.frameRate, source: 'stated' }
        : { value: scaling ? AIST_RATE : USUAL_RATE, source: 'assumed' },
      up: metadata.up
        ? { value: metadata.up, source: 'stated' }
        : { value: upOf(poses, jointCount, isAmass || originTurns ? 2 : 1, pelvis), source: 'assumed' },
    });
    return { clip, problems: [...problems, ...(body.problems ?? []), ...notes] };
  };
  return { path, person: folderOf(path) || path, batch, frameCount: allFrames, open };
}
