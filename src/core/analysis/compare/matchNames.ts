import { LAYOUTS, type Layout } from '../../formats/arrays/positions/layouts';
import type { Clip } from '../../model/clip';
import { groupBy } from '../../model/groupBy';
import { namesOf } from '../../model/positions';
import { localStart } from '../../model/sides';

interface Entry {
  readonly index: number;
  readonly name: string;
  /** In lower case, as is `local`, the name without it. */
  readonly prefix: string;
  readonly local: string;
}

/** Not all, as a layout may hang the arms from the neck where a skeleton hangs them from the chest. */
const MIN_SHARE_OF_BONES = 0.8;
const PLACEHOLDER = /^(?:joint|point|j)?[ _#]?\d*$/;

export function isArray(clip: Clip): boolean {
  return clip.kind === 'markers' && clip.storedAs !== undefined;
}

/** An array that stores no names takes those of the layout that it seems to have. */
function namingLayout(clip: Clip): Layout | undefined {
  const own = isArray(clip) ? namesOf(clip) : [];
  return LAYOUTS.find(
    ({ names }) => names.length === own.length && names.every((name, i) => name === own[i]),
  );
}

export function hasLayoutNames(clip: Clip): boolean {
  return namingLayout(clip) !== undefined;
}

/** Whether a skeleton lists its joints as an array's layout does: the layout's bones join a joint to its parent or grandparent. */
function isInLayoutOrder(clip: Clip, array: Clip): boolean {
  const layout = namingLayout(array);
  if (!layout || clip.kind !== 'skeleton' || clip.skeleton.joints.length !== layout.names.length)
    return false;
  const { joints } = clip.skeleton;
  const held = layout.bones.filter(([from, to]) => {
    const { parent } = joints[to];
    return parent === from || (parent >= 0 && joints[parent].parent === from);
  });
  return held.length >= MIN_SHARE_OF_BONES * layout.bones.length;
}

/** `mixamorig:Hips` and `rig|Hips` give `hips`. */
export function localName(name: string): string {
  return name.slice(localStart(name)).trim().toLowerCase();
}

/** What has a position: a C3D also stores angles, forces and the like as points. */
function entriesOf(clip: Clip): Entry[] {
  return namesOf(clip).flatMap((name, index) => {
    const point = clip.kind === 'markers' ? clip.points[index] : undefined;
    if (point && point.kind !== 'marker') return [];
    const whole = name.trim().toLowerCase();
    // A subject's prefix need not end in a colon.
    const declared = clip.kind === 'markers' ? clip.subjects[point?.subject ?? -1]?.labelPrefix : undefined;
    const isDeclared = declared && whole.startsWith(declared.toLowerCase());
    const local = localName(isDeclared ? whole.slice(declared.length) : whole);
    return [{ index, name, local, prefix: whole.slice(0, whole.length - local.length) }];
  });
}

/** Joints pair within a pair of prefixes, so that one subject is never measured against parts of two. */
function pairByName(a: readonly Entry[], b: readonly Entry[]): Map<Entry, Entry> {
  const pairs = new Map<Entry, Entry>();
  const taken = new Set<Entry>();
  /** Entries that share a key pair in file order. */
  function pair(from: readonly Entry[], to: readonly Entry[], keyOf: (entry: Entry) => string): void {
    const waiting = groupBy(to.filter((entry) => !taken.has(entry)).reverse(), keyOf);
    for (const entry of from) {
      const partner = pairs.has(entry) ? undefined : waiting.get(keyOf(entry))?.pop();
      if (!partner) continue;
      pairs.set(entry, partner);
      taken.add(partner);
    }
  }
  const local = (entry: Entry): string => entry.local;
  pair(a, b, ({ name }) => name);
  pair(a, b, (entry) => entry.prefix + entry.local);

  // A prefix names a subject where the file repeats its names under another; elsewhere it is only a label.
  const [subjectsA, subjectsB] = [a, b].map((entries) => {
    const rivals = [...groupBy(entries, local).values()].filter((group) =>
      group.some(({ prefix }) => prefix !== group[0].prefix),
    );
    const subjects = new Set(rivals.flat().map(({ prefix }) => prefix));
    const groups = groupBy(entries, ({ prefix }) => (subjects.has(prefix) ? `${prefix}\0` : ''));
    return [...groups.values()];
  });
  const ownerB = new Map(subjectsB.flatMap((subject) => subject.map((entry) => [entry, subject] as const)));
  const partners = new Map<Entry[], Entry[]>();
  const claimed = new Set<Entry[]>();
  for (const countShared of [
    (subject: Entry[]): (Entry[] | undefined)[] =>
      subject.map((entry) => pairs.get(entry)).map((partner) => partner && ownerB.get(partner)),
    (subject: Entry[]): (Entry[] | undefined)[] => {
      const names = new Set(subject.map(local));
      return b.filter((entry) => names.has(entry.local)).map((entry) => ownerB.get(entry));
    },
  ]) {
    for (const subject of subjectsA) {
      if (partners.has(subject)) continue;
      const votes = new Map<Entry[], number>();
      for (const other of countShared(subject)) {
        if (other && !claimed.has(other)) votes.set(other, (votes.get(other) ?? 0) + 1);
      }
      const best = [...votes].sort((x, y) => y[1] - x[1]).at(0)?.[0];
      if (!best) continue;
      partners.set(subject, best);
      claimed.add(best);
    }
  }
  for (const [subject, other] of partners) pair(subject, other, local);
  return pairs;
}

export interface NameMatching {
  /** Indices into `namesOf` each clip: all that have a position, and from A's to B's those that pair. */
  readonly a: readonly number[];
  readonly b: readonly number[];
  readonly pairs: ReadonlyMap<number, number>;
  /** For want of stored names, they pair in order. */
  readonly isByIndex: boolean;
}

export function matchNames(clipA: Clip, clipB: Clip): NameMatching {
  const [a, b] = [clipA, clipB].map(entriesOf);
  const named = (clip: Clip, entries: Entry[]): Entry[] =>
    entries.filter(({ local }) => (isArray(clip) ? !PLACEHOLDER.test(local) : local !== ''));
  const [namedA, namedB] = [named(clipA, a), named(clipB, b)];
  let pairs = pairByName(namedA, namedB);
  const lacksNames = namedA.length === 0 || namedB.length === 0;
  // A noisy output can be taken for another layout than its truth.
  const clips = [clipA, clipB];
  const isGuessed = clips.every(isArray) && clips.some(hasLayoutNames);
  const sharesOrder = isInLayoutOrder(clipA, clipB) || isInLayoutOrder(clipB, clipA);
  const guessesDiffer = (isGuessed || sharesOrder) && pairs.size < a.length;
  const byIndex = a.length === b.length && (lacksNames || guessesDiffer);
  if (byIndex) pairs = new Map(a.map((entry, index) => [entry, b[index]]));
  return {
    a: a.map(({ index }) => index),
    b: b.map(({ index }) => index),
    pairs: new Map(Array.from(pairs, ([own, other]) => [own.index, other.index])),
    isByIndex: byIndex,
  };
}
