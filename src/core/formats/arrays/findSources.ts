// Which layout a file of arrays has: by its keys first, and by shapes and values only then.
import { t } from '@vscode/l10n';
import type { ArrayChoice } from '../../model/clipBase';
import type { BinaryProblem } from '../../model/problem';
import { looksLikePoses, whyNoParameters, parameterSources, posesSource } from './parameters/bodyKeys';
import { type ClipSource, leafOf } from './clipSource';
import { featureSource } from './positions/featureRows';
import { formsOf } from './positions/forms';
import { ANY_ARRAY, type NamedLayout, namesMotion, namesPositions } from './keys';
import { statedJointCounts } from './positions/metadata';
import { hasDistinctiveShape, isMotionX, mayBePacked, packedSource } from './parameters/packedParameters';
import {
  axesOf,
  forcedPositions,
  isLikelyMotion,
  MAIN_KEY,
  MAX_EXAMINED,
  nothingFits,
  positionSource,
  findPositions,
} from './positions/positionArrays';
import { arrayProblem } from './problems';
import { floatHeaderOf, type StoredArray } from './containers/storedArrays';

/** As PyTorch and Flax name a layer's parameters, and an optimiser its moments. */
const LAYER_KEY = /\.(?:weight|bias)$|\/kernel$|(?:^|\/)exp_avg$|state_dict\//;
/** These can have any width, that of a row of features included. */
const NO_ROWS_KEY = /weight|bias|mean|std/i;

interface ArrayLayout {
  /** It is stored with a user's choice, so it must not change. */
  readonly id: string;
  readonly label: string;
  readonly source: ClipSource;
}

/** Every way to read an array that its shape allows. */
export function layoutsOf(arrays: readonly StoredArray[], array: StoredArray): ArrayLayout[] {
  const header = floatHeaderOf(array);
  if (!header) return [];
  const layouts = formsOf(header).map((form) => ({
    id: form.name,
    label: t`${axesOf(form)} positions`,
    source: positionSource(arrays, { array, header, form }),
  }));
  const [poses, features, packed] = [
    posesSource(arrays, array),
    featureSource(array),
    packedSource(arrays, array),
  ];
  if (poses) layouts.push({ id: 'smpl', label: t`SMPL rotations`, source: poses });
  if (features) layouts.push({ id: 'features', label: t`HumanML3D or KIT features`, source: features });
  if (packed && isMotionX(array))
    layouts.push({ id: 'motion-x', label: t`Motion-X parameters`, source: packed });
  else if (packed && !poses) layouts.push({ id: 'smpl', label: t`SMPL rotations`, source: packed });
  return layouts;
}

/** By its shape alone. */
export function mayBeMotion(arrays: readonly StoredArray[], array: StoredArray): boolean {
  return mayBePacked(array) || layoutsOf(arrays, array).length > 0;
}

export interface FoundSources {
  readonly sources: readonly ClipSource[];
  /** Whether the file, if met in a folder, is meant as motion. */
  readonly isLikely: () => boolean;
  /** Why there are no sources. */
  readonly cause: () => BinaryProblem;
}

function foundAs(sources: readonly ClipSource[], cause = ''): FoundSources {
  return { sources, isLikely: () => sources.length > 0, cause: () => arrayProblem('array-shape', cause) };
}

function everyArrayAs(arrays: readonly StoredArray[], layout: NamedLayout): FoundSources {
  if (layout === 'positions')
    return foundAs(forcedPositions(arrays), t`No array has a shape that joint positions can have.`);
  return foundAs(
    arrays.flatMap((array) => posesSource(arrays, array) ?? packedSource(arrays, array) ?? []),
    t`No array has rows of 22, 24, 52 or 55 rotations, as SMPL parameters do.`,
  );
}

function chosenBy(arrays: readonly StoredArray[], choice: ArrayChoice): FoundSources | undefined {
  if (choice.array === ANY_ARRAY) return everyArrayAs(arrays, choice.layout as NamedLayout);
  const array = arrays.find(({ name }) => name === choice.array);
  const layout = array && layoutsOf(arrays, array).find(({ id }) => id === choice.layout);
  return layout && foundAs([layout.source]);
}

