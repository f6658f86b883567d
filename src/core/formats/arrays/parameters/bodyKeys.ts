// Which arrays hold the rotations of SMPL, SMPL-H or SMPL-X, by the keys that data sets and trackers give them.
import { t } from '@vscode/l10n';
import { productOf } from '../../../model/arithmetic';
import type { SmplFamily } from '../../../model/clip';
import { spreadIndices } from '../../../model/frames';
import { groupBy } from '../../../model/groupBy';
import type { BinaryProblem } from '../../../model/problem';
import { BODY_JOINTS } from '../../smpl/joints';
import {
  BETA_KEYS,
  type BodyArrays,
  bodySource,
  type Find,
  finderOf,
  numbersAt,
  type Part,
  TRANSLATION_KEYS,
} from './bodyParameters';
import { type ClipSource, folderOf } from '../clipSource';
import { areBodyRotations, isFigure } from '../positions/evidence';
import { formsOf, type Motion, motionOf, SAMPLED_FRAMES } from '../positions/forms';
import { packedSource } from './packedParameters';
import { arrayProblem, isProblem } from '../problems';
import { areMatrices, ROTATION_SIZES, type Rotations, rotationVectors } from '../../smpl/rotationVectors';
import {
  derivedArray,
  floatHeaderOf,
  loadArray,
  numbersOf,
  shapeOf,
  someNumbersOf,
  type StoredArray,
} from '../containers/storedArrays';

const WHOLE_COUNTS = [22, 24, 52, 55];
const WHOLE_KEYS = ['poseworld', 'poses', 'pose', 'fullpose', 'thetas', 'poseaa'];
const BODY_KEYS = ['bodypose', 'posebody', 'posesbody'];
const ROOT_KEYS = ['orientworld', 'globalorient', 'rootorient', 'rootpose', 'posesroot'];
/** The joint at which each part starts in SMPL-X, and how many it has. */
// prettier-ignore
const PARTS: readonly (readonly [keys: readonly string[], first: number, count: number])[] = [
  [['headpose'], 22, 3], [['jawpose', 'posejaw'], 22, 1], [['poseeye'], 23, 2], [['leyepose'], 23, 1], [['reyepose'], 24, 1],
  [['posehand'], 25, 30], [['lefthandpose', 'lhandpose', 'poselhand'], 25, 15],
  [['righthandpose', 'rhandpose', 'poserhand'], 40, 15],
];
/** SMPL-H lacks the jaw and the eyes. */
const [FIRST_FINGER, FACE_COUNT] = [25, 3];
/** By a `.smpl` file's `smplVersion`. */
const OTHER_SKELETONS: Partial<Record<number, string>> = { 4: 'SMPL++', 5: 'SKEL' };

/** The body that an array gives by itself, if it ends in the rotations of one of these numbers of joints. */
function bodyOf(array: StoredArray | undefined, counts = WHOLE_COUNTS): BodyArrays | undefined {
  const shape = floatHeaderOf(array)?.shape;
  if (!array || !shape) return undefined;
  for (const count of counts) {
    const endings = [[count, 3, 3], ...ROTATION_SIZES.flatMap((size) => [[count, size], [count * size]])];
    const ending = endings.find((sizes) => String(shape.slice(-sizes.length)) === String(sizes));
    if (!ending) continue;
    // With an odd number of body joints, the root is stored apart.
    const firstJoint = count < 24 ? count % 2 : 0;
    return {
      path: array.name,
      leading: shape.slice(0, -ending.length).filter((size) => size > 1),
      jointCount: firstJoint + count,
      parts: [{ array, firstJoint, jointCount: count }],
    };
  }
  return undefined;
}

/** Rows of whole poses, whatever their key. */
export function posesSource(arrays: readonly StoredArray[], array: StoredArray): ClipSource | undefined {
  const body = bodyOf(array);
  return body && bodySource(arrays, body);
}

/** The first clip as points, if the last dimensions can be taken for frames and joints × 3. */
function asPoints(array: StoredArray): Motion | undefined {
  const header = floatHeaderOf(array);
  const form = header && formsOf(header).find(({ joints }) => WHOLE_COUNTS.includes(joints.size));
  const values = form && loadArray(array);
  return values && !isProblem(values) ? motionOf(form, values, 0) : undefined;
}

/** A few rows of a body that one array gives. Undefined if they should be matrices and are not. */
function sampleOf({
  parts: [{ array, firstJoint, jointCount }],
  leading,
}: BodyArrays): Rotations | undefined {
  const width = productOf(shapeOf(array)) / productOf(leading);
  const places = spreadIndices(productOf(leading), SAMPLED_FRAMES).flatMap((row) =>
    Array.from({ length: width }, (_, column) => row * width + column),
  );
  const [numbers, size] = [someNumbersOf(array, places), width / jointCount];
  return numbers && (size === 3 || areMatrices(numbers, size))
    ? { numbers, size, firstJoint, jointCount }
    : undefined;
}

/** For an array whose key says nothing: whether its values turn joints as a person's turn. */
export function looksLikePoses(array: StoredArray): boolean {
  const body = bodyOf(array);
  const sample = body && sampleOf(body);
  if (!body || !sample) return false;
  const rows = [...spreadIndices(productOf(body.leading), SAMPLED_FRAMES).keys()];
  const [vectors, width] = [rotationVectors([sample], rows, body.jointCount), body.jointCount * 3];
  return areBodyRotations(
    rows.map((row) => Float32Array.from(vectors.subarray(row * width, (row + 1) * width))),
  );
}

