import { t } from '@vscode/l10n';
import { productOf, toDigits } from '../../../model/arithmetic';
import type { LengthUnit, UpAxis } from '../../../model/clipBase';
import type { TrialPoint } from '../../../model/markerTrial';
import type { BinaryProblem } from '../../../model/problem';
import { axisSpelt } from '../../../model/upAxis';
import { LENGTH_UNITS, unitSpelt } from '../../../model/units';
import { MAX_JOINTS } from './forms';
import { wordsOf } from '../keys';
import { MAX_STRING_CHARACTERS, type NpyHeader, shapeText, stringsOf, valuesOf } from '../containers/readNpy';
import { arrayProblem, isProblem } from '../problems';
import { loadWhole, shapeOf, type StoredArray } from '../containers/storedArrays';

// Each is matched against a key's words.
const NAME_KEY =
  /^(?:names|labels|(?:\w+ )?(?:joint|body|bone|link|segment|marker|landmark|keypoint|kpt?|point|node)s?(?: ?(?:name|label)s?)?(?: list)?)$/;
const PARENT_KEY = /^(?:(?:joint|bone|body|skeleton) )?parents?(?: (?:ind(?:ex|ices)|idx|ids?))?$/;
const RATE_KEY =
  /^(?:(?:mocap|motion|data|point|marker|capture|video|target|output) )?(?:fps|frame ?rate|frames per second|(?:sampl(?:e|ing) ?)?(?:rate|freq|frequency)|hz)$/;
const FRAME_TIME_KEY = /^(?:dt|frame ?(?:time|duration)|time ?step)$/;
const TIMES_KEY = /^(?:times?|time ?stamps?)$/;
const POINT_KINDS = ['marker', 'angle', 'force', 'moment', 'power', 'scalar'] as const;
const MAX_RATE = 1e6;

/** What an npz says beside its positions. */
export interface Metadata {
  readonly names?: readonly string[];
  /** Parent and child, each bone before those that it carries. */
  readonly bones?: readonly (readonly [number, number])[];
  readonly frameRate?: number;
  readonly unit?: LengthUnit;
  readonly up?: UpAxis;
  readonly firstFrame?: number;
  readonly startTime?: number;
  readonly kinds?: readonly TrialPoint['kind'][];
  readonly pointUnits?: readonly string[];
  readonly descriptions?: readonly string[];
}

/** `joints` may be a list of names, but just as well the motion. */
function listsJoints(key: string, { kind }: NpyHeader): boolean {
  const words = wordsOf(key);
  if (PARENT_KEY.test(words) || key === 'names') return true;
  return NAME_KEY.test(words) && 'US'.includes(kind);
}

function jointLists(arrays: readonly StoredArray[]): { array: StoredArray; count: number }[] {
  return arrays.flatMap((array) =>
    !isProblem(array.header) && listsJoints(array.name, array.header)
      ? [{ array, count: array.header.itemCount }]
      : [],
  );
}

/** The joint counts that lists of names and parents imply. A robot has one list for its bodies, one for its motors. */
export function statedJointCounts(arrays: readonly StoredArray[]): number[] {
  // Plain `labels` are often the classes of a batch.
  const lists = jointLists(arrays).filter(({ array }) => array.name !== 'labels');
  return [...new Set(lists.map(({ count }) => count))];
}

function bonesOf(parents: readonly number[]): Metadata['bones'] {
  const children = parents.map((): number[] => []);
  const order: number[] = [];
  parents.forEach((parent, joint) => {
    // SMPL's own table gives the root −1 as an unsigned number; others make it its own parent.
    if (parent === -1 || parent === 2 ** 32 - 1 || parent === joint) order.push(joint);
    else children[parent]?.push(joint);
  });
  const rootCount = order.length;
  for (const joint of order) for (const child of children[joint]) order.push(child);
  return order.length === parents.length
    ? order.slice(rootCount).map((joint) => [parents[joint], joint])
    : undefined;
}

function unitOf(text: string): LengthUnit | undefined {
  const word = text.trim().toLowerCase();
  return unitSpelt(word) ?? (/^cmu(?: units)?$/.test(word) ? LENGTH_UNITS.cmu : undefined);
}

/** From `Z`, `-y`, `z-up` or an index. */
function upOf([index]: number[], [text = 'xyz'[index] ?? '']: string[]): UpAxis | undefined {
  return axisSpelt(text.replace(/[-_ ]?up\s*$/i, ''));
}

const usableRate = (rate: number): number | undefined =>
  rate >= 1 / MAX_RATE && rate <= MAX_RATE ? rate : undefined;

/** The rate and start that a time for each frame gives, if they are plainly seconds. */
function clockOf(
  array: StoredArray,
  frameCount: number,
): Pick<Metadata, 'frameRate' | 'startTime'> | undefined {
  const times = productOf(shapeOf(array)) === frameCount ? loadWhole(array) : undefined;
  if (!times) return undefined;
  const rate = (frameCount - 1) / (times.at(frameCount - 1) - times.at(0));
  return rate > 1 && rate <= MAX_RATE ? { frameRate: toDigits(rate, 5), startTime: times.at(0) } : undefined;
}

