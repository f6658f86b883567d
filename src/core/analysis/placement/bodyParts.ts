import { wordsOf } from '../../model/sides';

export type BodyPart =
  | 'head'
  | 'shoulder'
  | 'chest'
  | 'arm'
  | 'pelvis'
  | 'thigh'
  | 'knee'
  | 'shank'
  | 'ankle'
  | 'toe';

/** Tried in order on the start of each word, with and without a glued side. */
const PATTERNS: readonly (readonly [BodyPart, RegExp])[] = [
  ['arm', /^(?:hand|thumb|fin|wri|elb|(?:fore|up|upper|low|lower)?arm|hum|radius)/],
  ['toe', /^(?:toe|ball|met|mt\d|fm\d|forefoot)/],
  ['ankle', /^(?:foot|ft\d|ank|hee|mall|cal(?!f)|fcc|fal$|tam$)/],
  ['thigh', /^(?:thi|th\d|fem|up(?:per)?leg)/],
  ['knee', /^(?:kne|fle$|fme$)/],
  ['shank', /^(?:shin|shn|sha(?:nk|$)|sk\d|tib|calf|(?:low|lower)?leg)/],
  ['pelvis', /^(?:hip|pelv|pv\d|v?sac|[ap]sis?$|[fb]wt|i[ap]s$|tro(?:ch|$))/],
  ['head', /^(?:head|forehead|[fb]hd|hd[fb]|skull)/],
  ['shoulder', /^(?:neck|sho|shldr|acrom|clav|collar|cv?7)/],
  ['chest', /^(?:chest|thorax|strn|stern|t10)/],
];

/** The part of a human body that a joint or marker is named for, if any. */
export function bodyPartOf(name: string): BodyPart | undefined {
  const words = wordsOf(name);
  // A word runs on into the next, so that `Up Leg` and `MT 5` match.
  const starts = words.flatMap((word, i) => [word, word + (words[i + 1] ?? '')]);
  const stems = starts.flatMap((start) => [start, start.replace(/^(?:left|right|l|r)/, '')]);
  return PATTERNS.find(([, pattern]) => stems.some((stem) => pattern.test(stem)))?.[0];
}

/** Heights as shares of a standing person's. Arms can be anywhere, so they have none. */
const MARKER_LEVELS: Partial<Record<BodyPart, number>> = {
  head: 0.94,
  shoulder: 0.83,
  chest: 0.73,
  pelvis: 0.56,
  thigh: 0.4,
  knee: 0.28,
  shank: 0.17,
  ankle: 0.04,
  toe: 0.02,
};
/** A marker sits halfway along a segment; a joint named for the segment sits at its top. */
const JOINT_LEVELS = { ...MARKER_LEVELS, head: 0.9, thigh: 0.52, shank: 0.28 };

export function levelOf(part: BodyPart | undefined, kind: 'skeleton' | 'markers'): number | undefined {
  return part && (kind === 'skeleton' ? JOINT_LEVELS : MARKER_LEVELS)[part];
}
