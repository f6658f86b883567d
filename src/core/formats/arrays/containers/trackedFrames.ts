// 4D-Humans and PHALP save a dictionary for each frame, with lists of the people in it.
import { productOf, sum } from '../../../model/arithmetic';
import { groupBy } from '../../../model/groupBy';
import { folderOf } from '../clipSource';
import { derivedArray, numbersOf, shapeOf, type StoredArray } from './storedArrays';

/** One person in one frame. `place` is theirs in its lists. */
interface Detection {
  readonly id: number;
  readonly frame: number;
  readonly folder: string;
  readonly place: number;
  readonly placeCount: number;
}

/** What a tracker with a dictionary for each person would call them, where PHALP has them, and their shapes. */
const FIELDS = [
  ['global_orient', 'smpl/#/global_orient', [1, 3, 3]],
  ['body_pose', 'smpl/#/body_pose', [23, 3, 3]],
  ['betas', 'smpl/#/betas', [10]],
  ['cam_trans', 'camera/#', [3]],
] as const;

const MAX_DETECTIONS = 200_000;
const READ_KEYS = ['tid', 'tracked_time', 'smpl', 'camera'];

/** Which of a dictionary's keys are read. A frame has dozens of other arrays for each person, which are passed over. */
export function readKeysOf(keys: readonly string[]): readonly string[] | undefined {
  return READ_KEYS.every((key) => keys.includes(key)) ? READ_KEYS : undefined;
}

/** Each person's parameters from their first frame to their last, as `ID/body_pose` and so on. Other files stay as they are. */
export function byPerson(arrays: StoredArray[]): StoredArray[] {
  const idLists = arrays.filter(({ name }) => name.endsWith('/tid'));
  const detectionCount = sum(idLists.map((list) => productOf(shapeOf(list))));
  if (detectionCount === 0 || detectionCount > MAX_DETECTIONS) return arrays;
  if (!arrays.some(({ name }) => /\/smpl\/(?:0\/)?body_pose$/.test(name))) return arrays;
  const byName = new Map(arrays.map((array) => [array.name, array]));
  const detections = idLists.flatMap((list, frame) => {
    const folder = folderOf(list.name);
    // Someone who was lost stays in the lists for a while, with the last pose and the count of frames since.
    const ages = byName.get(`${folder}/tracked_time`);
    const framesLost = ages && numbersOf(ages);
    const placeCount = shapeOf(list)[0];
    return Array.from(numbersOf(list) ?? [], (id, place) => ({
      id,
      frame,
      folder,
      place,
      placeCount,
    })).filter(({ place }) => !framesLost?.[place]);
  });

  /** A list of like arrays is read as one array. */
  function valuesOf({ folder, place, placeCount }: Detection, key: string): Float64Array | undefined {
    const own = byName.get(`${folder}/${key.replace('#', String(place))}`);
    if (own) return numbersOf(own);
    const stacked = byName.get(`${folder}/${key.replace('/#', '')}`);
    const numbers = stacked && numbersOf(stacked);
    const width = (numbers?.length ?? 0) / placeCount;
    return numbers?.subarray(place * width, (place + 1) * width);
  }

  return [...groupBy(detections, ({ id }) => id)].flatMap(([id, seen]) => {
    const first = seen[0].frame;
    const frameCount = seen[seen.length - 1].frame - first + 1;
    return FIELDS.map(([name, key, shape]) =>
      derivedArray({ name: `${id}/${name}`, offset: 0 }, [frameCount, ...shape], () => {
        const width = productOf(shape);
        const rows = new Float64Array(frameCount * width).fill(NaN);
        for (const detection of seen) {
          const values = valuesOf(detection, key);
          if (values?.length === width) rows.set(values, (detection.frame - first) * width);
        }
        return rows;
      }),
    );
  });
}
