// Which arrays of a file hold joint positions, and why the others do not.
import { t } from '@vscode/l10n';
import type { MarkerTrial } from '../../../model/markerTrial';
import type { BinaryProblem } from '../../../model/problem';
import { arrayTrial } from './arrayTrial';
import { type ClipRequest, type ClipSource, leafOf, neighboursOf, subjectOf, truncated } from '../clipSource';
import { chooseForm, isFigure, otherValues } from './evidence';
import { FLAT_FORM, type Form, formsOf, MAX_LIKELY_JOINTS, type Motion, motionOf, shapeHint } from './forms';
import {
  namesModelParameter,
  namesModelPose,
  namesMotion,
  namesPositions,
  otherContent,
  rankOf,
} from '../keys';
import { readMetadata, statedJointCounts } from './metadata';
import { isFloat, type NpyHeader, shapeText, type Values } from '../containers/readNpy';
import { arrayProblem, isProblem } from '../problems';
import { floatHeaderOf, loadArray, shapeOf, type StoredArray } from '../containers/storedArrays';

export const MAIN_KEY = 'positions';
const expectedShapes = (): string =>
  t`Expected frames × joints × 3 or a batch of them; or, for a usual skeleton, joints × 3, joints × 3 × frames or frames × (3·joints).`;
const MAX_LISTED = 8;
/** In a data set with a key for each clip, a look at every clip would unpack them all. */
export const MAX_EXAMINED = 200;
/** A pickle can refer to one array again and again, at two bytes a time. */
const MAX_PICKLED = 24;

interface Candidate {
  readonly array: StoredArray;
  readonly header: NpyHeader;
  readonly form: Form;
}

/** `isContent` where the shape would do, but the array holds something else. */
type Rejection = BinaryProblem & { readonly isContent?: true };

export function axesOf({ name }: Form): string {
  return name
    .replace('frames', t`frames`)
    .replace('people', t`people`)
    .replace('joints', t`joints`);
}

function storedAs({ name }: StoredArray, header: NpyHeader, form: Form): string {
  const array = `${name && `"${name}" `}${shapeText(header.shape)} float${header.itemBytes * 8}`;
  const axes = axesOf(form);
  return form.batch.length > 0 ? t`${array}, as a batch of ${axes}` : t`${array}, as ${axes}`;
}

function notPositions(array: StoredArray, { shape }: NpyHeader, content: string): Rejection {
  const message = t`${subjectOf(array)} of shape ${shapeText(shape)} appears to hold ${content}, not joint positions. If it does hold positions, choose that layout: in the viewer, or with --layout positions.`;
  return { ...arrayProblem('array-shape', message, array.offset), isContent: true };
}

/** What the rest of an npz says that bears on each of its arrays. */
interface Context {
  readonly statedCounts: readonly number[];
  readonly hasModelKeys: boolean;
  readonly isOneOfMany: boolean;
  /** Past the first of many, no values are looked at, and an array is taken as those were. */
  readonly usualForm?: string;
}

/** How an array reads as motion, or why it does not. */
function examine(
  array: StoredArray,
  { statedCounts, hasModelKeys, isOneOfMany, usualForm }: Context,
): Candidate | Rejection {
  const { header, offset, name } = array;
  const subject = subjectOf(array);
  if (isProblem(header))
    return name ? { ...header, offset, message: `${subject}: ${header.message}` } : header;
  const forms = formsOf(header, statedCounts);
  if (!isFloat(header) && (forms.length > 0 || header.kind === 'V')) {
    const message = t`${subject} is of type ${header.type}; expected float16, float32 or float64. Save it with .astype('float32').`;
    return arrayProblem('array-type', message, offset);
  }
  const keyContent = forms.length > 0 ? otherContent(name) : undefined;
  let form = forms.find(({ support }) => support === 'evident');
  const isTrusted = name === MAIN_KEY || (isOneOfMany && !keyContent);
  if (keyContent && !(form && form.joints.size <= MAX_LIKELY_JOINTS))
    return notPositions(array, header, keyContent);
  if (usualForm !== undefined)
    form = keyContent ? undefined : (forms.find(({ name }) => name === usualForm) ?? form);
  else if (forms.some((other) => other !== form) || (form && !isTrusted)) {
    const values = loadArray(array);
    if (isProblem(values)) return values;
    form = chooseForm(forms, values);
    const motion = form && !isTrusted ? motionOf(form, values, 0) : undefined;
    // A key can be a title, such as `normal_walk`, so a figure in the values outweighs it. Points in a picture make a figure too.
    const content =
      keyContent && !(motion && !/2d/i.test(name) && isFigure(motion))
        ? keyContent
        : motion && otherValues(motion, namesModelPose(name, hasModelKeys));
    if (content) return notPositions(array, header, content);
  }
  if (form) return { array, header, form };
  const doubt = forms.length > 0 ? t`, and its values fit no usual skeleton` : '';
  const message = t`${subject} has shape ${shapeText(header.shape)}${doubt}. ${expectedShapes()}${shapeHint(header.shape)}`;
  return arrayProblem('array-shape', message, offset);
}