function wholeBody(find: Find, isOneOfMany: boolean): BodyArrays | undefined {
  const body = WHOLE_KEYS.map((key) => bodyOf(find([key]))).find(Boolean);
  const modelKeyCount = [BETA_KEYS, TRANSLATION_KEYS, ['gender']].filter((keys) => find(keys)).length;
  if (!body) return undefined;
  const [{ array }] = body.parts;
  // MDM's 24 × 6 × frames can happen to end in the length of a row.
  if (packedSource([], array)) return undefined;
  if (modelKeyCount > 1) return body;
  const hasVectors = productOf(shapeOf(array)) === productOf(body.leading) * body.jointCount * 3;
  if (!hasVectors && !isOneOfMany && !sampleOf(body)) return undefined;
  // Some programs call positions "poses", and matrices alone could as well be rotations in the world.
  const motion = isOneOfMany || !hasVectors ? undefined : asPoints(array);
  return (motion ? !isFigure(motion) : modelKeyCount > 0 || shapeOf(array).length < 3) ? body : undefined;
}

/** A `.smpl` file may leave out any part, the body's included. */
function restingBody(find: Find): BodyArrays | undefined {
  const version = find(['version']);
  if (version?.name !== 'smplVersion' || find(BODY_KEYS)) return undefined;
  const leading = floatHeaderOf(find(TRANSLATION_KEYS))?.shape.slice(0, -1) ?? [];
  return { path: version.name, leading, jointCount: 22, parts: [] };
}

function splitBody(find: Find): BodyArrays | undefined {
  const trunk =
    bodyOf(find(BODY_KEYS), [21, 22, 23, 24]) ??
    (find(ROOT_KEYS) && bodyOf(find(WHOLE_KEYS), [21, 23])) ??
    restingBody(find);
  if (!trunk) return undefined;
  const problems: BinaryProblem[] = [];
  const partOf = (keys: readonly string[], firstJoint: number, jointCount: number): Part[] => {
    const array = find(keys);
    const header = floatHeaderOf(array);
    if (!array || !header) return [];
    if (ROTATION_SIZES.includes(header.itemCount / (productOf(trunk.leading) * jointCount)))
      return [{ array, firstJoint, jointCount }];
    // Hands are often saved as a few principal components, which is no fault.
    const message = t`"${array.name}" is not a rotation for each joint and frame, so those joints are left at rest.`;
    problems.push(arrayProblem(firstJoint === 0 ? 'array-metadata' : 'array-skipped', message, array.offset));
    return [];
  };
  const body = [...trunk.parts, ...(trunk.parts[0]?.firstJoint ? partOf(ROOT_KEYS, 0, 1) : [])];
  const rest = trunk.jointCount > 22 ? [] : PARTS.flatMap((part) => partOf(...part));
  if (rest.length === 0) return { ...trunk, parts: body, problems };
  const hasFace =
    rest.some(({ firstJoint }) => firstJoint < FIRST_FINGER) ||
    find(['expression']) ||
    numbersAt(find, ['version'])?.[0] === 2;
  if (hasFace) return { ...trunk, jointCount: 55, parts: [...body, ...rest], problems };
  const hands = rest.map((hand) => ({ ...hand, firstJoint: hand.firstJoint - FACE_COUNT }));
  return { ...trunk, jointCount: 52, parts: [...body, ...hands], problems };
}

/** By the length of EasyMocap's rows in which the 22 body joints are followed by principal components of the hands. */
const EASY_MOCAP_FAMILIES: Partial<Record<number, SmplFamily>> = { 78: 'SMPL-H', 87: 'SMPL-X' };

function withoutHandComponents(array: StoredArray): StoredArray {
  const shape = shapeOf(array);
  const [width, kept] = [shape[shape.length - 1], BODY_JOINTS.length * 3];
  return derivedArray(array, shape.with(-1, kept), () =>
    numbersOf(array)?.filter((_, at) => at % width < kept),
  );
}

/** `Rh` and `Th` move the posed body as a whole. */
function easyMocapBody(find: Find): BodyArrays | undefined {
  const [poses, originTurns, translation] = ['poses', 'rh', 'th'].map((key) => find([key]));
  if (!poses || !originTurns || !translation) return undefined;
  const family = EASY_MOCAP_FAMILIES[floatHeaderOf(poses)?.shape.at(-1) ?? 0];
  const body = bodyOf(family ? withoutHandComponents(poses) : poses, [21, 23, ...WHOLE_COUNTS]);
  return body && { ...body, family, originTurns, translation };
}

/** A source for each dictionary that holds parameters: the outermost first, and the world's before a camera's. */
export function parameterSources(arrays: readonly StoredArray[], isOneOfMany: boolean): ClipSource[] {
  const rankOf = ({ path }: BodyArrays): number =>
    2 * path.split('/').length - Number(/global|world/.test(folderOf(path)));
  return [...groupBy(arrays, ({ name }) => folderOf(name)).values()]
    .map(finderOf)
    .flatMap((find) => easyMocapBody(find) ?? wholeBody(find, isOneOfMany) ?? splitBody(find) ?? [])
    .sort((one, other) => rankOf(one) - rankOf(other))
    .map((body) => bodySource(arrays, body));
}

/** Why a file with keys like these holds no motion of ours, if its keys show that. */
export function whyNoParameters(arrays: readonly StoredArray[]): string | undefined {
  if (arrays.some(({ name }) => /^(?:kintree_table|J_regressor)(?:\/|$)/.test(name)))
    return t`This is a body model, not motion. Give it as the body for a file of SMPL parameters.`;
  const version = arrays.find(({ name }) => name === 'smplVersion');
  const skeleton = version && OTHER_SKELETONS[numbersOf(version)?.at(0) ?? 0];
  return skeleton && t`The file is for the ${skeleton} skeleton; expected SMPL, SMPL-H or SMPL-X.`;
}