/** The sources that keys, or rows of a distinctive length, identify. */
function knownSources(arrays: readonly StoredArray[], examined: readonly StoredArray[]): ClipSource[] {
  if (arrays.some(({ name }) => name === MAIN_KEY)) return [];
  const rows = examined
    .filter(({ name }) => !NO_ROWS_KEY.test(leafOf(name)))
    .flatMap(
      (array) =>
        featureSource(array) ?? (hasDistinctiveShape(array) ? packedSource(arrays, array) : undefined) ?? [],
    )
    // MDM saves its rotations twice: with the translation, and as `thetas`.
    .filter(({ path }, _, all) => all.length === 1 || leafOf(path) !== 'thetas');
  if (arrays.length === 1 && rows.length > 0) return rows;
  return [...parameterSources(arrays, arrays.length > MAX_EXAMINED), ...rows];
}

/** Rotations whose keys say nothing, by their values. */
function unnamedSources(arrays: readonly StoredArray[], examined: readonly StoredArray[]): ClipSource[] {
  const sourceOf = (array: StoredArray): ClipSource | undefined =>
    array.name === MAIN_KEY
      ? undefined
      : (packedSource(arrays, array) ?? (looksLikePoses(array) ? posesSource(arrays, array) : undefined));
  return examined.slice(0, MAX_EXAMINED).some(sourceOf)
    ? examined.flatMap((array) => sourceOf(array) ?? [])
    : [];
}

/** In a network's checkpoint, just those whose keys speak of motion. */
function candidatesOf(arrays: readonly StoredArray[]): readonly StoredArray[] {
  if (!arrays.some(({ name }) => LAYER_KEY.test(name))) return arrays;
  return arrays.filter(({ name }) => !name.includes('.') && namesMotion(name));
}

const checkpoint = (): string => t`This is a checkpoint of a network's weights, not motion.`;

export function findSources(arrays: readonly StoredArray[], choice?: ArrayChoice): FoundSources {
  const chosen = choice && chosenBy(arrays, choice);
  if (chosen) return chosen;
  const other = whyNoParameters(arrays);
  if (other) return foundAs([], other);
  const possible = candidatesOf(arrays);
  const known = knownSources(arrays, possible);
  if (arrays.length === 1) {
    const sole = known.length > 0 ? known : unnamedSources(arrays, arrays);
    if (sole.length > 0) return foundAs(sole);
  }

  // Beside parameters, markers and joints are further items, where their keys say so.
  const isFurther = ({ name }: StoredArray): boolean =>
    namesPositions(leafOf(name)) && name !== 'rest_joints';
  const { candidates, rejections } = findPositions(
    arrays,
    known.length > 0 ? possible.filter(isFurther) : possible,
  );
  // A few frames of rotation vectors can pass for points.
  const lacksMotion =
    arrays.length > 1 &&
    known.length === 0 &&
    candidates
      .slice(0, MAX_EXAMINED)
      .every(({ array }) => !namesPositions(array.name) && looksLikePoses(array));
  const unnamed = lacksMotion ? unnamedSources(arrays, possible) : [];
  if (unnamed.length > 0) return foundAs(unnamed);
  return {
    sources: [...known, ...candidates.map((candidate) => positionSource(arrays, candidate, rejections))],
    isLikely: () =>
      known.length > 0 ||
      candidates.slice(0, MAX_EXAMINED).some(isLikelyMotion) ||
      rejections.some(({ code }) => ['array-header', 'array-archive', 'array-too-large'].includes(code)),
    cause: () =>
      possible === arrays ? nothingFits(arrays, rejections) : arrayProblem('array-shape', checkpoint()),
  };
}

/** Why a file holds no motion, if its keys and shapes alone show that. */
export function refusalByOutline(
  outline: readonly StoredArray[],
  choice?: ArrayChoice,
): BinaryProblem | undefined {
  if (choice && chosenBy(outline, choice)?.sources.length) return undefined;
  const possible = candidatesOf(outline);
  // A list of joints allows more shapes.
  const hasLayout =
    statedJointCounts(possible).length > 0 || possible.some((array) => mayBeMotion(outline, array));
  return hasLayout || parameterSources(outline, true).length > 0 ? undefined : findSources(outline).cause();
}