export function nothingFits(arrays: readonly StoredArray[], rejections: readonly Rejection[]): BinaryProblem {
  const shapes = arrays.map(({ header }) => (isProblem(header) ? [] : header.shape));
  const hint = shapes.map(shapeHint).find(Boolean);
  const cause =
    rejections.length === 1
      ? rejections[0]
      : (rejections.find(({ code }) => code !== 'array-shape') ??
        rejections.find(({ isContent }) => isContent && !hint));
  if (cause)
    return { code: cause.code, severity: cause.severity, message: cause.message, offset: cause.offset };
  const listed = arrays.slice(0, MAX_LISTED).map(({ name }, at) => `"${name}" ${shapeText(shapes[at])}`);
  const found = `${listed.join(', ') || t`no arrays`}${arrays.length > MAX_LISTED ? t` and more` : ''}`;
  return arrayProblem('array-shape', t`The archive holds ${found}. ${expectedShapes()}${hint ?? ''}`);
}

export function findPositions(
  arrays: readonly StoredArray[],
  examined = arrays,
): { candidates: Candidate[]; rejections: Rejection[] } {
  const main = arrays.find(({ name }) => name === MAIN_KEY);
  const context = {
    statedCounts: statedJointCounts(arrays),
    hasModelKeys: arrays.some(({ name }) => namesModelParameter(name)),
    isOneOfMany:
      arrays.length > MAX_EXAMINED ||
      arrays.filter((array) => array.isPickled && shapeOf(array).length > 2).length > MAX_PICKLED,
  };
  const toExamine = main ? [main] : examined;
  const first = toExamine.slice(0, MAX_EXAMINED).map((array) => examine(array, context));
  const usualForm = first.findLast((result): result is Candidate => !isProblem(result))?.form.name ?? '';
  const results = [
    ...first,
    ...toExamine.slice(MAX_EXAMINED).map((array) => examine(array, { ...context, usualForm })),
  ];
  const rejections: Rejection[] = results.filter(isProblem);
  const found = results.filter((result): result is Candidate => !isProblem(result));
  const fitting = (arrays.length > 1 ? withoutProgramState(found, context.isOneOfMany) : found).sort(
    (one, other) => rankOf(one.array.name) - rankOf(other.array.name),
  );
  // Beside a motion, a table of joints × 3 is its offsets, or a short clip's translations.
  const moving = fitting.filter(({ form, header }) => header.shape.length > 2 || form.frames.size > 1);
  const still = fitting.filter(
    ({ array }) => arrays.length === 1 || !context.hasModelKeys || namesPositions(array.name),
  );
  return { candidates: moving.length > 0 ? moving : still, rejections };
}

function pickedMotion(form: Form, values: Values, picks: NonNullable<ClipRequest['picks']>): Motion {
  const size = form.joints.size * 3;
  return {
    frameCount: picks.length,
    read(firstIndex, count) {
      const positions = new Float32Array(count * size).fill(NaN);
      picks
        .slice(firstIndex, firstIndex + count)
        .forEach(({ clipIndex, frameIndex }, at) =>
          positions.set(motionOf(form, values, clipIndex).read(frameIndex, 1), at * size),
        );
      return positions;
    },
  };
}

