import { t } from '@vscode/l10n';
import type { MarkerTrial } from '../../model/markerTrial';
import type { BinaryProblem } from '../../model/problem';
import { arrayTrial } from './arrayTrial';
import { chooseForm, isFigure, otherValues } from './evidence';
import { clipCountOf, FLAT_FORM, type Form, formsOf, MAX_LIKELY_JOINTS, motionOf, shapeHint } from './forms';
import { namesModelParameter, namesModelPose, namesPositions, otherContent, rankOf } from './keys';
import { readMetadata, statedJointCounts } from './metadata';
import { isFloat, type NpyHeader, readNpyHeader, shapeText, valuesOf } from './readNpy';
import { arrayProblem, isProblem } from './problems';
import { isZip, type StoredArray, storedArrays } from './storedArrays';

const MAIN_KEY = 'positions';
const expectedShapes = (): string =>
  t`Expected frames × joints × 3 or a batch of them; or, for a usual skeleton, joints × 3, joints × 3 × frames or frames × (3·joints).`;
const MAX_LISTED = 8;
const MAX_EXAMINED = 200;

export interface ArrayReading {
  /** Absent if nothing in the file is usable. */
  readonly trial?: MarkerTrial;
  readonly problems: readonly BinaryProblem[];
}

interface Candidate {
  readonly array: StoredArray;
  readonly header: NpyHeader;
  readonly form: Form;
}

/** `isContent` where the shape would do, but the array holds something else. */
type Refusal = BinaryProblem & { readonly isContent?: true };

function storedAs({ name }: StoredArray, header: NpyHeader, form: Form): string {
  const array = `${name && `"${name}" `}${shapeText(header.shape)} float${header.itemBytes * 8}`;
  const axes = form.name
    .replace('frames', t`frames`)
    .replace('people', t`people`)
    .replace('joints', t`joints`);
  return form.batch.length > 0 ? t`${array}, as a batch of ${axes}` : t`${array}, as ${axes}`;
}

function subjectOf({ name }: StoredArray): string {
  return name ? `"${name}"` : t`The array`;
}

function notPositions(array: StoredArray, { shape }: NpyHeader, content: string): Refusal {
  const message = t`${subjectOf(array)} of shape ${shapeText(shape)} appears to hold ${content}, not joint positions. If it does hold positions, save it as numpy.savez('clip.npz', positions=array).`;
  return { ...arrayProblem('array-shape', message, array.offset), isContent: true };
}

/** What the rest of an npz says that bears on each of its arrays. */
interface Context {
  readonly statedCounts: readonly number[];
  readonly hasModelKeys: boolean;
  /** In a data set with a key for each clip, a look at every clip would unpack them all. */
  readonly isOneOfMany: boolean;
}

