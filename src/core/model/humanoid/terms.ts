import { wordsOf } from '../sides';

/**
 * The words that naming schemes use, from the trunk outwards. A term is not yet a role: `shoulder` is the
 * collarbone in MotionBuilder and the upper arm in SMPL, and only the rest of the limb tells which.
 */
const SPELLINGS = {
  pelvis: 'pelvis hips spinebase midhip hipcenter centerhip buttock 下半身',
  spine: 'spine ab abdomen waist lumbar lowerback spinemid 上半身',
  chest: 'chest thorax torso trunk upperback spineshoulder',
  neck: 'neck lowerneck upperneck shouldercenter 首',
  head: 'head skull 頭',
  nose: 'nose',
  jaw: 'jaw',
  eye: 'eye 目',
  tail: 'tail',

  hip: 'hip hjc',
  thigh: 'thigh femur upleg upperleg legupper',
  leg: 'leg 足',
  knee: 'knee kjc ひざ 膝',
  shank: 'shank shin calf tibia loleg lowleg lowerleg leglower foreleg',
  ankle: 'ankle talus ajc 足首',
  foot: 'foot calcn',
  toe: 'toe bigtoe ball forefoot footindex つま先',

  collar: 'collar clavicle clav 肩',
  shoulder: 'shoulder shldr sjc',
  upperArm: 'upperarm uparm uarm armupper humerus bicep',
  arm: 'arm 腕',
  elbow: 'elbow ejc ひじ 肘',
  forearm: 'forearm loarm lowarm lowerarm larm armlower radius ulna',
  wrist: 'wrist wjc 手首',
  hand: 'hand palm',

  thumb: 'thumb 親指',
  index: 'index 人指 人差指',
  middle: 'middle mid 中指',
  ring: 'ring 薬指',
  little: 'little pinky pinkie 小指',
  finger: 'finger',
} as const;

export type Term = keyof typeof SPELLINGS;
export const TERMS = Object.keys(SPELLINGS) as Term[];
export const termsFrom = (first: Term, last: Term): Term[] =>
  TERMS.slice(TERMS.indexOf(first), TERMS.indexOf(last) + 1);

const TERM_OF = new Map(TERMS.flatMap((term) => SPELLINGS[term].split(' ').map((word) => [word, term])));
const FINGERS = termsFrom('thumb', 'little');
/** Bones that spread a twist, steer a rig or mark an end. */
const HELPER =
  /^(?:twist|roll|dum|dummy|end|nub|tip|top|site|ik|pole|target|effector|ctrl|mch|helper|share)$/;
/** Words that leave the meaning of a name as it is. */
const FILLER =
  /^(?:.|\d+|left|right|joint|jnt|bone|base|cent(?:er|re)|upper|lower|naval|navel|proximal|intermediate|distal|metacarpal|in)$/;
const MAX_WORDS = 12;

export interface NameMeaning {
  readonly term?: Term;
  readonly isHelper: boolean;
  /** The words that are no term, side or number: a rig's prefix, or where on the skin a marker sits. */
  readonly otherWords: readonly string[];
}

function lookUp(word: string, isSided: boolean): Term | undefined {
  const stems = isSided
    ? [word, word.replace(/^(?:left|right|l|r|左|右)/, ''), word.replace(/(?:left|right|l|r)$/, '')]
    : [word];
  return stems
    .flatMap((stem) => [stem, stem.replace(/(?:joint|base|s)$/, '')])
    .map((stem) => TERM_OF.get(stem))
    .find(Boolean);
}

/** Whole words count, so the marker `LKNE` on the skin is not taken for the knee. */
export function meaningOf(name: string, isSided: boolean): NameMeaning {
  const words = wordsOf(name).slice(-MAX_WORDS);
  const terms: Term[] = [];
  const otherWords: string[] = [];
  for (let at = 0; at < words.length; at++) {
    // `L` before `Arm` is its side, and not the start of `larm`.
    const canJoin = at + 1 < words.length && words[at].length > 1 && words[at + 1].length > 1;
    const joined = canJoin ? lookUp(words[at] + words[at + 1], isSided) : undefined;
    const term = joined ?? lookUp(words[at], isSided);
    if (term) terms.push(term);
    else if (!FILLER.test(words[at])) otherWords.push(words[at]);
    if (joined) at++;
  }
  const finger = terms.find((term) => FINGERS.includes(term));
  const others = terms.filter((term) => !FINGERS.includes(term));
  // `HandThumb` is a thumb, `FootPinky` a toe, and `MiddleSpine` no finger.
  let term = others.at(-1);
  if (finger && (!term || term === 'hand' || term === 'finger')) term = finger;
  else if (term === 'foot' && finger && finger !== 'middle') term = 'toe';
  // Xsens names its spine for the vertebrae.
  if (!term && /(?:^|[:_])[LT]\d\d?$/.test(name)) term = 'spine';
  if (term === 'hip' && !isSided) term = 'pelvis';
  return {
    term,
    // MakeHuman's exporter starts its connecting bones with two underscores.
    isHelper: name.startsWith('__') || otherWords.some((word) => HELPER.test(word)),
    otherWords,
  };
}