export function positionSource(
  arrays: readonly StoredArray[],
  { array, header, form }: Candidate,
  rejections: readonly Rejection[] = [],
): ClipSource {
  const { name } = array;
  const batch = form.batch.map(({ size }) => size);
  const open: ClipSource['open'] = ({ clipIndex, frameCount: size, format, picks }) => {
    const values = loadArray(array);
    if (isProblem(values)) return { problems: [values] };
    const motion = picks
      ? pickedMotion(form, values, picks)
      : motionOf({ ...form, frames: { ...form.frames, size } }, values, clipIndex);
    const problems =
      values.count < header.itemCount
        ? [truncated(array, header, values.count, motion.frameCount, size)]
        : [];
    if (motion.frameCount === 0) return { problems };

    const { metadata, problems: ignored } = readMetadata(neighboursOf(arrays, name), leafOf(name), {
      jointCount: form.joints.size,
      frameCount: form.frames.size,
    });
    const skipped = rejections
      .filter(
        ({ code, offset }) => code !== 'array-shape' && !ignored.some((other) => other.offset === offset),
      )
      .slice(0, MAX_LISTED)
      .map(({ message, offset }) => arrayProblem('array-skipped', message, offset));
    const clip: MarkerTrial = {
      ...arrayTrial(format, motion, form, metadata),
      isDecoded: form.dataSet ? true : array.isPickled,
      storedAs: storedAs(array, header, form),
    };
    return { clip, problems: [...problems, ...ignored, ...skipped] };
  };
  return { path: name, batch, frameCount: form.frames.size, open };
}

/** Every array whose shape allows it, whatever its key or its values say. */
export function forcedPositions(arrays: readonly StoredArray[]): ClipSource[] {
  return arrays
    .toSorted((one, other) => rankOf(one.name) - rankOf(other.name))
    .flatMap((array) => {
      const header = floatHeaderOf(array);
      const forms = header ? formsOf(header) : [];
      if (!header || forms.length === 0) return [];
      const values = forms.length > 1 && arrays.length <= MAX_EXAMINED ? loadArray(array) : undefined;
      const form = values && !isProblem(values) ? chooseForm(forms, values) : undefined;
      return positionSource(arrays, { array, header, form: form ?? forms[0] });
    });
}

function showsFigure({ array, form }: Candidate, mayBeNoisy = false): boolean {
  const values = loadArray(array);
  return isProblem(values) ? !array.isPickled : isFigure(motionOf(form, values, 0), mayBeNoisy);
}

function isAllZero(array: StoredArray): boolean {
  const [{ header }, bytes] = [array, array.bytes()];
  if (isProblem(header) || isProblem(bytes)) return false;
  return bytes.subarray(0, header.itemCount * header.itemBytes).every((byte) => byte === 0);
}

/** A pickle holds a program's whole state, cameras and all, so there the key or the values must show a figure. */
function withoutProgramState(candidates: readonly Candidate[], isOneOfMany: boolean): Candidate[] {
  const verdicts = new Map<unknown, boolean>();
  return candidates.filter((candidate) => {
    const { array, form } = candidate;
    if (!array.isPickled) return true;
    // Robots' files keep a place for joints that they never fill.
    if (namesMotion(array.name)) return isOneOfMany || !isAllZero(array);
    // Of many arrays, just the first with each number of joints is tested.
    const kind = isOneOfMany ? form.joints.size : array;
    const verdict = verdicts.get(kind) ?? (form.joints.size <= MAX_LIKELY_JOINTS && showsFigure(candidate));
    verdicts.set(kind, verdict);
    return verdict;
  });
}

/** Whether an array met in a folder is meant as motion. */
export function isLikelyMotion(candidate: Candidate): boolean {
  const { array, header, form } = candidate;
  if (array.name === MAIN_KEY) return true;
  if (header.shape.length > 2 && form.name !== FLAT_FORM && (!array.isPickled || namesMotion(array.name)))
    return form.joints.size <= MAX_LIKELY_JOINTS;
  return showsFigure(candidate, !array.isPickled);
}
