import { t } from '@vscode/l10n';
import type { LengthUnit } from '../../model/clip';
import type { BinaryProblem } from '../../model/problem';
import { LENGTH_UNITS } from '../../model/units';
import { MOST_JOINTS } from './forms';
import { shapeText } from './npyHeader';
import { MOST_STRING_CHARACTERS, stringsOf, valuesOf } from './npyValues';
import { arrayProblem, isProblem } from './problems';
import type { StoredArray } from './storedArrays';

const RATE_KEYS = ['rate', 'fps', 'frame_rate', 'mocap_framerate', 'mocap_frame_rate'];
const MOST_RATE = 1e6;
const UNIT_WORDS = { mm: 'millimet', cm: 'centimet', dm: 'decimet', m: 'met', in: 'inch', ft: 'feet' };

/** What an npz says beside its positions. */
export interface Metadata {
  readonly names?: readonly string[];
  /** Parent and child, each bone before those that it carries. */
  readonly bones?: readonly (readonly [number, number])[];
  readonly frameRate?: number;
  readonly unit?: LengthUnit;
}

/** The joint count that `names` or `parents` implies. */
export function statedJointCount(arrays: readonly StoredArray[]): number | undefined {
  const header = arrays.find(({ name }) => name === 'names' || name === 'parents')?.header;
  return header && !isProblem(header) ? header.itemCount : undefined;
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
  const name = Object.entries(UNIT_WORDS).find(([, start]) => word.startsWith(start))?.[0] ?? word;
  return Object.entries(LENGTH_UNITS).find(
    ([key, unit]) => key === name || unit.name.toLowerCase() === name,
  )?.[1];
}

/** Each part stands or falls alone. */
export function readMetadata(
  arrays: readonly StoredArray[],
  jointCount: number,
): { metadata: Metadata; problems: BinaryProblem[] } {
  const problems: BinaryProblem[] = [];
  function read<T>(
    keys: readonly string[],
    count: number,
    expected: string,
    parse: (numbers: number[], strings: string[]) => T | undefined,
  ): T | undefined {
    const array = keys.flatMap((key) => arrays.filter(({ name }) => name === key)).at(0);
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
    if (header.kind === 'O') return ignore(t`is pickled`);
    if (header.itemCount !== count || count > MOST_JOINTS)
      return ignore(t`has shape ${shapeText(header.shape)}`);
    const bytes = array.bytes();
    if (isProblem(bytes)) return ignore(t`cannot be unpacked`);
    const values = valuesOf(header, bytes);
    const numbers = Array.from({ length: values.count }, (_, index) => values.at(index));
    const strings = stringsOf(header, bytes);
    if (strings.some(({ length }) => length > MOST_STRING_CHARACTERS))
      return ignore(t`has a string past the limit of ${MOST_STRING_CHARACTERS} characters`);
    // An exporter that does not know the unit leaves it empty.
    if (name === 'units' && strings[0] === '') return undefined;
    return parse(numbers, strings) ?? ignore(t`holds something else`);
  }
  const metadata = {
    names: read(
      ['names'],
      jointCount,
      t`${jointCount} strings, as from numpy.array(names, dtype=str)`,
      (_, strings) => (strings.length === jointCount ? strings : undefined),
    ),
    bones: read(
      ['parents'],
      jointCount,
      t`${jointCount} joint indices that form a tree, with -1 for a root`,
      (numbers) => (numbers.length === jointCount ? bonesOf(numbers) : undefined),
    ),
    frameRate: read(RATE_KEYS, 1, t`one number of frames a second, above zero`, ([rate]) =>
      rate >= 1 / MOST_RATE && rate <= MOST_RATE ? rate : undefined,
    ),
    unit: read(['units'], 1, t`one of mm, cm, dm, m, in and ft`, (_, [text = '']) => unitOf(text)),
  };
  return { metadata, problems };
}