/** A faulty array is reported and ignored, and spoils no other. */
export function readMetadata(
  arrays: readonly StoredArray[],
  motionKey: string,
  { jointCount, frameCount }: { readonly jointCount: number; readonly frameCount: number },
): { metadata: Metadata; problems: BinaryProblem[] } {
  const problems: BinaryProblem[] = [];
  function read<T>(
    array: StoredArray | undefined,
    count: number,
    expected: string,
    parse: (numbers: number[], strings: string[]) => T | undefined,
  ): T | undefined {
    if (!array) return undefined;
    const { name, header, offset } = array;
    const ignore = (found: string): undefined =>
      void problems.push(
        arrayProblem(
          'array-metadata',
          t`"${name}" ${found}, so it is ignored; expected ${expected}.`,
          offset,
        ),
      );
    if (isProblem(header)) return ignore(t`is damaged`);
    if (header.itemCount !== count || count > MAX_JOINTS)
      return ignore(t`has shape ${shapeText(header.shape)}`);
    const bytes = array.bytes();
    if (isProblem(bytes)) return ignore(t`cannot be unpacked`);
    const values = valuesOf(header, bytes);
    const numbers = Array.from({ length: values.count }, (_, index) => values.at(index));
    const strings = stringsOf(header, bytes);
    if (strings.some(({ length }) => length > MAX_STRING_CHARACTERS))
      return ignore(t`has a string past the limit of ${MAX_STRING_CHARACTERS} characters`);
    // An exporter that does not know the unit leaves it empty.
    if (name === 'units' && strings[0] === '') return undefined;
    return parse(numbers, strings) ?? ignore(t`holds something else`);
  }
  const keyed = (key: RegExp): StoredArray | undefined => arrays.find(({ name }) => key.test(wordsOf(name)));
  /** Of several lists, one of the right length, and of those `body_names` for `body_positions`. */
  function listed(key: RegExp, plainKey: string): StoredArray | undefined {
    const [subject] = wordsOf(motionKey).split(' ');
    const fitting = jointLists(arrays)
      .filter(({ array, count }) => count === jointCount && key.test(wordsOf(array.name)))
      .map(({ array }) => array);
    return (
      fitting.find(({ name }) => wordsOf(name).startsWith(`${subject} `)) ??
      fitting.find(({ name }) => name === plainKey) ??
      fitting.at(0) ??
      arrays.find(({ name }) => name === plainKey)
    );
  }
  const oneNumber = t`one number`;
  const strings = t`${jointCount} strings, as from numpy.array(names, dtype=str)`;
  const allStrings = (_: number[], texts: string[]): string[] | undefined =>
    texts.length === jointCount ? texts : undefined;
  const times = keyed(TIMES_KEY);
  const clock = times && clockOf(times, frameCount);
  // Only beside `point_units` are `kinds` known to be those of an exported trial.
  const pointUnits = read(keyed(/^point units$/), jointCount, strings, allStrings);
  const metadata: Metadata = {
    names: read(listed(NAME_KEY, 'names'), jointCount, strings, allStrings),
    bones: read(
      listed(PARENT_KEY, 'parents'),
      jointCount,
      t`${jointCount} joint indices that form a tree, with -1 for a root`,
      (numbers) => (numbers.length === jointCount ? bonesOf(numbers) : undefined),
    ),
    frameRate:
      read(
        keyed(/^(?:rate|fps)$/) ?? keyed(RATE_KEY),
        1,
        t`one number of frames a second, above zero`,
        ([rate]) => usableRate(rate),
      ) ??
      read(keyed(FRAME_TIME_KEY), 1, oneNumber, ([seconds]) => usableRate(toDigits(1 / seconds, 5))) ??
      clock?.frameRate,
    unit: read(keyed(/^(?:length )?units?$/), 1, t`one of mm, cm, dm, m, in and ft`, (_, [text = '']) =>
      unitOf(text),
    ),
    up: read(keyed(/^(?:up(?: ?axis)?|axis up|vertical axis)$/), 1, t`an axis such as Z or -Y`, upOf),
    firstFrame: read(keyed(/^first frame$/), 1, oneNumber, ([number]) =>
      Number.isSafeInteger(number) ? number : undefined,
    ),
    startTime:
      read(keyed(/^start time$/), 1, oneNumber, ([seconds]) =>
        Number.isFinite(seconds) ? seconds : undefined,
      ) ?? clock?.startTime,
    pointUnits,
    descriptions: read(keyed(/^point descriptions$/), jointCount, strings, allStrings),
    kinds:
      pointUnits &&
      read(keyed(/^kinds$/), jointCount, strings, (_, texts) =>
        texts.map((text) => POINT_KINDS.find((kind) => kind === text) ?? 'marker'),
      ),
  };
  return { metadata, problems };
}