/** How an array reads as motion, or why it does not. */
function examine(
  array: StoredArray,
  { statedCounts, hasModelKeys, isOneOfMany }: Context,
): Candidate | Refusal {
  const { header, offset, name } = array;
  const subject = subjectOf(array);
  if (isProblem(header))
    return name ? { ...header, offset, message: `${subject}: ${header.message}` } : header;
  if (header.kind === 'O') {
    const message = t`${subject} holds pickled Python objects, which are not read because loading them can run code. If you trust the file, load it with allow_pickle=True and save the positions alone: numpy.save('joints.npy', numpy.asarray(positions, 'float32')).`;
    return arrayProblem('array-pickled', message, offset);
  }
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
  if (forms.some((other) => other !== form) || (form && !isTrusted)) {
    const bytes = array.bytes();
    if (isProblem(bytes)) return bytes;
    const values = valuesOf(header, bytes);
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

function nothingFits(arrays: readonly StoredArray[], refusals: readonly Refusal[]): BinaryProblem {
  const shapes = arrays.map(({ header }) => (isProblem(header) ? [] : header.shape));
  const hint = shapes.map(shapeHint).find(Boolean);
  const cause =
    refusals.length === 1
      ? refusals[0]
      : (refusals.find(({ code }) => code !== 'array-shape') ??
        refusals.find(({ isContent }) => isContent && !hint));
  if (cause)
    return { code: cause.code, severity: cause.severity, message: cause.message, offset: cause.offset };
  const listed = arrays.slice(0, MAX_LISTED).map(({ name }, at) => `"${name}" ${shapeText(shapes[at])}`);
  const found = `${listed.join(', ') || t`no arrays`}${arrays.length > MAX_LISTED ? t` and more` : ''}`;
  return arrayProblem('array-shape', t`The archive holds ${found}. ${expectedShapes()}${hint ?? ''}`);
}

function survey(arrays: readonly StoredArray[]): { candidates: Candidate[]; refusals: Refusal[] } {
  const main = arrays.find(({ name }) => name === MAIN_KEY);
  const context = {
    statedCounts: statedJointCounts(arrays),
    hasModelKeys: arrays.some(({ name }) => namesModelParameter(name)),
    isOneOfMany: arrays.length > MAX_EXAMINED,
  };
  const results = (main ? [main] : arrays).map((array) => examine(array, context));
  const refusals: Refusal[] = results.filter(isProblem);
  const fitting = results
    .filter((result): result is Candidate => !isProblem(result))
    .sort((one, other) => rankOf(one.array.name) - rankOf(other.array.name));
  // Beside a motion, a table of joints × 3 is its offsets, or a short clip's translations.
  const moving = fitting.filter(({ form, header }) => header.shape.length > 2 || form.frames.size > 1);
  const still = fitting.filter(
    ({ array }) => arrays.length === 1 || !context.hasModelKeys || namesPositions(array.name),
  );
  return { candidates: moving.length > 0 ? moving : still, refusals };
}

function itemName({ array, form }: Candidate, clipIndex: number): string {
  let rest = clipIndex;
  const indices = form.batch.toReversed().map(({ size }) => {
    const index = rest % size;
    rest = Math.floor(rest / size);
    return index;
  });
  return array.name + (indices.length > 0 ? `[${indices.reverse().join(', ')}]` : '');
}

/** The item with a name such as `pred[3]`, or the first of the array with a name such as `pred`; else -1. */
function itemNamed(candidates: readonly Candidate[], name: string): number {
  const indices = /\[([\d, ]+)\]$/.exec(name)?.[1].split(',').map(Number) ?? [];
  let first = 0;
  for (const candidate of candidates) {
    const { array, form } = candidate;
    if (array.name === name) return first;
    const clipIndex = form.batch.reduce((index, { size }, axis) => index * size + indices[axis], 0);
    if (itemName(candidate, clipIndex).replaceAll(' ', '') === name.replaceAll(' ', ''))
      return first + clipIndex;
    first += clipCountOf(form);
  }
  return -1;
}

/**
 * Reads an npy or an npz, and never throws on content. `item` counts through the clips of each array in turn.
 * One that the file lacks gives an error and the first clip, so that a viewer can still offer the others.
 */
export function readArrays(
  file: Uint8Array,
  { item = 0 }: { readonly item?: number | string } = {},
): ArrayReading {
  const arrays = storedArrays(file);
  if (isProblem(arrays)) return { problems: [arrays] };
  const { candidates, refusals } = survey(arrays);
  if (candidates.length === 0) return { problems: [nothingFits(arrays, refusals)] };

  const problems: BinaryProblem[] = [];
  const count = candidates.reduce((total, { form }) => total + clipCountOf(form), 0);
  const wanted = /^\d+$/.test(String(item)) ? Number(item) : itemNamed(candidates, String(item));
  const index = Number.isInteger(wanted) && wanted >= 0 && wanted < count ? wanted : 0;
  if (index !== wanted) {
    const expected = count > 1 ? t`0 to ${count - 1}` : t`0, as the file holds one clip`;
    problems.push(arrayProblem('array-item', t`There is no item ${item}; expected ${expected}.`));
  }
  let [at, clipIndex] = [0, index];
  while (clipIndex >= clipCountOf(candidates[at].form)) clipIndex -= clipCountOf(candidates[at++].form);
  const { array, header, form } = candidates[at];

  const bytes = array.bytes();
  if (isProblem(bytes)) return { problems: [...problems, bytes] };
  const values = valuesOf(header, bytes);
  const motion = motionOf(form, values, clipIndex);
  if (values.count < header.itemCount) {
    const message = t`${subjectOf(array)} ends after ${values.count} values; expected ${header.itemCount} for shape ${shapeText(header.shape)}. Whole frames: ${motion.frameCount} of ${form.frames.size}.`;
    problems.push(arrayProblem('array-truncated', message, array.name ? array.offset : bytes.length));
  }
  if (motion.frameCount === 0) return { problems };

  const { metadata, problems: ignored } = readMetadata(arrays, array.name, {
    jointCount: form.joints.size,
    frameCount: form.frames.size,
  });
  const skipped = refusals
    .filter(({ code, offset }) => code !== 'array-shape' && !ignored.some((other) => other.offset === offset))
    .slice(0, MAX_LISTED)
    .map(({ message, offset }) => arrayProblem('array-skipped', message, offset));
  const trial: MarkerTrial = {
    ...arrayTrial(isZip(file) ? 'npz' : 'npy', motion, form.joints.size, metadata),
    storedAs: storedAs(array, header, form),
    item: count > 1 ? { index, count, name: itemName(candidates[at], clipIndex) } : undefined,
  };
  return { trial, problems: [...problems, ...ignored, ...skipped] };
}

/** False if a file's first bytes show that it is no motion, which spares reading the rest. */
export function mayHoldMotion(start: Uint8Array): boolean {
  const header = readNpyHeader(start);
  return isProblem(header) || (isFloat(header) && formsOf(header).length > 0);
}

/** Whether a file met in a folder is meant as motion. One too damaged to tell counts, so that it is reported. */
export function holdsMotion(file: Uint8Array): boolean {
  const arrays = storedArrays(file);
  if (isProblem(arrays)) return true;
  const { candidates, refusals } = survey(arrays);
  const isLikely = ({ array, header, form }: Candidate): boolean => {
    if (array.name === MAIN_KEY) return true;
    if (header.shape.length > 2 && form.name !== FLAT_FORM) return form.joints.size <= MAX_LIKELY_JOINTS;
    const bytes = array.bytes();
    return isProblem(bytes) || isFigure(motionOf(form, valuesOf(header, bytes), 0));
  };
  return (
    candidates.some(isLikely) ||
    refusals.some(({ code }) => ['array-header', 'array-archive', 'array-too-large'].includes(code))
  );
}
